#include "core/world/recording.h"

#include <algorithm>
#include <limits>

namespace tiltlab {

namespace {

Overlay& overlayOf(Recording& recording, const LayerStyle& layer) {
    const auto found = std::ranges::find(recording.overlays, layer.name, &Overlay::name);
    if (found != recording.overlays.end()) {
        return *found;
    }
    recording.overlays.push_back(
        {std::string(layer.name), std::string(layer.help), layer.colour, layer.shown});
    return recording.overlays.back();
}

std::size_t add(Recording& recording, Overlay& overlay, const OverlayItem& item) {
    const std::size_t place = overlay.items.size();
    if (place < Recording::maxOverlayItems) {
        overlay.items.push_back(item);
    }
    if (place + 1 == Recording::maxOverlayItems) {
        recording.note("The layer \"" + overlay.name + "\" is full, and ends here");
    }
    return place;
}

} // namespace

std::string StateLine::at(int frame) const {
    const auto after = std::ranges::upper_bound(changes, frame, {}, &Change::frame);
    return after == changes.begin() ? "" : std::prev(after)->state;
}

const Pose& Motion::at(int frame) const {
    return poses[std::clamp(frame - firstFrame, 0, static_cast<int>(poses.size()) - 1)];
}

void Recording::declare(const LayerStyle& layer) {
    overlayOf(*this, layer);
}

void Recording::draw(const LayerStyle& layer, Primitive figure, Point from, Point to, double fraction) {
    add(*this, overlayOf(*this, layer),
        {figure, from, to, lastFrame, lastFrame, static_cast<float>(fraction)});
}

std::size_t Recording::keep(const LayerStyle& layer, Primitive figure, Point from, Point to,
                            double fraction) {
    return add(*this, overlayOf(*this, layer),
               {figure, from, to, lastFrame, OverlayItem::untilWiped, static_cast<float>(fraction)});
}

std::size_t Recording::keepLabel(const LayerStyle& layer, Point at, std::string_view text) {
    Overlay& overlay = overlayOf(*this, layer);
    const auto place = static_cast<std::uint32_t>(overlay.texts.size());
    if (overlay.items.size() < maxOverlayItems) {
        overlay.texts.emplace_back(text);
    }
    return add(*this, overlay, {Primitive::Label, at, {}, lastFrame, OverlayItem::untilWiped, 1, place});
}

void Recording::erase(const LayerStyle& layer, std::size_t kept) {
    if (std::vector<OverlayItem>& items = overlayOf(*this, layer).items; kept < items.size()) {
        items[kept].lastFrame = std::min(items[kept].lastFrame, lastFrame - 1);
    }
}

void Recording::wipe(const LayerStyle& layer) {
    const auto overlay = std::ranges::find(overlays, layer.name, &Overlay::name);
    for (; overlay != overlays.end() && overlay->wiped < overlay->items.size(); ++overlay->wiped) {
        int& end = overlay->items[overlay->wiped].lastFrame;
        end = std::min(end, lastFrame - 1);
    }
}

void Recording::enter(std::string_view line, std::string_view state) {
    auto found = std::ranges::find(states, line, &StateLine::name);
    if (found == states.end()) {
        found = states.insert(found, {std::string(line)});
    }
    if (!found->changes.empty() && found->changes.back().frame == lastFrame) {
        found->changes.pop_back();
    }
    if (found->changes.empty() || found->changes.back().state != state) {
        found->changes.push_back({lastFrame, std::string(state)});
    }
}

void Recording::note(std::string_view text) {
    events.push_back({lastFrame, std::string(text)});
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
    line->leadsOn = isDeciding;
}

} // namespace tiltlab
