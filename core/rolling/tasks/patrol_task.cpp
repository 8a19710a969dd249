#include "core/rolling/tasks/patrol_task.h"

#include "core/rolling/navigation/nav_data.h"
#include "core/rolling/simulation/simulation.h"

namespace tiltlab::rolling {
namespace {

const Parameter patrolRange{.name = "patrol_range",
                            .byDefault = 0.0,
                            .min = 0,
                            .max = 10'000,
                            .unit = "m",
                            .help = "Radius of the stage's ranges to guard; 0 leaves them as they are"};

constexpr double armsLength = 0.5; // m between two balls, at which one is caught

constexpr const char* patrolled = "patrolled";

std::vector<Column> patrolMetrics() {
    return {{.name = "idleness",
             .unit = "s",
             .help = "Time since a post's last visit, as a mean over posts and frames",
             .better = Better::Lower,
             .onlyOnSuccess = true,
             .headline = true},
            {.name = "worst_idleness",
             .unit = "s",
             .help = "The longest that a post was left alone",
             .better = Better::Lower,
             .onlyOnSuccess = true},
            {.name = "intruders", .type = ValueType::Integer, .help = "Intruders that arrived"},
            {.name = "caught",
             .type = ValueType::Integer,
             .help = "Intruders that were caught",
             .better = Better::Higher,
             .headline = true,
             .title = "Intruders caught"},
            {.name = "time_to_catch",
             .unit = "s",
             .help = "From an intruder's arrival, as a mean over those caught",
             .better = Better::Lower}};
}

void declarePatrol(ResultColumns& reported) {
    std::ranges::copy(patrolMetrics(), std::back_inserter(reported.metrics));
    reported.outcomes.insert(reported.outcomes.begin() + 1, {patrolled, true});
    reported.ranking = {"completed", "caught", "idleness"};
    for (Column& metric : reported.metrics) { // a patrol has no end to get to
        metric.headline = metric.headline && contains(reported.ranking, metric.name);
    }
}

} // namespace

TaskKind PatrolTask::kind() {
    return {.isOn = [](const StageLayout& layout) { return layout.isPatrol(); },
            .parameters =
                [](const StageLayout& layout) { return layout.ranges.empty() ? Parameters() : parameters(); },
            .declare = declarePatrol,
            .make = [](Simulation& simulation, const RunSpec& spec) -> Polymorphic<Task> {
                return std::make_unique<PatrolTask>(simulation, spec);
            }};
}

Parameters PatrolTask::parameters() {
    return grouped("Patrol", {patrolRange});
}

PatrolTask::PatrolTask(const Simulation& simulation, const RunSpec& spec)
    : stepSeconds_(simulation.scene().params().stepSeconds),
      range_(patrolRange.number(spec.settings)),
      random_(spec.seed, "intruders' aims") {
    const StageAssets& assets = simulation.assets();
    layPosts(assets, simulation.scene().params());
    RandomStream schedule(spec.seed, "intruders' arrivals");
    for (const Intrusion& intrusion : assets.layout.intrusions) {
        double seconds = intrusion.first;
        for (std::size_t i = 0; i < assets.layout.otherBalls[intrusion.group].starts.size(); ++i) {
            const double late = intrusion.every * schedule.uniform(0, 0.5);
            intruders_.push_back({firstBallOf(assets.layout, intrusion.group) + i,
                                  static_cast<int>(std::min((seconds + late) / stepSeconds_, 1e9)),
                                  toVector(assets.layout.start)});
            seconds += intrusion.every;
        }
    }
}

/// A range gets a post at its middle and eight round it, each moved to the nearest ground that the guard
/// starts on.
void PatrolTask::layPosts(const StageAssets& assets, const BallParams& params) {
    std::ranges::transform(assets.layout.posts, std::back_inserter(posts_),
                           [](const Zone& zone) { return Post{zone}; });
    for (const Zone& range : assets.layout.ranges) {

        const std::shared_ptr<const NavData> navData = NavData::of(assets, params, 0);
        const WalkableGrid& grid = navData->grid();
        const int island = grid.islandOf(grid.nearest(toVector(assets.layout.start), 10 * params.radius));
        const double radius = range_ > 0 ? range_ : range.radius;
        const double reach = std::min(0.4 * radius + params.radius, 50 * params.radius);
        std::vector<Vec2> headings = compass(1);
        headings.emplace_back(Vec2::Zero());
        for (const Vec2& heading : headings) {
            const Vec3 place = toVector(range.position) + 0.8 * radius * level(heading);
            if (const Node node = grid.nearest(place, reach, island); node != noNode) {
                posts_.push_back(
                    {{toPoint(grid.position(grid.inland(node, 2 * params.radius))), 2.5 * params.radius}});
            }
        }
    }
    if (posts_.empty() && !assets.layout.ranges.empty()) {
        posts_.push_back(
            {{assets.layout.ranges.front().position}}); // an agent then says that it cannot get there
    }
}

void PatrolTask::advance(Simulation& simulation) {
    frame_ = simulation.frame();
    visitPosts(simulation.scene().ball().position);
    moveIntruders(simulation);
}

void PatrolTask::visitPosts(const Vec3& guard) {
    for (Post& post : posts_) {
        post.visited = post.zone.holds(guard, 0) ? frame_ : post.visited;
        const int idle = idleFramesOf(post);
        idleFrames_ += idle;
        worstIdleness_ = std::max(worstIdleness_, idle);
    }
    if (!posts_.empty() && (frame_ == 0 || posts_[due_].visited == frame_)) {
        constexpr double setOff = 4; // m; what turning to any post costs
        const auto urgency = [&](const Post& post) {
            const double idle = post.visited < 0 ? 1e9 : frame_ - post.visited;
            return idle / ((toVector(post.zone.position) - guard).norm() + setOff);
        };
        due_ = std::ranges::max_element(posts_, {}, urgency) - posts_.begin();
    }
}

void PatrolTask::moveIntruders(Simulation& simulation) {
    for (Intruder& intruder : intruders_) {
        const bool arrives = intruder.arrival == frame_;
        if (arrives) {
            simulation.summon(intruder.ball);
            ++arrived_;
            simulation.report("An intruder arrives");
        }
        if (!simulation.scene().isPresent(intruder.ball)) {
            continue;
        }
        if (simulation.gapTo(intruder.ball) <= armsLength) {
            simulation.dismiss(intruder.ball);
            ++caught_;
            framesToCatch_ += frame_ - intruder.arrival;
            simulation.report("Catches an intruder");
        } else if (arrives || (simulation.scene().ball(intruder.ball).position - intruder.aim).norm() < 1) {
            intruder.aim =
                posts_.empty() ? intruder.aim : toVector(posts_[random_.below(posts_.size())].zone.position);
            simulation.aim(intruder.ball, intruder.aim);
        }
    }
}

std::optional<Vec3> PatrolTask::goal() const {
    return posts_.empty() ? std::nullopt : std::optional(toVector(posts_[due_].zone.position));
}

std::optional<Ending> PatrolTask::endingAtTimeLimit() const {
    const bool allVisited =
        !posts_.empty() && std::ranges::all_of(posts_, [](const Post& post) { return post.visited >= 0; });
    return allVisited ? std::optional(Ending{patrolled, "Ends its patrol", true}) : std::nullopt;
}

void PatrolTask::measure(Metrics& metrics) const {
    const double samples = static_cast<double>(posts_.size()) * (frame_ + 1);
    metrics["idleness"] = numberOrMissing(idleFrames_ / samples * stepSeconds_);
    metrics["worst_idleness"] = posts_.empty() ? Value() : Value(worstIdleness_ * stepSeconds_);
    metrics["intruders"] = static_cast<double>(arrived_);
    metrics["caught"] = static_cast<double>(caught_);
    metrics["time_to_catch"] = numberOrMissing(framesToCatch_ / caught_ * stepSeconds_);
}

void PatrolTask::draw(const Simulation& simulation, Recording& recording) const {
    constexpr LayerStyle layer{"Posts", "Each post's idleness, which is full at a minute", 5, true};
    constexpr int framesBetweenDrawings = 30;
    if (frame_ == 0) {
        drawRanges(simulation.assets().layout, range_, recording);
    }
    if (frame_ % framesBetweenDrawings == 0) {
        recording.wipe(layer);
        for (const Post& post : posts_) {
            recording.keep(layer, Primitive::Bar, post.zone.position, {},
                           idleFramesOf(post) * stepSeconds_ / 60);
        }
    }
}

void drawRanges(const StageLayout& layout, double radius, Recording& recording) {
    constexpr LayerStyle layer{"Range", "What is to be guarded", 5, true};
    for (const Zone& range : layout.ranges) {
        recording.keep(layer, Primitive::Circle, range.position,
                       beside(toVector(range.position), {radius > 0 ? radius : range.radius, 0}));
    }
}

} // namespace tiltlab::rolling
