#include "core/rolling/navigation/walkable_grid.h"

#include "core/base/cancellation.h"

#include <cmath>
#include <deque>
#include <map>

namespace tiltlab::rolling {
namespace {

/// The fraction of the tilt that may go to holding the ball on a slope.
constexpr double forSlopes = 0.9;
/// In radii: a step that a rolling ball hardly notices.
constexpr double highestBump = 0.3;
constexpr double mostUsableTilt = 0.8;    // on a steeper slope a ball slides
constexpr double ampleClearance = 16;     // radii; more is not measured
constexpr double leastGrooveSlope = 0.2;  // the sine, on each side of a groove
constexpr double slopeTolerance = 1.05;   // for rounding, on the rise of the steepest slope in a cell
constexpr double highestGrooveStep = 1.5; // cells
constexpr double wallProbeHeight = 0.02;  // radii above where the ball rests

Vec3 normalOf(const Eigen::Vector2f& downhill) {
    return {downhill.x(), downhill.y(), std::sqrt(std::max(0.0F, 1 - downhill.squaredNorm()))};
}

} // namespace

WalkableGrid::WalkableGrid(const Heightfield& heightfield, double tilt, double minClearance,
                           std::span<const Zone> devices)
    : heightfield_(heightfield) {
    const double steepest = forSlopes * std::min(tilt, mostUsableTilt); // the sine of the slope
    std::vector<Footing> footing = findFooting(steepest);
    for (Zone device : devices) {
        device.radius += heightfield.cellSize() / 2;
        for (const Node node : heightfield.nodesAbout(toVector(device.position).head<2>(), device.radius)) {
            if (device.holds(position(node), heightfield.radius())) {
                footing[node] = Footing::None;
            }
        }
    }
    join(footing, steepest);
    measureClearance(footing, &Cell::edgeClearance, ampleClearance * heightfield.radius() + minClearance);
    measureClearance(footing, &Cell::wallClearance, ampleClearance * heightfield.radius() + minClearance);

    std::vector<bool> open(heightfield.size());
    for (std::size_t i = 0; i < open.size(); ++i) {
        open[i] = footing[i] != Footing::None;
    }
    label(open, &Cell::component);
    const double overhang =
        steepest * heightfield.radius(); // of the centre beyond an edge, where a boundary lies
    for (Node node = 0; node < heightfield.size() && minClearance > 0; ++node) {
        open[node] = open[node] && cells_[node].wallClearance >= minClearance &&
                     cells_[node].edgeClearance - overhang >= minClearance;
    }
    islands_ = label(open, &Cell::island);
    findBoundaries();
    findOpenSides();
}

Node WalkableGrid::beside(Node node, int side, double mostRise) const {
    for (const Node other : heightfield_.nodesIn(heightfield_[node].cell + stepOf(side))) {
        if (std::abs(heightfield_[other].top - heightfield_[node].top) <= mostRise) {
            return other;
        }
    }
    return noNode;
}

std::vector<WalkableGrid::Footing> WalkableGrid::findFooting(double steepest) {
    const auto gentle = [&](Node node) {
        return node != noNode && heightfield_[node].downhill.norm() <= steepest;
    };
    const double bump = highestBump * heightfield_.radius();
    std::vector<Footing> footing(heightfield_.size());
    cells_.reserve(heightfield_.size());
    for (Node node = 0; node < heightfield_.size(); ++node) {
        cancellationPoint();
        cells_.emplace_back();
        if (gentle(node)) {
            footing[node] = Footing::Gentle;
            cells_[node].downhill = heightfield_[node].downhill;
            continue;
        }
        for (int side = 0; side < sides && footing[node] == Footing::None; ++side) {
            const Eigen::Vector2f step = stepOf(side).cast<float>();
            const Node ahead = beside(node, side, 2 * heightfield_.cellSize());
            const Node behind = beside(node, (side + 2) % sides, bump);
            if (gentle(ahead) && gentle(behind) &&
                std::abs(heightfield_[ahead].top - heightfield_[behind].top) <= bump) {
                footing[node] = Footing::Groove;
            } else if (ahead != noNode && heightfield_[node].downhill.dot(step) > leastGrooveSlope &&
                       heightfield_[ahead].downhill.dot(step) < -leastGrooveSlope) {
                // Between two rails, or in a crack, the ball rests on both sides, and rolls along the crease.
                const Vec3 crease = normalOf(heightfield_[node].downhill)
                                        .cross(normalOf(heightfield_[ahead].downhill))
                                        .normalized();
                if (std::abs(crease.z()) <= steepest) {
                    footing[node] = Footing::Groove;
                    cells_[node].downhill = (-crease.z() * crease.head<2>().normalized()).cast<float>();
                }
            }
        }
    }
    return footing;
}

void WalkableGrid::join(const std::vector<Footing>& footing, double steepest) {
    const double slopeRise = heightfield_.cellSize() * steepest / std::sqrt(1 - steepest * steepest);
    const double usualRise = std::max(slopeTolerance * slopeRise, highestBump * heightfield_.radius());
    for (Node node = 0; node < heightfield_.size(); ++node) {
        cancellationPoint();
        for (int side = 0; side < 2 && footing[node] != Footing::None; ++side) {
            const Node other =
                beside(node, side, std::max(usualRise, highestGrooveStep * heightfield_.cellSize()));
            if (other == noNode || footing[other] == Footing::None ||
                cells_[other].next[side + 2] != noNode) {
                continue;
            }
            if (std::abs(heightfield_[other].top - heightfield_[node].top) <= usualRise ||
                (footing[node] == Footing::Groove && footing[other] == Footing::Groove)) {
                cells_[node].next[side] = other;
                cells_[other].next[side + 2] = node;
            }
        }
    }
}

/// Spreads inward from the boundaries. Each cell hands on the point that is nearest to it.
void WalkableGrid::measureClearance(const std::vector<Footing>& footing, float Cell::* clearance,
                                    double most) {
    std::vector<Eigen::Vector2f> sources(heightfield_.size());
    std::deque<Node> spreading;
    const auto offer = [&](Node node, const Eigen::Vector2f& source) {
        const auto away = static_cast<float>((source - heightfield_[node].cell.cast<float>()).norm() *
                                             heightfield_.cellSize());
        if (away < cells_[node].*clearance) {
            cells_[node].*clearance = away;
            sources[node] = source;
            spreading.push_back(node);
        }
    };
    for (Node node = 0; node < heightfield_.size(); ++node) {
        cancellationPoint();
        cells_[node].*clearance = footing[node] == Footing::None ? 0 : static_cast<float>(most);
        for (int side = 0; side < sides && footing[node] != Footing::None; ++side) {
            if (cells_[node].next[side] != noNode) {
                continue;
            }
            const Vec2 outside = heightfield_.centreOf(heightfield_[node].cell + stepOf(side));
            const bool wall =
                heightfield_.obstacleAt({outside.x(), outside.y(),
                                         heightfield_[node].top + wallProbeHeight * heightfield_.radius()}) !=
                noNode;
            if (wall == (clearance == &Cell::wallClearance)) {
                offer(node, heightfield_[node].cell.cast<float>() + stepOf(side).cast<float>() / 2);
            }
        }
    }
    for (; !spreading.empty(); spreading.pop_front()) {
        cancellationPoint();
        for (const Node next : cells_[spreading.front()].next) {
            if (next != noNode) {
                offer(next, sources[spreading.front()]);
            }
        }
    }
}

std::vector<std::vector<Node>> WalkableGrid::label(const std::vector<bool>& open, int Cell::* number) {
    std::vector<std::vector<Node>> groups;
    std::deque<Node> flooding;
    for (Node node = 0; node < heightfield_.size(); ++node) {
        cancellationPoint();
        if (!open[node]) {
            continue;
        }
        if (cells_[node].*number == noIsland) {
            cells_[node].*number = static_cast<int>(groups.size());
            groups.emplace_back();
            flooding.push_back(node);
        }
        for (; !flooding.empty(); flooding.pop_front()) {
            cancellationPoint();
            for (const Node next : cells_[flooding.front()].next) {
                if (next != noNode && open[next] && cells_[next].*number == noIsland) {
                    cells_[next].*number = cells_[node].*number;
                    flooding.push_back(next);
                }
            }
        }
        groups[cells_[node].*number].push_back(node);
    }
    return groups;
}

/// Of the boundary that faces one way within a block of cells, takes the middle.
void WalkableGrid::findBoundaries() {
    constexpr int block = 4; // cells
    std::map<std::tuple<int, int, int, int, int>, std::vector<Node>> rims;
    for (Node node = 0; node < heightfield_.size(); ++node) {
        cancellationPoint();
        for (int side = 0; side < sides && islandOf(node) != noIsland; ++side) {
            if (neighbour(node, side) == noNode) {
                const auto floor = static_cast<int>(
                    std::floor(heightfield_[node].top / (2 * block * heightfield_.cellSize())));
                rims[{side, islandOf(node), heightfield_[node].cell.x() / block,
                      heightfield_[node].cell.y() / block, floor}]
                    .push_back(node);
            }
        }
    }
    for (const auto& [key, nodes] : rims) {
        boundaries_.push_back({nodes[nodes.size() / 2], std::get<0>(key)});
    }
    std::ranges::stable_sort(boundaries_, {}, &Boundary::node);
}

void WalkableGrid::findOpenSides() {
    openSides_.resize(heightfield_.cells().cast<std::size_t>().prod());
    for (Node node = 0; node < heightfield_.size(); ++node) {
        cancellationPoint();
        if (!heightfield_.isHighest(node)) {
            continue;
        }
        for (int side = 0; side < sides; ++side) {
            if (heightfield_.isHighest(neighbour(node, side))) {
                openSides_[heightfield_.indexOf(heightfield_[node].cell)] |= 1U << side;
            }
        }
    }
}

Node WalkableGrid::walkToCell(Node from, const Eigen::Vector2i& cell) const {
    const Eigen::Vector2i path = cell - heightfield_[from].cell;
    const Eigen::Array<std::int64_t, 2, 1> length = path.array().abs().cast<std::int64_t>();
    const int sideX = path.x() > 0 ? 0 : 2;
    const int sideY = path.y() > 0 ? 1 : sides - 1;
    // Bresenham's line, with one step at a time: along x while `lead` is below 0.
    std::int64_t lead = length.y() - length.x();
    std::int64_t steps = length.sum();
    Node at = from;
    // As far as it stays on top, the walk needs no look at the cells.
    if (heightfield_.isHighest(from)) {
        std::ptrdiff_t index = heightfield_.indexOf(heightfield_[from].cell);
        const std::ptrdiff_t strideX = path.x() > 0 ? 1 : -1;
        const std::ptrdiff_t strideY = path.y() > 0 ? heightfield_.cells().x() : -heightfield_.cells().x();
        for (; steps > 0; --steps) {
            // A mask, since a branch would often be mispredicted.
            const std::int64_t alongX = lead < 0 ? -1 : 0;
            if ((openSides_[index] >> (sideY + (alongX & (sideX - sideY))) & 1U) == 0) {
                break;
            }
            index += strideY + (alongX & (strideX - strideY));
            lead += (alongX & (2 * length.sum())) - 2 * length.x();
        }
        at = heightfield_.highestIn(index);
    }
    for (; steps > 0; --steps) {
        const Node next = neighbour(at, lead < 0 ? sideX : sideY);
        if (next == noNode) {
            break;
        }
        at = next;
        lead += lead < 0 ? 2 * length.y() : -2 * length.x();
    }
    return at;
}

Node WalkableGrid::inland(Node node, double wanted) const {
    for (Node before = noNode; node != before && clearance(node) < wanted;) {
        before = node;
        for (int side = 0; side < sides; ++side) {
            const Node next = neighbour(before, side);
            for (const Node other : {next, next == noNode ? noNode : neighbour(next, (side + 1) % sides)}) {
                node = other != noNode && clearance(other) > clearance(node) ? other : node;
            }
        }
    }
    return node;
}

Node WalkableGrid::nearest(const Vec3& point, double reach, int island) const {
    const Eigen::Vector2i middle = heightfield_.cellAt(point.head<2>());
    // The reach may be kilometres, so the rings are cut to the grid, whose corners lie here from the middle.
    const Eigen::Vector2i low = -middle;
    const Eigen::Vector2i high = heightfield_.cells() - Eigen::Vector2i::Ones() - middle;
    const int firstRing = std::max({0, low.maxCoeff(), -high.minCoeff()});
    const int lastRing = std::max(-low.minCoeff(), high.maxCoeff());
    Node best = noNode;
    for (int ring = firstRing; ring <= lastRing && (ring - 1.0 / 2) * heightfield_.cellSize() <= reach;
         ++ring) {
        for (int y = std::max(-ring, low.y()); y <= std::min(ring, high.y()); ++y) {
            const auto [first, stride] =
                std::abs(y) == ring ? std::pair(std::max(-ring, low.x()), 1) : std::pair(-ring, 2 * ring);
            for (int x = first; x <= std::min(ring, high.x()); x += stride) {
                for (const Node node : heightfield_.nodesIn(middle + Eigen::Vector2i(x, y))) {
                    const bool fits =
                        island == noIsland ? islandOf(node) != noIsland : islandOf(node) == island;
                    if (const double away = (position(node) - point).norm(); fits && away < reach) {
                        reach = away;
                        best = node;
                    }
                }
            }
        }
    }
    return best;
}

} // namespace tiltlab::rolling
