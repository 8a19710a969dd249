// All that replay shows of one run, as neutral data: no view needs to know which game made it.
#pragma once

#include "core/world/scene.h"

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace tiltlab {

/// A shape that moves.
struct Motion {
    Shape shape;
    int firstFrame = 0;
    std::vector<Pose> poses;  ///< one a frame, from `firstFrame`
    std::vector<float> sizes; ///< likewise, as factors on its shape, if it ever changes its size

    /// Outside its frames, the nearest pose.
    const Pose& at(int frame) const;
    float sizeAt(int frame) const {
        return sizes.empty()
                   ? 1
                   : sizes[std::clamp<std::ptrdiff_t>(frame - firstFrame, 0, std::ssize(sizes) - 1)];
    }
    bool isShownAt(int frame) const { return firstFrame <= frame && frame <= shape.lastFrame; }
};

enum class Primitive : std::uint8_t {
    Line,
    Arrow,
    Dot,
    Ring,
    Path,   ///< a bold line
    Circle, ///< level, about `from` and through `to`
    Tile,   ///< a level rectangle with those two corners, as strong as its `fraction`
    Bar,    ///< a gauge, as full as its `fraction`
    Label,
};

struct OverlayItem {
    static constexpr int untilWiped = std::numeric_limits<int>::max();
    Primitive figure = Primitive::Line;
    Point from;
    Point to;
    int firstFrame = 0;
    int lastFrame = 0;
    float fraction = 1;
    std::uint32_t text = 0; ///< a label's place among its overlay's texts
};

/// How a world or an agent declares an overlay layer. The texts are literals.
struct LayerStyle {
    std::string_view name;
    std::string_view help;
    int colour = 0;     ///< an index into the view's palette
    bool shown = false; ///< until the user chooses
};

/// Something that explains the run, such as a heuristic's vector, and that can be switched on and off.
struct Overlay {
    std::string name;
    std::string help;
    int colour = 0;
    bool shown = false;
    std::vector<OverlayItem> items;
    std::vector<std::string> texts;
    std::size_t wiped = 0; ///< none of the items before this one still stays
};

/// How a world or an agent declares a time series. Those of one group share an axis.
struct SeriesStyle {
    std::string_view group;
    std::string_view name;
    std::string_view unit;
    int colour = 0;
};

struct TimeSeries {
    std::string group;
    std::string name;
    std::string unit;
    int colour = 0;
    std::vector<float> values; ///< by frame, from 0; NaN where there is none
    bool leadsOn =
        false; ///< whether a frame's value belongs to the step that leads on from it, as a control does
};

/// Which of some named states a thing is in, such as an agent's state machine.
struct StateLine {
    struct Change {
        int frame = 0;
        std::string state;
    };

    std::string name;
    std::vector<Change> changes;

    /// Empty before the first change.
    std::string at(int frame) const;
};

struct Event {
    int frame = 0;
    std::string text;
};

/// The limits, in pixels, on a side of a recording's picture.
inline constexpr int smallestPicture = 16;
inline constexpr int largestPicture = 8192;

struct Recording {
    /// An overlay stops growing here, which bounds the memory of a very long run.
    static constexpr std::size_t maxOverlayItems = 2'000'000;

    Scene scene; ///< all that stands still
    double frameSeconds = 1.0 / 60;
    int lastFrame = 0;
    std::vector<Motion> motions; ///< the first is the one that cameras follow
    std::vector<Overlay> overlays;
    std::vector<TimeSeries> series;
    std::vector<Event> events;
    std::vector<StateLine> states;
    bool hasTrail = true;    ///< whether the way that the first motion has come means anything
    bool isDeciding = false; ///< while it is recorded: the step from `lastFrame` is being chosen

    /// Layers are painted in the order in which they are first named.
    void declare(const LayerStyle& layer);

    // These add to `lastFrame`, the frame being recorded.
    void draw(const LayerStyle& layer, Primitive figure, Point from, Point to = {}, double fraction = 1);
    /// Like draw, but it stays until its layer is wiped, or until it is erased by the number that this
    /// returns.
    std::size_t keep(const LayerStyle& layer, Primitive figure, Point from, Point to = {},
                     double fraction = 1);
    std::size_t keepLabel(const LayerStyle& layer, Point at, std::string_view text);
    void erase(const LayerStyle& layer, std::size_t kept);
    void wipe(const LayerStyle& layer);
    void log(const SeriesStyle& style, double value);
    void enter(std::string_view line, std::string_view state);
    void note(std::string_view text);
};

} // namespace tiltlab
