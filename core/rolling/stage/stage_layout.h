// A stage of the rolling world, whatever file it came from.
#pragma once

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/base/value.h"
#include "core/rolling/geometry/vectors.h"
#include "core/rolling/stage/smart_map.h"

#include <Eigen/Geometry>

namespace tiltlab {
struct AgentFile;
struct Recording;
} // namespace tiltlab

namespace tiltlab::rolling {

inline constexpr std::size_t maxOtherBalls = 2'000;
inline constexpr std::size_t maxObstacles = 200;
/// What other balls' agents call the ball whose run it is.
inline constexpr const char* ownBallName = "player";
inline constexpr const char* intruderName = "intruder";

/// Throws when a stage has too many of a kind of part. `kind` is a plural, for the message.
void refuseTooManyParts(std::size_t count, std::string_view kind);

/// A place that the ball can enter: a sphere, or with a height an upright cylinder.
struct Zone {
    Point position; ///< its centre, or the middle of its foot if it is `standing`
    double radius = 1;
    std::optional<double> height;
    bool standing = false; ///< as in Neverball, where the ball must also be within the radius as a whole

    /// `margin` is the ball's radius to ask whether it has entered, and minus that whether it has yet to
    /// leave.
    bool holds(const Vec3& centre, double margin) const;
};

/// A keyframe of a moving body's path, which stage files call a stop. Paths are rings, or end in a point that
/// is its own next.
struct PathKeyframe {
    Vec3 position = Vec3::Zero();
    Eigen::Quaterniond rotation = Eigen::Quaterniond::Identity();
    double seconds = 1; ///< to the next keyframe
    int next = 0;
    bool enabled = true; ///< a body waits here while this is false
    bool smooth = false; ///< it sets off and arrives gently
};

struct Body {
    std::string name;
    // In the stage's coordinates if it stands still, and else about the point that follows its paths.
    std::shared_ptr<const Mesh> visible;
    std::shared_ptr<const Colours> colours;
    std::shared_ptr<const Mesh> solid;

    std::optional<double> friction;
    std::optional<double> restitution;
    int slide = -1; ///< the keyframe from which the body starts to move, if it does
    int turn = -1;  ///< the keyframe from which the body starts to turn, if it does
    std::shared_ptr<const Appearance> appearance; ///< of what is visible; may be null

    bool moves() const { return slide >= 0 || turn >= 0; }
};

struct Switch {
    Zone zone;
    std::vector<int> keyframes; ///< it enables or disables all that can be reached from these
    double seconds = 0;         ///< after which it springs back; 0 for never
    bool on = false;
    bool hidden = false;
};

/// A teleporter with its exit, or a jump pad with the velocity that it gives.
struct Launcher {
    Zone zone;
    Vec3 target = Vec3::Zero();
};

struct Coin {
    static constexpr double radius = 0.15;

    Point position;
    std::int64_t value = 1;
};

/// One of Neverball's items that grow or shrink the ball, under that game's rules.
struct SizeItem {
    Point position;
    int growth = 1; ///< or -1
};

/// Balls beside the run's own that are alike but for their starts.
struct OtherBalls {
    std::string name;
    std::vector<Point> starts;
    double radius = 0;
    std::string agent;
    std::string fileName;
    Settings settings;
    bool isGoal = false; ///< the run's ball wins by touching one
    SourceLocation place;
    std::shared_ptr<const AgentFile> file; ///< see enlistOtherBalls
    Colour colour = 0xFF5B7DB1;
    bool waits = false;    ///< off the stage, until a task calls for it
    bool isAvoided = true; ///< by other balls' planners
};

/// The balls of a group arrive one by one.
struct Intrusion {
    std::size_t group = 0; ///< of the other balls
    double first = 0;      ///< seconds
    double every = 0;
};

struct Obstacle {
    ObstacleType type;
    Eigen::Isometry3d pose = Eigen::Isometry3d::Identity(); ///< of its centre
    Body body;                                              ///< of a box
    std::size_t group = 0;                                  ///< of a creature, among the other balls

    /// The point of a box that is nearest to a place.
    Vec3 nearestTo(const Vec3& place) const;
    /// The level normal of the side of a box that faces a place.
    Vec3 sideFacing(const Vec3& place) const;
};

/// A node of the navigation graph that a stage's author places.
struct Waypoint {
    struct Edge {
        std::size_t to = 0;
        Names classes; ///< of the balls that may take it; none means all
    };

    std::string name;
    Point position;
    std::vector<Edge> edges; ///< that lead away from it
};

struct StageLayout {
    std::string name;
    Point start; ///< the ball's centre
    SourceLocation startPlace;
    double fallOutZ = -20;
    std::vector<Zone> goals;
    std::vector<Body> bodies;
    std::vector<PathKeyframe> keyframes;
    std::vector<Switch> switches;
    std::vector<Launcher> teleporters;
    std::vector<Launcher> jumpPads;
    std::vector<Coin> coins;
    std::vector<SizeItem> sizeItems;
    std::vector<OtherBalls> otherBalls;
    std::vector<Waypoint> waypoints;
    std::vector<Zone> posts;
    std::vector<Zone> ranges;
    std::vector<Intrusion> intrusions;
    std::vector<Obstacle> obstacles;
    std::int64_t requiredCoins = 0;  ///< their value, with require_coins
    std::optional<double> timeLimit; ///< a level's, in seconds
    Settings defaults;               ///< the stage's [set]
    Names warnings;
    int simulationVersion = newestSimulation;
    bool designed = false; ///< a published level, whose oddities are meant

    /// A place to reach, a ball to catch, or something to guard.
    bool hasGoal() const;
    bool isPatrol() const { return !posts.empty() || !ranges.empty() || !intrusions.empty(); }
    /// The radius of another ball with these settings of its own. Throws on one that is out of range.
    double radiusOfBall(const Settings& own) const;
    /// A body's pose at the start.
    Eigen::Isometry3d firstPose(const Body& body) const;
    /// The `visible` or the `solid` triangles of all bodies, where they are at the start.
    Mesh triangles(std::shared_ptr<const Mesh> Body::* which, bool withMoving = true) const;
};

void append(Mesh& all, const Mesh& mesh, const Eigen::Isometry3d& pose);

/// How a body looks, in its own coordinates. One with nothing visible shows what is solid of it.
Shape shapeOf(const Body& body);

Shape shapeOf(const OtherBalls& group, Point position);

/// Draws the graph of waypoints, as a layer that stays. An edge that is one-way is an arrow.
void drawWaypoints(const StageLayout& layout, Recording& recording);

/// The coins are its pickups, in their order. Moving bodies are where they start, or are left out.
Scene sceneOf(const StageLayout& layout, bool withMoving);

} // namespace tiltlab::rolling
