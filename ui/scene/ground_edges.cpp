#include "ui/scene/ground_edges.h"

#include "ui/scene/replay_set.h"

#include <cmath>
#include <numeric>

namespace tiltlab::ui {
namespace {

constexpr float leastUprightness = 0.5F; // of a normal; anything steeper than 60 degrees is a wall
constexpr float beyond = 0.01F;          // m past an edge, where more ground is looked for
constexpr float step = 0.04F;            // m up or down that still count as the same ground
constexpr float spacing = 0.25F;         // m between the places at which an edge is tried
constexpr float mostPlaces = 200;

float turnOf(Point a, Point b, float x, float y) {
    return (b.x - a.x) * (y - a.y) - (b.y - a.y) * (x - a.x);
}

/// Counter-clockwise from above. A mesh whose floors clearly face down is wound the other way.
void addFloors(const Mesh& mesh, Mesh& floors) {
    std::array<Mesh, 2> facing;
    std::array<double, 2> areas{};
    for (const auto& [a, b, c] : mesh) {
        const double level = turnOf(a, b, c.x, c.y) / 2;
        if (std::abs(level) > leastUprightness * area({a, b, c})) {
            facing[level > 0 ? 0 : 1].push_back(level > 0 ? Triangle{a, b, c} : Triangle{a, c, b});
            areas[level > 0 ? 0 : 1] += std::abs(level);
        }
    }
    std::ranges::copy(facing[areas[1] > 2 * areas[0] ? 1 : 0], std::back_inserter(floors));
}

/// The floors by the cells of a grid that they may cover.
class FloorGrid {
public:
    explicit FloorGrid(const Mesh& floors)
        : floors_(floors),
          bounds_(boundsOf(floors)),
          side_(std::clamp(static_cast<int>(std::sqrt(floors.size())), 1, 256)),
          starts_(static_cast<std::size_t>(side_) * side_ + 1) {
        forEachCell([this](std::size_t cell, std::uint32_t /*floor*/) { ++starts_[cell]; });
        std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
        members_.resize(starts_.back());
        forEachCell([this](std::size_t cell, std::uint32_t floor) { members_[--starts_[cell]] = floor; });
    }

    bool hasGroundAt(QVector3D at) const {
        const std::size_t cell = rowOf(at.y()) * side_ + columnOf(at.x());
        return std::any_of(members_.begin() + starts_[cell], members_.begin() + starts_[cell + 1],
                           [&](std::uint32_t floor) {
                               const auto& [a, b, c] = floors_[floor];
                               const float u = turnOf(b, c, at.x(), at.y());
                               const float v = turnOf(c, a, at.x(), at.y());
                               const float w = turnOf(a, b, at.x(), at.y());
                               const float whole = u + v + w;
                               return std::min({u, v, w}) >= -1e-5F * whole &&
                                      std::abs((u * a.z + v * b.z + w * c.z) / whole - at.z()) < step;
                           });
    }

private:
    std::size_t indexOf(float at, float min, float max) const {
        return std::clamp(static_cast<int>((at - min) / (max - min) * static_cast<float>(side_)), 0,
                          side_ - 1);
    }
    std::size_t columnOf(float x) const { return indexOf(x, bounds_.min.x, bounds_.max.x); }
    std::size_t rowOf(float y) const { return indexOf(y, bounds_.min.y, bounds_.max.y); }

    template <class Visit>
    void forEachCell(Visit visit) const {
        for (std::uint32_t floor = 0; floor < floors_.size(); ++floor) {
            const auto [min, max] = boundsOf(std::span(&floors_[floor], 1));
            for (std::size_t row = rowOf(min.y); row <= rowOf(max.y); ++row) {
                for (std::size_t column = columnOf(min.x); column <= columnOf(max.x); ++column) {
                    visit(row * side_ + column, floor);
                }
            }
        }
    }

    const Mesh& floors_;
    Bounds bounds_;
    int side_;
    std::vector<std::uint32_t> starts_;
    std::vector<std::uint32_t> members_;
};

void addOpenParts(QVector3D from, QVector3D to, const FloorGrid& grid, std::vector<Segment>& edges) {
    const QVector3D along = to - from;
    const QVector3D outward = QVector3D(along.y(), -along.x(), 0).normalized() * beyond;
    const auto isOpen = [&](float share) { return !grid.hasGroundAt(from + share * along + outward); };
    const float stride = 1 / std::clamp(std::ceil(along.length() / spacing), 1.0F, mostPlaces);
    bool open = isOpen(stride / 2);
    float since = 0;
    for (int place = 1; place < qRound(1 / stride); ++place) {
        float late = (static_cast<float>(place) + 0.5F) * stride;
        if (isOpen(late) == open) {
            continue;
        }
        for (float early = late - stride; late - early > stride / 32;) {
            const float middle = (early + late) / 2;
            (isOpen(middle) == open ? early : late) = middle;
        }
        if (std::exchange(open, !open)) {
            edges.push_back({from + since * along, from + late * along});
        }
        since = late;
    }
    if (open) {
        edges.push_back({from + since * along, to});
    }
}

} // namespace

std::vector<Segment> groundEdges(std::span<const Mesh* const> meshes) {
    Mesh floors;
    for (const Mesh* mesh : meshes) {
        addFloors(*mesh, floors);
    }
    const FloorGrid grid(floors);
    std::vector<Segment> edges;
    for (const Triangle& floor : floors) {
        for (std::size_t side = 0; side < 3; ++side) {
            addOpenParts(toVector(floor[side]), toVector(floor[(side + 1) % 3]), grid, edges);
        }
    }
    return edges;
}

} // namespace tiltlab::ui
