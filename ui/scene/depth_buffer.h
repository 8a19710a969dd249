// How far away the ground is at each place of a picture, so that what is painted over it can be hidden by it.
#pragma once

#include "ui/scene/view_state.h"

#include <QImage>

namespace tiltlab::ui {

class DepthBuffer {
public:
    /// It hides nothing.
    DepthBuffer() = default;
    DepthBuffer(const ViewState& viewState, const Projection& projection);

    /// What lies on a surface is not hidden by it.
    bool hides(QVector3D point) const;
    /// Opaque where something stands in front of the level plane at this height. It is to be stretched over
    /// the picture.
    QImage coverOfLevel(float height, const Projection& projection) const;

private:
    void add(const Mesh& mesh, const QMatrix4x4& matrix);
    /// Each corner is a column, a row and a nearness.
    void fill(QVector3D a, QVector3D b, QVector3D c);
    QVector3D toCell(QVector4D clip) const;

    QMatrix4x4 matrix_;
    int width_ = 0;
    int height_ = 0;
    std::vector<float> nearness_; ///< one over the distance, which is linear across a triangle; 0 for the sky
};

} // namespace tiltlab::ui
