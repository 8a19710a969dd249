#include "core/rolling/navigation/terrain.h"

#include <cmath>
#include <deque>
#include <map>

namespace tiltlab::rolling {
namespace {

/// Of the tilt, this share may go to holding the ball on a slope.
constexpr double forSlopes = 0.9;
/// In radii: a step that a rolling ball hardly notices.
constexpr double highestBump = 0.3;

Vec3 normalOf(const Eigen::Vector2f& lean) {
    return {lean.x(), lean.y(), std::sqrt(std::max(0.0F, 1 - lean.squaredNorm()))};
}

} // namespace

Terrain::Terrain(const Field& field, double tilt, double clearance, std::span<const Zone> devices)
    : field_(field), cells_(field.size()) {
    const double steepest = forSlopes * std::min(tilt, 0.8); // the sine of the slope
    std::vector<Footing> footing = findFooting(steepest);
    for (Zone device : devices) {
        device.radius += field.cellSize() / 2;
        for (const Node node : field.nodesAbout(toVector(device.position).head<2>(), device.radius)) {
            if (device.holds(position(node), field.radius())) {
                footing[node] = Footing::None;
            }
        }
    }
    join(footing, steepest);
    measureRoom(footing, &Cell::edgeRoom, 16 * field.radius() + clearance);
    measureRoom(footing, &Cell::wallRoom, 16 * field.radius() + clearance);

    std::vector<bool> open(field.size());
    for (std::size_t i = 0; i < open.size(); ++i) {
        open[i] = footing[i] != Footing::None;
    }
    label(open, &Cell::mass);
    const double overhang = steepest * field.radius(); // of the centre beyond an edge, where a rim lies
    for (Node node = 0; node < field.size() && clearance > 0; ++node) {
        open[node] =
            open[node] && cells_[node].wallRoom >= clearance && cells_[node].edgeRoom - overhang >= clearance;
    }
    islands_ = label(open, &Cell::island);
    findShores();
}

Node Terrain::beside(Node node, int side, double mostRise) const {
    for (const Node other : field_.nodesIn(field_[node].cell + stepOf(side))) {
        if (std::abs(field_[other].top - field_[node].top) <= mostRise) {
            return other;
        }
    }
    return noNode;
}

std::vector<Terrain::Footing> Terrain::findFooting(double steepest) {
    const auto gentle = [&](Node node) { return node != noNode && field_[node].lean.norm() <= steepest; };
    const double bump = highestBump * field_.radius();
    std::vector<Footing> footing(field_.size());
    for (Node node = 0; node < field_.size(); ++node) {
        if (gentle(node)) {
            footing[node] = Footing::Gentle;
            cells_[node].lean = field_[node].lean;
            continue;
        }
        for (int side = 0; side < 4 && footing[node] == Footing::None; ++side) {
            const Eigen::Vector2f step = stepOf(side).cast<float>();
            const Node ahead = beside(node, side, 2 * field_.cellSize());
            const Node behind = beside(node, (side + 2) % 4, bump);
            if (gentle(ahead) && gentle(behind) && std::abs(field_[ahead].top - field_[behind].top) <= bump) {
                footing[node] = Footing::Groove;
            } else if (ahead != noNode && field_[node].lean.dot(step) > 0.2 &&
                       field_[ahead].lean.dot(step) < -0.2) {
                // Between two rails, or in a crack, the ball rests on both sides, and rolls along the crease.
                const Vec3 crease =
                    normalOf(field_[node].lean).cross(normalOf(field_[ahead].lean)).normalized();
                if (std::abs(crease.z()) <= steepest) {
                    footing[node] = Footing::Groove;
                    cells_[node].lean = (-crease.z() * crease.head<2>().normalized()).cast<float>();
                }
            }
        }
    }
    return footing;
}

void Terrain::join(const std::vector<Footing>& footing, double steepest) {
    const double slopeRise = field_.cellSize() * steepest / std::sqrt(1 - steepest * steepest);
    const double usualRise = std::max(1.05 * slopeRise, highestBump * field_.radius());
    for (Node node = 0; node < field_.size(); ++node) {
        for (int side = 0; side < 2 && footing[node] != Footing::None; ++side) {
            const Node other = beside(node, side, std::max(usualRise, 1.5 * field_.cellSize()));
            if (other == noNode || footing[other] == Footing::None ||
                cells_[other].next[side + 2] != noNode) {
                continue;
            }
            if (std::abs(field_[other].top - field_[node].top) <= usualRise ||
                (footing[node] == Footing::Groove && footing[other] == Footing::Groove)) {
                cells_[node].next[side] = other;
                cells_[other].next[side + 2] = node;
            }
        }
    }
}

/// Spreads inward from the rims. Each cell hands on the point that is nearest to it.
void Terrain::measureRoom(const std::vector<Footing>& footing, float Cell::* room, double most) {
    std::vector<Eigen::Vector2f> sources(field_.size());
    std::deque<Node> spreading;
    const auto offer = [&](Node node, const Eigen::Vector2f& source) {
        const auto away =
            static_cast<float>((source - field_[node].cell.cast<float>()).norm() * field_.cellSize());
        if (away < cells_[node].*room) {
            cells_[node].*room = away;
            sources[node] = source;
            spreading.push_back(node);
        }
    };
    for (Node node = 0; node < field_.size(); ++node) {
        cells_[node].*room = footing[node] == Footing::None ? 0 : static_cast<float>(most);
        for (int side = 0; side < 4 && footing[node] != Footing::None; ++side) {
            if (cells_[node].next[side] != noNode) {
                continue;
            }
            const Vec2 outside = field_.centreOf(field_[node].cell + stepOf(side));
            const bool wall = field_.obstacleAt({outside.x(), outside.y(),
                                                 field_[node].top + 0.02 * field_.radius()}) != noNode;
            if (wall == (room == &Cell::wallRoom)) {
                offer(node, field_[node].cell.cast<float>() + stepOf(side).cast<float>() / 2);
            }
        }
    }
    for (; !spreading.empty(); spreading.pop_front()) {
        for (const Node next : cells_[spreading.front()].next) {
            if (next != noNode) {
                offer(next, sources[spreading.front()]);
            }
        }
    }
}

std::vector<std::vector<Node>> Terrain::label(const std::vector<bool>& open, int Cell::* number) {
    std::vector<std::vector<Node>> groups;
    for (Node seed = 0; seed < field_.size(); ++seed) {
        if (!open[seed] || cells_[seed].*number != noIsland) {
            continue;
        }
        cells_[seed].*number = static_cast<int>(groups.size());
        std::vector<Node>& group = groups.emplace_back(1, seed);
        for (std::size_t i = 0; i < group.size(); ++i) {
            for (const Node next : cells_[group[i]].next) {
                if (next != noNode && open[next] && cells_[next].*number == noIsland) {
                    cells_[next].*number = cells_[seed].*number;
                    group.push_back(next);
                }
            }
        }
        std::ranges::sort(group);
    }
    return groups;
}

/// Of the rim that faces one way within a block of cells, takes the middle.
void Terrain::findShores() {
    constexpr int block = 4;
    std::map<std::array<int, 5>, std::vector<Node>> rims;
    for (Node node = 0; node < field_.size(); ++node) {
        for (int side = 0; side < 4 && islandOf(node) != noIsland; ++side) {
            if (neighbour(node, side) == noNode) {
                const auto floor =
                    static_cast<int>(std::floor(field_[node].top / (2 * block * field_.cellSize())));
                rims[{side, islandOf(node), field_[node].cell.x() / block, field_[node].cell.y() / block,
                      floor}]
                    .push_back(node);
            }
        }
    }
    for (const auto& [key, nodes] : rims) {
        shores_.push_back({nodes[nodes.size() / 2], key[0]});
    }
    std::ranges::stable_sort(shores_, {}, &Shore::node);
}

Node Terrain::walk(Node from, const Vec2& to) const {
    const Eigen::Vector2i way = field_.cellAt(to) - field_[from].cell;
    const Eigen::Array<std::int64_t, 2, 1> length = way.array().abs().cast<std::int64_t>();
    Node at = from;
    for (std::int64_t x = 0, y = 0; x < length.x() || y < length.y();) {
        const bool alongX = (2 * x + 1) * length.y() < (2 * y + 1) * length.x();
        const int sideX = way.x() > 0 ? 0 : 2;
        const int sideY = way.y() > 0 ? 1 : 3;
        const Node next = neighbour(at, alongX ? sideX : sideY);
        if (next == noNode) {
            break;
        }
        at = next;
        ++(alongX ? x : y);
    }
    return at;
}

Node Terrain::inland(Node node, double wanted) const {
    for (Node before = noNode; node != before && room(node) < wanted;) {
        before = node;
        for (int side = 0; side < 4; ++side) {
            const Node next = neighbour(before, side);
            for (const Node other : {next, next == noNode ? noNode : neighbour(next, (side + 1) % 4)}) {
                node = other != noNode && room(other) > room(node) ? other : node;
            }
        }
    }
    return node;
}

Node Terrain::nearest(const Vec3& point, double reach, int island) const {
    const Eigen::Vector2i middle = field_.cellAt(point.head<2>());
    // The reach may be kilometres, so the rings are cut to the grid, whose corners lie here from the middle.
    const Eigen::Vector2i low = -middle;
    const Eigen::Vector2i high = field_.cells() - Eigen::Vector2i::Ones() - middle;
    const int firstRing = std::max({0, low.maxCoeff(), -high.minCoeff()});
    const int lastRing = std::max(-low.minCoeff(), high.maxCoeff());
    Node best = noNode;
    for (int ring = firstRing; ring <= lastRing && (ring - 0.5) * field_.cellSize() <= reach; ++ring) {
        for (int y = std::max(-ring, low.y()); y <= std::min(ring, high.y()); ++y) {
            const auto [first, stride] =
                std::abs(y) == ring ? std::pair(std::max(-ring, low.x()), 1) : std::pair(-ring, 2 * ring);
            for (int x = first; x <= std::min(ring, high.x()); x += stride) {
                for (const Node node : field_.nodesIn(middle + Eigen::Vector2i(x, y))) {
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
