#include "ui/share/replay_data.h"

#include "core/base/hash.h"

#include <fmt/core.h>

#include <cmath>

namespace tiltlab::ui {
namespace {

constexpr std::size_t mostItems = 60'000; // of a layer

/// Named after what it holds.
std::pair<std::string, QByteArray> sharedPart(const std::string& kind, const PageJson& data) {
    const std::string name =
        kind + "-" + hexText(hashText(data.dump(-1, ' ', false, PageJson::error_handler_t::replace)));
    return {name, packedPart(name, data)};
}

/// Returns the part's name.
std::string need(SharedParts& needs, const std::shared_ptr<const std::pair<std::string, QByteArray>>& part) {
    needs.try_emplace(part->first, part, &part->second);
    return part->first;
}

std::array<std::int64_t, 3> inUnits(Point point, double perMetre) {
    return {std::llround(point.x * perMetre), std::llround(point.y * perMetre),
            std::llround(point.z * perMetre)};
}

PageJson meshOf(const Shape& shape) {
    std::vector<std::int64_t> corners;
    for (const Triangle& triangle : *shape.mesh) {
        for (const Point corner : triangle) {
            std::ranges::copy(inUnits(corner, 1000), std::back_inserter(corners));
        }
    }
    return {{"corners", differences(std::move(corners), 3)},
            {"colours", shape.colours ? *shape.colours : Colours()}};
}

PageJson motionOf(const Motion& motion, int stride) {
    const int last = motion.firstFrame + static_cast<int>(motion.poses.size()) - 1;
    std::vector<std::vector<std::int64_t>> values(motion.shape.mesh ? 7 : 3);
    std::vector<std::int64_t> sizes;
    std::array<float, 4> before = motion.poses.front().rotation;
    for (int frame = motion.firstFrame; frame < last + stride; frame += stride) {
        const auto& [position, rotation] = motion.at(frame);
        for (std::size_t axis = 0; axis < 3; ++axis) {
            values[axis].push_back(inUnits(position, 100).at(axis));
        }
        if (!motion.sizes.empty()) {
            sizes.push_back(std::lround(100 * motion.sizeAt(frame)));
        }
        // A quaternion and its negative are one turn, but the way between two must be the short one.
        const float sign =
            std::inner_product(rotation.begin(), rotation.end(), before.begin(), 0.0F) < 0 ? -1 : 1;
        for (std::size_t part = 0; part + 3 < values.size(); ++part) {
            before.at(part) = sign * rotation.at(part);
            values[part + 3].push_back(std::lround(before.at(part) * 1000));
        }
    }
    for (std::vector<std::int64_t>& own : values) {
        own = differences(differences(std::move(own)));
    }
    return {{"first", motion.firstFrame},
            {"last", last},
            {"until",
             motion.shape.lastFrame == Shape().lastFrame ? PageJson() : PageJson(motion.shape.lastFrame)},
            {"values", values},
            {"sizes", sizes}};
}

PageJson seriesOf(const TimeSeries& series) {
    PageJson values = PageJson::array();
    for (const float value : series.values) {
        values.push_back(tidied(std::round(value * 1000.0) / 1000)); // NaN is written as null
    }
    return {{"group", series.group},
            {"name", series.name},
            {"unit", series.unit},
            {"colour", series.colour},
            {"values", values}};
}

} // namespace

PageJson ReplayData::shapeOf(const Shape& shape, SharedParts& needs) const {
    constexpr std::array purposes{"ground", "start", "goal", "actor", "device", "pickup"}; // as Purpose
    const auto packMesh = [&] { return sharedPart("mesh", meshOf(shape)); };
    return {{"name", shape.name},
            {"purpose", purposes.at(static_cast<std::size_t>(shape.purpose))},
            {"position", {shape.position.x, shape.position.y, shape.position.z}},
            {"radius", shape.radius},
            {"height", shape.form == Form::Cylinder ? shape.height : 0},
            {"colour", shape.colour == noColour ? PageJson()
                                                : PageJson(fmt::format("#{:06x}", shape.colour & 0xFFFFFFU))},
            {"mesh", shape.mesh ? PageJson(need(needs, meshes_.get(shape.mesh, packMesh))) : PageJson()}};
}

PageJson ReplayData::layerOf(const Overlay& layer, int lastFrame) const {
    constexpr std::array primitives{"line",   "arrow", "dot", "ring", "path",
                                    "circle", "tile",  "bar", "label"}; // as Primitive
    PageJson items = PageJson::array();
    for (const OverlayItem& item : std::span(layer.items).first(std::min(layer.items.size(), mostItems))) {
        items.push_back({primitives.at(static_cast<std::size_t>(item.figure)), item.firstFrame,
                         std::min(item.lastFrame, lastFrame), inUnits(item.from, 100), inUnits(item.to, 100),
                         std::lround(item.fraction * 100),
                         item.figure == Primitive::Label ? redact_(layer.texts[item.text]) : ""});
    }
    const bool isCut = layer.items.size() > mostItems;
    return {{"name",
             layer.name + (isCut ? fmt::format(", until frame {}", layer.items[mostItems].firstFrame) : "")},
            {"help", layer.help},
            {"colour", layer.colour},
            {"shown", layer.shown},
            {"items", items}};
}

PageJson ReplayData::of(const Replay& replay, int stride, Detail detail, SharedParts& needs) const {
    const Recording& recording = replay.recording;
    PageJson data{{"frameSeconds", recording.frameSeconds},
                  {"lastFrame", recording.lastFrame},
                  {"stride", stride},
                  {"hasTrail", recording.hasTrail},
                  {"notice", redact_(replay.mismatch + replay.remark)},
                  {"gone", PageJson::object()}};
    for (const char* list : {"motions", "layers", "series", "events", "states"}) {
        data[list] = PageJson::array();
    }
    PageJson cast{{"still", PageJson::array()}, {"moving", PageJson::array()}};
    for (const Shape& shape : recording.scene) {
        if (shape.lastFrame < recording.lastFrame) {
            data["gone"][std::to_string(cast["still"].size())] = shape.lastFrame;
        }
        cast["still"].push_back(shapeOf(shape, needs));
    }
    for (const Motion& motion : recording.motions) {
        Shape shape = motion.shape;
        shape.position = {}; // which differs with every start's jitter
        cast["moving"].push_back(shapeOf(shape, needs));
        data["motions"].push_back(motionOf(motion, stride));
    }
    data["cast"] = need(needs, casts_.get(cast.dump(-1, ' ', false, PageJson::error_handler_t::replace),
                                          [&] { return sharedPart("cast", cast); }));

    for (const Overlay& layer : recording.overlays) {
        if (detail == Detail::Whole ||
            (layer.shown && !recording.hasTrail &&
             std::ranges::count(layer.items, Primitive::Bar, &OverlayItem::figure) > 0)) {
            data["layers"].push_back(layerOf(layer, recording.lastFrame));
        }
    }
    if (detail == Detail::Whole) {
        std::ranges::transform(recording.series, std::back_inserter(data["series"]), seriesOf);
        for (const auto& [frame, text] : recording.events) {
            data["events"].push_back({frame, redact_(text)});
        }
        for (const StateLine& line : recording.states) {
            PageJson changes = PageJson::array();
            std::ranges::for_each(line.changes, [&](const StateLine::Change& change) {
                changes.push_back({change.frame, change.state});
            });
            data["states"].push_back(PageJson::array({line.name, changes}));
        }
    }
    return data;
}

} // namespace tiltlab::ui
