#include "core/world/recording.h"

#include <algorithm>
#include <limits>

namespace tiltlab {

const Pose& Motion::at(int frame) const {
    return poses[std::clamp(frame - firstFrame, 0, static_cast<int>(poses.size()) - 1)];
}

void Recording::draw(const LayerStyle& layer, Figure figure, Point from, Point to) {
    auto overlay = std::ranges::find(overlays, layer.name, &Overlay::name);
    if (overlay == overlays.end()) {
        overlay = overlays.insert(
            overlay, {std::string(layer.name), std::string(layer.help), layer.colour, layer.shown});
    }
    if (overlay->items.size() < maxOverlayItems) {
        overlay->items.push_back({figure, from, to, lastFrame, lastFrame});
        if (overlay->items.size() == maxOverlayItems) {
            note("The layer \"" + overlay->name + "\" is full, and ends here");
        }
    }
}

void Recording::log(const SeriesStyle& style, double value) {
    auto line = std::ranges::find_if(series, [&](const TimeSeries& other) {
        return other.name == style.name && other.group == style.group;
    });
    if (line == series.end()) {
        line = series.insert(
            line, {std::string(style.group), std::string(style.name), std::string(style.unit), style.colour});
    }
    line->values.resize(lastFrame + 1, std::numeric_limits<float>::quiet_NaN());
    line->values.back() = static_cast<float>(value);
}

} // namespace tiltlab
