// The plane as sampling planners see it: places, the straight moves between them, and what is in the way for
// now.
#pragma once

#include "core/base/random.h"
#include "core/paths/search.h"

#include <Eigen/Geometry>

#include <span>

namespace tiltlab::paths {

using Vec2 = Eigen::Vector2d;

struct State {
    Vec2 at = Vec2::Zero();
    double height = 0; ///< tells floors apart, and adds no cost
    Node tag = 0;      ///< for the space's own use
};

/// The free space among all that stands still.
class Space {
public:
    virtual ~Space() = default;

    virtual Eigen::AlignedBox2d bounds() const = 0;
    virtual double area() const = 0;
    /// A uniform sample of the space. It need not be free.
    virtual State anywhere(RandomStream& random) const = 0;
    /// Where a straight move ends, if nothing stops it.
    virtual std::optional<State> reach(const State& from, const Vec2& to) const = 0;

    bool joins(const State& from, const State& to) const {
        const std::optional<State> end = reach(from, to.at);
        return end && end->tag == to.tag;
    }
};

inline constexpr double blocked = std::numeric_limits<double>::infinity();

/// A capsule: all within `radius` of a line. A move that begins inside it may leave for nothing.
struct DynamicObstacle {
    Vec2 from = Vec2::Zero();
    Vec2 to = Vec2::Zero();
    double radius = 0;
    double penalty = blocked; ///< the cost of entering, as a length
    double height = 0;        ///< the height of the states that it hinders, give or take its radius

    double distanceTo(const Vec2& point) const;
    bool isEntered(const State& start, const State& end) const {
        return isAbout(start.at, end.at) && meets(start, end);
    }
    /// Whether its bounds overlap those of a move. Most moves are done with here, so it has no branches.
    bool isAbout(const Vec2& start, const Vec2& end) const {
        const Eigen::Array2d below = start.cwiseMin(end).array() - (from.cwiseMax(to).array() + radius);
        const Eigen::Array2d above = (from.cwiseMin(to).array() - radius) - start.cwiseMax(end).array();
        return below.max(above).maxCoeff() <= 0;
    }
    bool meets(const State& start, const State& end) const;
    bool operator==(const DynamicObstacle&) const = default;
};

/// The move's length, with its penalties.
double costOf(const State& from, const State& to, std::span<const DynamicObstacle> obstacles);

/// Numbered states in a uniform grid, for finding those near a place.
class NearestNeighbours {
public:
    NearestNeighbours(const Eigen::AlignedBox2d& bounds, double cellSize);

    Node add(const State& state);
    Node size() const { return static_cast<Node>(states_.size()); }
    const State& operator[](Node node) const { return states_[node]; }

    /// The node that is nearest to a state. There must be one.
    Node nearest(const State& state) const;
    /// Replaces `found` with the nodes within `radius`.
    void near(const State& state, double radius, std::vector<Node>& found) const;
    /// Whether `near` would find at least so many.
    bool hasNear(const State& state, double radius, int count) const;

private:
    /// With a copy of its place.
    struct Member {
        Vec2 at;
        double height = 0;
        Node node = 0;
    };

    /// A row of cells, whose members lie side by side: by cell, and within one by number.
    struct Row {
        std::span<const Member> in(int firstCell, int lastCell) const {
            return {members.data() + starts[firstCell], members.data() + starts[lastCell + 1]};
        }

        std::vector<Member> members;
        std::vector<Node> starts; ///< of each cell, and one past the last
    };

    Eigen::Array2i cellOf(const Vec2& at) const;

    Vec2 origin_;
    double cellSize_;
    Eigen::Array2i cells_;
    std::vector<Row> rows_;
    std::vector<State> states_;
};

} // namespace tiltlab::paths
