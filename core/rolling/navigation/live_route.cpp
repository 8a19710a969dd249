#include "core/rolling/navigation/live_route.h"

#include "core/rolling/navigation/drawing.h"
#include "core/rolling/patrol/obstacle_handler.h"

#include <utility>

namespace tiltlab::rolling {
namespace {

using paths::Hindrance;
using paths::Site;

constexpr paths::Sampling usual;
const Parameter iterations{.name = "iterations",
                           .type = ValueType::Integer,
                           .byDefault = 30.0,
                           .min = 1,
                           .max = 100'000,
                           .help = "A sampling planner's budget in each frame"};
const Parameter edgeLength{.name = "edge_length",
                           .byDefault = usual.step,
                           .min = 0.1,
                           .max = 1000,
                           .unit = "m",
                           .help = "The longest step by which a tree or a roadmap grows"};
const Parameter nodeSpacing{.name = "node_spacing",
                            .byDefault = usual.spacing,
                            .min = 0.05,
                            .max = 100,
                            .unit = "m",
                            .help = "RT-RRT* adds a node where none is this near"};
const Parameter nodeNeighbours{.name = "node_neighbours",
                               .type = ValueType::Integer,
                               .byDefault = static_cast<double>(usual.mostNeighbours),
                               .min = 1,
                               .max = 100,
                               .help = "RT-RRT* also adds one that has fewer neighbours than this"};
const Parameter maxNodes{.name = "max_nodes",
                         .type = ValueType::Integer,
                         .byDefault = static_cast<double>(usual.mostNodes),
                         .min = 10,
                         .max = 100'000,
                         .help = "The most nodes in a tree or a roadmap"};
const Parameter lineShare{.name = "line_share",
                          .byDefault = usual.lineShare,
                          .min = 0,
                          .max = 1,
                          .help = "Share of a tree's samples that lie toward the goal"};
const Parameter ellipseShare{.name = "ellipse_share",
                             .byDefault = usual.ellipseShare,
                             .min = 0,
                             .max = 1,
                             .help =
                                 "Share of RT-RRT*'s other samples that lie in the ellipse of shorter paths"};
const Parameter planSteps{.name = "plan_steps",
                          .type = ValueType::Integer,
                          .byDefault = static_cast<double>(usual.planSteps),
                          .min = 0,
                          .max = 10'000,
                          .help = "How far RT-RRT* plans ahead while no path reaches the goal"};
const Parameter replan{.name = "replan",
                       .type = ValueType::Boolean,
                       .byDefault = true,
                       .help = "Whether PRM, RRT and RRT* plan again when their path is blocked"};
const Parameter obstacleRange{.name = "obstacle_range",
                              .byDefault = 12.0,
                              .min = 0,
                              .max = 1000,
                              .unit = "m",
                              .help = "Other balls block a sampling planner within this"};
const Parameter foresight{.name = "foresight",
                          .byDefault = 3.0,
                          .min = 0,
                          .max = 100,
                          .unit = "s",
                          .help = "They block where they will be for this long"};

constexpr int framesBetweenLooks = 3;
constexpr int framesBetweenShapes = 6;

Point groundUnder(const Site& site, double radius) {
    return toPoint(Vec3(site.at.x(), site.at.y(), site.height - radius));
}

} // namespace

Names LiveRoute::plannerNames() {
    const Names all = GlobalSolver::parameters().front().choices;
    return {all.begin() + static_cast<int>(GlobalSolver::Planner::RtRrtStar), all.end()};
}

Parameters LiveRoute::parameters() {
    return {iterations,   edgeLength, nodeSpacing, nodeNeighbours, maxNodes, lineShare,
            ellipseShare, planSteps,  replan,      obstacleRange,  foresight};
}

std::vector<Column> LiveRoute::metricColumns() {
    return {{.name = "path_iterations",
             .help = "A sampling planner's iterations to its first path, as a mean over goals",
             .better = Better::Lower},
            {.name = "path_cost",
             .unit = "m",
             .help = "The length of that path with its tolls, as a mean over goals",
             .better = Better::Lower},
            {.name = "tree_size",
             .type = ValueType::Integer,
             .help = "The most nodes that its tree or roadmap had",
             .better = Better::Lower}};
}

LiveRoute::LiveRoute(const GlobalSolver& solver, std::uint64_t seed)
    : solver_(solver),
      seed_(seed),
      iterations_(iterations.integer(solver.settings())),
      obstacleRange_(obstacleRange.number(solver.settings())),
      foresight_(foresight.number(solver.settings())) {
    const Settings& settings = solver.settings();
    sampling_ = {edgeLength.number(settings),      nodeSpacing.number(settings),
                 nodeNeighbours.integer(settings), static_cast<Node>(maxNodes.integer(settings)),
                 lineShare.number(settings),       ellipseShare.number(settings),
                 planSteps.integer(settings),      replan.boolean(settings)};
}

LiveRoute::Planner& LiveRoute::plannerFor(int island) {
    constexpr std::array makers{paths::makeRtRrtStar, paths::makePrm, paths::makeRrt, paths::makeRrtStar};
    Planner& planner = planners_[island];
    if (!planner.sampler) {
        planner.space = std::make_unique<IslandSpace>(solver_.atlas().terrain(), island);
        paths::Sampling fitted = sampling_; // so that the nodes it may have cover the island
        fitted.spacing = std::max(fitted.spacing, std::sqrt(planner.space->area() / fitted.mostNodes));
        fitted.step = std::max(fitted.step, 2 * fitted.spacing);
        const auto kind = static_cast<std::size_t>(solver_.planner()) -
                          static_cast<std::size_t>(GlobalSolver::Planner::RtRrtStar);
        planner.sampler = makers.at(kind)(*planner.space, fitted, seed_ + island);
    }
    return planner;
}

std::span<const Site> LiveRoute::path() const {
    return planner_ != nullptr ? std::span(planner_->sampler->path().sites) : std::span<const Site>();
}

void LiveRoute::gatherHindrances(const Observation& seen, const Setbacks& setbacks) {
    constexpr double room = 0.6; // m, kept from another ball
    const double radius = solver_.can().radius;
    hindrances_ = tolls_.value_or(std::vector<Hindrance>());
    for (const Obstacles::Thing& thing : seen.obstacles != nullptr && !tolls_
                                             ? std::span(seen.obstacles->things())
                                             : std::span<const Obstacles::Thing>()) {
        if (thing.isThere() && thing.type().size) {
            hindrances_.push_back(hindranceOf(thing, radius));
        }
    }
    for (const Vec3& place : setbacks.stuckAt) {
        hindrances_.push_back({place.head<2>(), place.head<2>(), 2 * radius, 100 * radius, place.z()});
    }
    nearestBall_ = paths::blocked;
    for (const Neighbour* other : seen.crowd.near(seen.position, obstacleRange_, seen.self)) {
        if (other->position != seen.goal && other->name != intruderName) {
            const Vec2 at = other->position.head<2>();
            hindrances_.push_back({at, at + foresight_ * other->velocity.head<2>(),
                                   radius + other->radius + room, paths::blocked, other->position.z()});
            nearestBall_ = std::min(nearestBall_, hindrances_.back().distanceTo(seen.position.head<2>()) -
                                                      radius - other->radius);
        }
    }
}

bool LiveRoute::update(const Observation& seen, const Leg& planned, Node at, const Setbacks& setbacks,
                       bool fresh) {
    planner_ = &plannerFor(solver_.atlas().terrain().islandOf(planned.way.back()));
    if (fresh || seen.frame % framesBetweenLooks == 0) {
        gatherHindrances(seen, setbacks);
    }
    const Site mover = planner_->space->siteOf(at);
    const Site goal = planner_->space->siteOf(planned.way.back());
    planner_->sampler->update(mover, goal, hindrances_, iterations_);
    measure(goal);
    if (seen.recording != nullptr && seen.frame % framesBetweenLooks == 0) {
        draw(*seen.recording);
    }
    if (!fresh && seen.frame - shapedAt_ < (leg_.route.size() > 2 ? framesBetweenShapes : 1)) {
        return false;
    }
    shape(seen, planned, mover);
    return true;
}

/// A goal that only creeps, as a quarry does, counts once.
void LiveRoute::measure(const Site& goal) {
    const paths::Sampler& sampler = *planner_->sampler;
    mostNodes_ = std::max(mostNodes_, sampler.sites().size());
    awaitsPath_ = awaitsPath_ || !measuredGoal_ || (goal.at - *measuredGoal_).norm() > sampling_.step;
    measuredGoal_ = goal.at;
    if (awaitsPath_ && sampler.path().whole) {
        awaitsPath_ = false;
        ++goals_;
        iterationsToPaths_ += static_cast<double>(sampler.iterationsToPath().value_or(0));
        pathCosts_ += sampler.path().cost;
    }
}

std::vector<Value> LiveRoute::metrics() const {
    return {numberOrMissing(iterationsToPaths_ / goals_), numberOrMissing(pathCosts_ / goals_),
            static_cast<double>(mostNodes_)};
}

void LiveRoute::shape(const Observation& seen, const Leg& planned, const Site& mover) {
    const Abilities& can = solver_.can();
    const Terrain& terrain = solver_.atlas().terrain();
    const std::span<const Site> sites = path();
    const double horizon = 10 + seen.velocity.squaredNorm() / std::max(can.groundPull(), 0.1);
    // The path begins near the ball, and as often behind it as ahead.
    std::size_t next = sites.size() > 1 && planner_->space->joins(mover, sites[1]) ? 1 : 0;
    std::vector<Node> way{mover.tag};
    for (double length = 0; next < sites.size() && length < horizon; ++next) {
        length += (sites[next].at - terrain.position(way.back()).head<2>()).norm();
        way.push_back(sites[next].tag);
    }
    bool complete = next == sites.size() && planner_->sampler->path().whole;

    const double freedom =
        (nearestBall_ < paths::blocked ? 1 : 3) * can.radius; // easing knows of no other balls
    leg_ = {.way = way, .route = shapeRoute(terrain, way, solver_.room(), freedom)};
    // It stops short of a box, which is then for the agent to deal with.
    const auto isInBox = [&](const RoutePoint& point) {
        return seen.obstacles != nullptr && point.along > can.radius &&
               std::ranges::any_of(seen.obstacles->things(), [&](const Obstacles::Thing& thing) {
                   return thing.type().size && thing.lowered < 1 &&
                          (thing.nearestTo(point.position) - point.position).norm() < can.radius;
               });
    };
    if (const auto box = std::ranges::find_if(leg_.route, isInBox); box != leg_.route.end()) {
        leg_.route.erase(std::max(box - 2, leg_.route.begin() + 1), leg_.route.end());
        complete = false;
        next = 0;
    }
    leg_.exit = complete ? planned.exit : decltype(Leg::exit)();
    solver_.pace(leg_, 1.5 + std::sqrt(0.7 * can.groundPull() * std::max(nearestBall_, 0.0)));
    shapedAt_ = seen.frame;
    if (seen.recording != nullptr) {
        drawPath(*seen.recording, leg_, sites.subspan(std::max<std::size_t>(next, 1) - 1));
    }
}

/// Only the links that have changed are drawn anew.
void LiveRoute::draw(Recording& recording) {
    constexpr std::array layers{
        LayerStyle{"Tree", "The planner's tree or roadmap", 0, true},
        LayerStyle{"Blocked nodes", "Those that can only be reached through a moving obstacle", 3, true}};
    const paths::Sampler& sampler = *planner_->sampler;
    const auto layerOf = [&](const paths::Link& link) { return layers.at(link.isBlocked ? 1 : 0); };
    if (const std::pair<const Planner*, int> start(planner_, sampler.freshStarts());
        std::exchange(drawnStart_, start) != start) {
        std::ranges::for_each(layers, [&](const LayerStyle& layer) { recording.wipe(layer); });
        drawn_.clear();
    }
    for (std::size_t i = 0; const paths::Link& link : sampler.links()) {
        if (i == drawn_.size()) {
            drawn_.emplace_back();
        }
        auto& [shown, number] = drawn_[i++];
        if (shown == link) {
            continue;
        }
        if (shown.to != noNode) {
            recording.erase(layerOf(shown), number);
        }
        shown = link;
        const double radius = solver_.can().radius;
        number = recording.keep(layerOf(link), link.isBlocked ? Figure::Ring : Figure::Line,
                                groundUnder(sampler.sites()[link.to], radius),
                                groundUnder(sampler.sites()[link.from], radius));
    }
}

} // namespace tiltlab::rolling
