#include "core/rolling/patrol/rounds.h"

#include "core/rolling/cast.h"
#include "core/rolling/navigation/atlas.h"
#include "core/rolling/parameters.h"

namespace tiltlab::rolling {
namespace {

const Parameter patrolRange{.name = "patrol_range",
                            .byDefault = 0.0,
                            .min = 0,
                            .max = 10'000,
                            .unit = "m",
                            .help = "Radius of the stage's ranges to guard; 0 leaves them as they are"};

constexpr double armsLength = 0.5; // m between two balls, at which one is caught

} // namespace

Parameters Rounds::parameters() {
    return {patrolRange};
}

std::vector<Column> Rounds::metricColumns() {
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
             .headline = true},
            {.name = "time_to_catch",
             .unit = "s",
             .help = "From an intruder's arrival, as a mean over those caught",
             .better = Better::Lower}};
}

Rounds::Rounds(const Course& course, const RunSpec& spec, const Cast& cast, Recording* recording)
    : recording_(recording),
      stepSeconds_(parameter::stepSeconds.number(spec.settings)),
      random_(spec.seed, "intruders' aims") {
    layPosts(course, spec.settings);
    RandomStream schedule(spec.seed, "intruders' arrivals");
    for (const Intrusion& intrusion : course.layout.intrusions) {
        double seconds = intrusion.first;
        for (std::size_t i = 0; i < course.layout.otherBalls[intrusion.group].starts.size(); ++i) {
            const double late = intrusion.every * schedule.uniform(0, 0.5);
            intruders_.push_back({cast.firstOf(intrusion.group) + i,
                                  static_cast<int>(std::min((seconds + late) / stepSeconds_, 1e9)),
                                  toVector(course.layout.start)});
            seconds += intrusion.every;
        }
    }
    if (recording_ != nullptr) {
        drawRanges(course.layout, patrolRange.number(spec.settings), *recording_);
    }
}

/// A range gets a post at its middle and eight round it, each moved to the nearest ground that the guard
/// starts on.
void Rounds::layPosts(const Course& course, const Settings& settings) {
    std::ranges::transform(course.layout.posts, std::back_inserter(posts_),
                           [](const Zone& zone) { return Post{zone}; });
    for (const Zone& range : course.layout.ranges) {
        const Abilities can(settings);
        const std::shared_ptr<const Atlas> atlas = Atlas::of(course, can, 0);
        const Terrain& terrain = atlas->terrain();
        const int island = terrain.islandOf(terrain.nearest(toVector(course.layout.start), 10 * can.radius));
        const double radius = patrolRange.number(settings) > 0 ? patrolRange.number(settings) : range.radius;
        const double reach = std::min(0.4 * radius + can.radius, 50 * can.radius);
        std::vector<Vec2> headings = compass(1);
        headings.emplace_back(Vec2::Zero());
        for (const Vec2& heading : headings) {
            const Vec3 place = toVector(range.position) + 0.8 * radius * level(heading);
            if (const Node node = terrain.nearest(place, reach, island); node != noNode) {
                posts_.push_back(
                    {{toPoint(terrain.position(terrain.inland(node, 2 * can.radius))), 2.5 * can.radius}});
            }
        }
    }
    if (posts_.empty() && !course.layout.ranges.empty()) {
        posts_.push_back(
            {{course.layout.ranges.front().position}}); // an agent then says that it cannot get there
    }
}

void Rounds::advance(Cast& cast) {
    frame_ = cast.frame();
    visitPosts(cast);
    moveIntruders(cast);
}

void Rounds::visitPosts(const Cast& cast) {
    constexpr LayerStyle layer{"Posts", "Each post's idleness, which is full at a minute", 5, true};
    const Vec3& guard = cast.arena().ball().position;
    for (Post& post : posts_) {
        post.visited = post.zone.holds(guard, 0) ? frame_ : post.visited;
        const int idle = frame_ - std::max(post.visited, 0);
        idleFrames_ += idle;
        worstIdleness_ = std::max(worstIdleness_, idle);
        if (recording_ != nullptr && frame_ % 30 == 0) {
            if (&post == posts_.data()) {
                recording_->wipe(layer);
            }
            recording_->keep(layer, Figure::Bar, post.zone.position, {}, idle * stepSeconds_ / 60);
        }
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

void Rounds::moveIntruders(Cast& cast) {
    for (Intruder& intruder : intruders_) {
        const bool arrives = intruder.arrival == frame_;
        if (arrives) {
            cast.summon(intruder.ball);
            ++arrived_;
            cast.note("An intruder arrives");
        }
        if (!cast.isPresent(intruder.ball)) {
            continue;
        }
        if (cast.gapTo(intruder.ball) <= armsLength) {
            cast.dismiss(intruder.ball);
            ++caught_;
            framesToCatch_ += frame_ - intruder.arrival;
            cast.note("Catches an intruder");
        } else if (arrives || (cast.arena().ball(intruder.ball).position - intruder.aim).norm() < 1) {
            intruder.aim =
                posts_.empty() ? intruder.aim : toVector(posts_[random_.below(posts_.size())].zone.position);
            cast.aim(intruder.ball, intruder.aim);
        }
    }
}

bool Rounds::allVisited() const {
    return !posts_.empty() && std::ranges::all_of(posts_, [](const Post& post) { return post.visited >= 0; });
}

std::vector<Value> Rounds::metrics() const {
    const double samples = static_cast<double>(posts_.size()) * (frame_ + 1);
    return {numberOrMissing(idleFrames_ / samples * stepSeconds_),
            posts_.empty() ? Value() : Value(worstIdleness_ * stepSeconds_), static_cast<double>(arrived_),
            static_cast<double>(caught_), numberOrMissing(framesToCatch_ / caught_ * stepSeconds_)};
}

void drawRanges(const StageLayout& layout, double radius, Recording& recording) {
    constexpr LayerStyle layer{"Range", "What is to be guarded", 5, true};
    for (const Zone& range : layout.ranges) {
        recording.keep(layer, Figure::Circle, range.position,
                       beside(toVector(range.position), {radius > 0 ? radius : range.radius, 0}));
    }
}

} // namespace tiltlab::rolling
