// One drag of a handle or a part: from where the pointer is to where the parts are, with snapping.
#pragma once

#include "ui/editor/rolling/handles.h"

namespace tiltlab::ui {

struct Snapping {
    double grid = 0;  ///< metres; 0 for none
    double reach = 0; ///< metres within which another body's face attracts; 0 for none
    double degrees = 0;
};

class PartDrag {
public:
    /// `selected` are parts of `stage`, which were grabbed along `ray`.
    PartDrag(PlacedStage stage, std::vector<PlacedPart> selected, Handle handle, const Ray& ray);

    void follow(const Ray& ray, const Snapping& snapping);

    const Handle& handle() const { return handle_; }
    const std::vector<PlacedPart>& before() const { return before_; }
    const std::vector<PlacedPart>& after() const { return after_; }
    /// How far it has come, in words.
    const QString& progress() const { return progress_; }

private:
    /// On the handle's axis, or in its plane. Nothing where the ray points away from that.
    std::optional<Vec3> pointOn(const Ray& ray) const;
    /// Changes a shift along an axis so that one of the faces lands on another body's, or else on the grid.
    double snapped(double shift, int axis, std::initializer_list<double> faces,
                   const Snapping& snapping) const;
    std::optional<Vec3> shiftOntoGround(const Ray& ray, const Snapping& snapping) const;
    void move(const Vec3& shift);
    void turn(const Vec3& to, const Snapping& snapping);
    void size(double growth, const Snapping& snapping);

    PlacedStage stage_;
    std::vector<PlacedPart> before_;
    std::vector<PlacedPart> after_;
    std::vector<Box> others_; ///< the bodies that stay
    Handle handle_;
    Vec3 grabbed_;
    QString progress_;
};

} // namespace tiltlab::ui
