// The plane as sampling planners see it: places, the straight moves between them, and what is in the way for
// now.
#pragma once

#include "core/base/random.h"
#include "core/paths/search.h"

#include <Eigen/Geometry>

#include <span>

namespace tiltlab::paths {

using Vec2 = Eigen::Vector2d;

struct Site {
    Vec2 at = Vec2::Zero();
    double height = 0; ///< it tells floors apart, and adds no cost
    Node tag = 0;      ///< the space's own
};

/// All that stands still.
class Space {
public:
    virtual ~Space() = default;

    virtual Eigen::AlignedBox2d bounds() const = 0;
    virtual double area() const = 0;
    /// Evenly over it. It need not be free.
    virtual Site anywhere(RandomStream& random) const = 0;
    /// Where a straight move ends, if nothing stops it.
    virtual std::optional<Site> reach(const Site& from, const Vec2& to) const = 0;

    bool joins(const Site& from, const Site& to) const {
        const std::optional<Site> end = reach(from, to.at);
        return end && end->tag == to.tag;
    }
};

inline constexpr double blocked = std::numeric_limits<double>::infinity();

/// All within `radius` of a line. A move that begins inside it may leave for nothing.
struct Hindrance {
    Vec2 from = Vec2::Zero();
    Vec2 to = Vec2::Zero();
    double radius = 0;
    double toll = blocked; ///< for entering, as a length
    double height = 0;     ///< of the places that it hinders, give or take its radius

    double distanceTo(const Vec2& point) const;
    bool isEntered(const Site& start, const Site& end) const;
    bool operator==(const Hindrance&) const = default;
};

/// The move's length, with its tolls.
double costOf(const Site& from, const Site& to, std::span<const Hindrance> hindrances);

/// Numbered sites in square cells, for finding those near a place.
class SiteGrid {
public:
    SiteGrid(const Eigen::AlignedBox2d& bounds, double cellSize);

    Node add(const Site& site);
    Node size() const { return static_cast<Node>(sites_.size()); }
    const Site& operator[](Node node) const { return sites_[node]; }

    /// There must be one.
    Node nearest(const Site& site) const;
    /// Replaces `found`.
    void near(const Site& site, double radius, std::vector<Node>& found) const;

private:
    Eigen::Array2i cellOf(const Vec2& at) const;

    Vec2 origin_;
    double cellSize_;
    Eigen::Array2i cells_;
    std::vector<std::vector<Node>> members_;
    std::vector<Site> sites_;
};

} // namespace tiltlab::paths
