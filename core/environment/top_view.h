// Pictures of an episode from above, for programs that have no Qt.
#pragma once

#include "core/environment/episode.h"

#include <array>

namespace tiltlab {

/// It plays the episode once more, with a recording, so that an episode which is never drawn pays nothing.
class TopView {
public:
    /// In pixels.
    TopView(std::shared_ptr<const Environment> environment, int width, int height);

    /// Writes red, green and blue for each pixel, row by row from the top. It is quickest if the history goes
    /// on from the last.
    void draw(const History& history, std::span<std::uint8_t> picture);

private:
    struct Sample {
        Colour colour = 0;
        float height = 0;
    };

    void begin(const History& history);
    std::array<float, 2> toSample(Point point) const;
    /// Calls `paint` with each sample within a rectangle of samples, and its middle.
    template <class Paint>
    void visit(std::array<float, 2> least, std::array<float, 2> most, Paint paint);
    void fillMesh(const Shape& shape, const Pose& pose);
    void fillDisc(Point centre, float radius, float leastPixels, Colour colour);
    void fillBar(const OverlayItem& bar);
    void drawMoving();

    std::shared_ptr<const Environment> environment_;
    int width_;
    int height_;
    std::unique_ptr<Recording> recording_;
    std::optional<Episode> episode_;
    Bounds bounds_;
    float scale_ = 1; ///< samples for a metre
    std::vector<Sample> still_;
    std::vector<Sample> samples_;
};

} // namespace tiltlab
