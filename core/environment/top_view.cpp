#include "core/environment/top_view.h"

#include <Eigen/Geometry>

#include <algorithm>
#include <cmath>

namespace tiltlab {
namespace {

constexpr int fineness = 2; // samples along a pixel's side

constexpr Colour skyColour = 0xFFEEF2F7;
constexpr Colour groundColour = 0xFFC2C9D2;
constexpr Colour goalColour = 0xFF009E73;
constexpr Colour ballColour = 0xFF0072B2;
constexpr Colour trailColour = 0xFFE69F00;
constexpr Colour emptyColour = 0xFF39414D;

unsigned channelOf(Colour colour, unsigned channel) {
    return (colour >> (16 - 8 * channel)) & 0xFFU;
}

Colour darkened(Colour colour, float share) {
    Colour result = 0xFF;
    for (unsigned channel = 0; channel < 3; ++channel) {
        result = (result << 8U) |
                 static_cast<unsigned>((1 - share) * static_cast<float>(channelOf(colour, channel)));
    }
    return result;
}

Colour ownOr(Colour own, Colour usual) {
    return own == noColour ? usual : own;
}

} // namespace

TopView::TopView(std::shared_ptr<const Environment> environment, int width, int height)
    : environment_(std::move(environment)), width_(width), height_(height) {
    constexpr double largestSide = 2048;
    for (const int side : {width, height}) {
        Parameter{.name = "a side of render_size",
                  .type = ValueType::Integer,
                  .min = smallestPicture,
                  .max = largestSide}
            .check(static_cast<double>(side), {});
    }
}

std::array<float, 2> TopView::toSample(Point point) const {
    return {static_cast<float>(width_ * fineness) / 2 +
                scale_ * (point.x - (bounds_.min.x + bounds_.max.x) / 2),
            static_cast<float>(height_ * fineness) / 2 -
                scale_ * (point.y - (bounds_.min.y + bounds_.max.y) / 2)};
}

template <class Paint>
void TopView::visit(std::array<float, 2> least, std::array<float, 2> most, Paint paint) {
    const auto first = [](float from, int pixels) {
        return static_cast<std::size_t>(
            std::clamp(std::ceil(from - 0.5F), 0.0F, static_cast<float>(pixels * fineness)));
    };
    for (std::size_t row = first(least[1], height_); row < first(most[1], height_); ++row) {
        for (std::size_t column = first(least[0], width_), end = first(most[0], width_); column < end;
             ++column) {
            paint(samples_[row * width_ * fineness + column], static_cast<float>(column) + 0.5F,
                  static_cast<float>(row) + 0.5F);
        }
    }
}

void TopView::fillMesh(const Shape& shape, const Pose& pose) {
    using Vector = Eigen::Vector3f;
    const auto [w, x, y, z] = pose.rotation;
    const Eigen::Isometry3f placement =
        Eigen::Translation3f(pose.position.x, pose.position.y, pose.position.z) *
        Eigen::Quaternionf(w, x, y, z);
    for (std::size_t index = 0; index < shape.mesh->size(); ++index) {
        Eigen::Matrix3f corners; // a column for each, in samples
        for (int corner = 0; const Point point : (*shape.mesh)[index]) {
            const Vector placed = placement * Vector(point.x, point.y, point.z);
            const auto [across, down] = toSample({placed.x(), placed.y()});
            corners.col(corner++) = Vector(across, down, placed.z() * scale_);
        }
        const Vector normal = (corners.col(1) - corners.col(0)).cross(corners.col(2) - corners.col(0));
        const Vector least = corners.rowwise().minCoeff();
        const Vector most = corners.rowwise().maxCoeff();
        if (normal.z() == 0) {
            continue;
        }
        const Colour colour =
            darkened(ownOr(shape.colours ? (*shape.colours)[index] : noColour, groundColour),
                     0.35F * std::sqrt(std::max(1 - std::abs(normal.normalized().z()), 0.0F)));
        visit({least.x(), least.y()}, {most.x(), most.y()}, [&](Sample& sample, float across, float down) {
            const Eigen::Array3f right = corners.row(0).array() - across;
            const Eigen::Array3f below = corners.row(1).array() - down;
            const Vector shares = right.matrix().cross(below.matrix()) / normal.z(); // barycentric
            const float height = corners.row(2).dot(shares) / scale_;
            if (shares.minCoeff() >= -1e-5F && height >= sample.height) {
                const float depth = (bounds_.max.z - height) / std::max(bounds_.max.z - bounds_.min.z, 1e-3F);
                sample = {darkened(colour, 0.25F * std::clamp(depth, 0.0F, 1.0F)), height};
            }
        });
    }
}

void TopView::fillDisc(Point centre, float radius, float leastPixels, Colour colour) {
    const std::array<float, 2> middle = toSample(centre);
    const float reach = std::max(radius * scale_, leastPixels * fineness);
    visit({middle[0] - reach, middle[1] - reach}, {middle[0] + reach, middle[1] + reach},
          [&](Sample& sample, float across, float down) {
              sample.colour =
                  std::hypot(across - middle[0], down - middle[1]) <= reach ? colour : sample.colour;
          });
}

void TopView::fillBar(const OverlayItem& bar) {
    const std::array<float, 2> left = toSample({bar.from.x - 0.4F, bar.from.y + 0.48F});
    const std::array<float, 2> right = toSample({bar.from.x + 0.4F, bar.from.y + 0.38F});
    visit(left, right, [&](Sample& sample, float across, float /*down*/) {
        sample.colour = across < std::lerp(left[0], right[0], bar.fraction) ? goalColour : emptyColour;
    });
}

void TopView::begin(const History& history) {
    constexpr float filled = 0.92F; // of the picture
    episode_.reset();
    recording_ = std::make_unique<Recording>();
    episode_.emplace(environment_, History{history.seed, history.settings}, recording_.get());
    bounds_ = boundsOf(episode_->stage().scene());
    scale_ = filled * fineness *
             std::min(static_cast<float>(width_) / std::max(bounds_.max.x - bounds_.min.x, 1.0F),
                      static_cast<float>(height_) / std::max(bounds_.max.y - bounds_.min.y, 1.0F));
    samples_.assign(static_cast<std::size_t>(width_) * height_ * fineness * fineness,
                    {skyColour, -Bounds::far});
    for (const Shape& shape : recording_->scene) {
        if (shape.mesh) {
            fillMesh(shape, {});
        }
    }
    still_ = samples_;
}

void TopView::drawMoving() {
    const int frame = recording_->lastFrame;
    const std::vector<Motion>& motions = recording_->motions;
    for (const Motion& motion : motions) {
        if (motion.shape.mesh && motion.isShownAt(frame)) {
            fillMesh(motion.shape, motion.at(frame));
        }
    }
    for (const Shape& shape : recording_->scene) {
        if (!shape.mesh && shape.purpose != Purpose::Start && frame <= shape.lastFrame) {
            fillDisc(shape.position, shape.radius, 1.5F, ownOr(shape.colour, goalColour));
        }
    }
    for (int earlier = 0; recording_->hasTrail && earlier < frame; ++earlier) {
        fillDisc(motions.front().at(earlier).position, 0, 1, trailColour);
    }
    for (const Motion& motion : motions) {
        if (!motion.shape.mesh && motion.isShownAt(frame)) {
            fillDisc(motion.at(frame).position, motion.sizeAt(frame) * motion.shape.radius, 3,
                     ownOr(motion.shape.colour, ballColour));
        }
    }
    for (const Overlay& overlay : recording_->overlays) {
        for (const OverlayItem& item : std::span(overlay.items).subspan(overlay.wiped)) {
            if (item.figure == Primitive::Bar && item.firstFrame <= frame && frame <= item.lastFrame) {
                fillBar(item);
            }
        }
    }
}

void TopView::draw(const History& history, std::span<std::uint8_t> picture) {
    if (picture.size() != 3UL * width_ * height_) {
        throw InputError("the picture does not have the view's size");
    }
    if (!episode_ || !history.goesOnFrom(episode_->history())) {
        begin(history);
    }
    episode_->catchUp(history.actions);
    samples_ = still_;
    drawMoving();
    for (std::size_t pixel = 0; 3 * pixel < picture.size(); ++pixel) {
        const std::size_t corner = (pixel / width_ * width_ * fineness + pixel % width_) * fineness;
        for (unsigned channel = 0; channel < 3; ++channel) {
            unsigned sum = 0;
            for (int part = 0; part < fineness * fineness; ++part) {
                const int offset = part / fineness * width_ * fineness + part % fineness;
                sum += channelOf(samples_[corner + offset].colour, channel);
            }
            picture[3 * pixel + channel] = sum / (fineness * fineness);
        }
    }
}

} // namespace tiltlab
