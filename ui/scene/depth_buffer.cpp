#include "ui/scene/depth_buffer.h"

#include <QQuaternion>
#include <cmath>

namespace tiltlab::ui {
namespace {

constexpr double mostCells = 250'000;
constexpr float nearest = 0.05F;   // m
constexpr float tolerance = 0.03F; // m

} // namespace

DepthBuffer::DepthBuffer(const ViewState& viewState, const Projection& projection)
    : matrix_(projection.matrix) {
    const QSizeF size =
        projection.size *
        std::min(1.0, std::sqrt(mostCells / (projection.size.width() * projection.size.height())));
    width_ = std::max(1, qRound(size.width()));
    height_ = std::max(1, qRound(size.height()));
    nearness_.resize(static_cast<std::size_t>(width_) * height_);
    for (const Shape& shape : viewState.recording().scene) {
        if (shape.mesh) {
            add(*shape.mesh, matrix_);
        }
    }
    for (const Motion& motion : viewState.recording().motions) {
        if (motion.shape.mesh && motion.isShownAt(viewState.frame)) {
            const auto& [position, turn] = motion.at(viewState.frame);
            QMatrix4x4 matrix = matrix_;
            matrix.translate(toVector(position));
            matrix.rotate(QQuaternion(turn[0], turn[1], turn[2], turn[3]));
            add(*motion.shape.mesh, matrix);
        }
    }
}

QVector3D DepthBuffer::toCell(QVector4D clip) const {
    const float nearness = 1 / clip.w();
    return {(1 + clip.x() * nearness) * static_cast<float>(width_) / 2,
            (1 - clip.y() * nearness) * static_cast<float>(height_) / 2, nearness};
}

void DepthBuffer::add(const Mesh& mesh, const QMatrix4x4& matrix) {
    for (const Triangle& triangle : mesh) {
        std::array<QVector4D, 3> clip;
        std::ranges::transform(triangle, clip.begin(),
                               [&](Point at) { return matrix * QVector4D(toVector(at), 1); });
        std::array<QVector3D, 4> ahead; // the part of it that is in front of the eye
        std::size_t count = 0;
        for (std::size_t i = 0; i < 3; ++i) {
            const QVector4D from = clip[i];
            const QVector4D to = clip[(i + 1) % 3];
            if (from.w() >= nearest) {
                ahead[count++] = toCell(from);
            }
            if ((from.w() >= nearest) != (to.w() >= nearest)) {
                ahead[count++] = toCell(from + (to - from) * (nearest - from.w()) / (to.w() - from.w()));
            }
        }
        for (std::size_t last = 2; last < count; ++last) {
            fill(ahead[0], ahead[last - 1], ahead[last]);
        }
    }
}

void DepthBuffer::fill(QVector3D a, QVector3D b, QVector3D c) {
    const auto firstCentre = [](float from, int cells) {
        return static_cast<int>(std::clamp(std::ceil(from - 0.5F), 0.0F, static_cast<float>(cells)));
    };
    std::array corners{a, b, c};
    std::ranges::sort(corners, {}, &QVector3D::y);
    const auto& [top, middle, bottom] = corners;
    for (int row = firstCentre(top.y(), height_), end = firstCentre(bottom.y(), height_); row < end; ++row) {
        const float y = static_cast<float>(row) + 0.5F;
        const auto across = [y](QVector3D from, QVector3D to) {
            return from + (to - from) * ((y - from.y()) / (to.y() - from.y()));
        };
        QVector3D left = across(top, bottom);
        QVector3D right = y < middle.y() ? across(top, middle) : across(middle, bottom);
        if (left.x() > right.x()) {
            std::swap(left, right);
        }
        const float slope = (right.z() - left.z()) / (right.x() - left.x());
        float* cells = &nearness_[static_cast<std::size_t>(row) * width_];
        for (int column = firstCentre(left.x(), width_), last = firstCentre(right.x(), width_); column < last;
             ++column) {
            cells[column] =
                std::max(cells[column], left.z() + slope * (static_cast<float>(column) + 0.5F - left.x()));
        }
    }
}

bool DepthBuffer::hides(QVector3D point) const {
    const QVector4D clip = matrix_ * QVector4D(point, 1);
    if (nearness_.empty() || clip.w() < nearest ||
        std::max(std::abs(clip.x()), std::abs(clip.y())) >= clip.w()) {
        return false;
    }
    // The four cells about it must all be nearer, since a surface at a slant is nearer in some.
    const QVector3D cell = toCell(clip);
    for (const float down : {-0.5F, 0.5F}) {
        for (const float along : {-0.5F, 0.5F}) {
            const std::size_t row = std::clamp(static_cast<int>(cell.y() + down), 0, height_ - 1);
            const std::size_t column = std::clamp(static_cast<int>(cell.x() + along), 0, width_ - 1);
            if (nearness_[row * width_ + column] * (clip.w() - tolerance) <= 1) {
                return false;
            }
        }
    }
    return true;
}

QImage DepthBuffer::coverOfLevel(float height, const Projection& projection) const {
    QImage cover(width_, height_, QImage::Format_Alpha8);
    // How far a line of sight rises for each metre of distance is linear across the picture.
    const auto rise = [&](double x, double y) {
        return projection
            .rayAt({x * projection.size.width() / width_, y * projection.size.height() / height_})
            .direction.z();
    };
    for (int row = 0; row < height_; ++row) {
        const float slope = rise(0, row + 0.5);
        uchar* pixels = cover.scanLine(row);
        for (int column = 0; column < width_; ++column) {
            const float nearness = nearness_[static_cast<std::size_t>(row) * width_ + column];
            pixels[column] =
                nearness > 0 && projection.eye.z() + slope / nearness > height + tolerance ? 255 : 0;
        }
    }
    return cover;
}

} // namespace tiltlab::ui
