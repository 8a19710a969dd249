// Predictive sampling: noisy copies of a plan of a few knots are rolled out, and the cheapest becomes the
// plan. The navigator gives the route, and takes over for leaps and platforms. docs/solver.md describes it.
#include "core/base/random.h"
#include "core/rolling/navigation/local_controller.h"
#include "core/rolling/search/rehearsal.h"
#include "core/rolling/search/search_agents.h"

#include <utility>

namespace tiltlab::rolling {
namespace {

const Parameter horizon{.name = "horizon",
                        .byDefault = 0.9,
                        .min = 0.05,
                        .max = 10,
                        .unit = "s",
                        .help = "How far ahead each candidate is rolled out"};
const Parameter knots{.name = "knots",
                      .type = ValueType::Integer,
                      .byDefault = 4.0,
                      .min = 2,
                      .max = 50,
                      .help = "Sticks in a plan, evenly over the horizon, with straight lines between"};
const Parameter samples{.name = "samples",
                        .type = ValueType::Integer,
                        .byDefault = 24.0,
                        .min = 2,
                        .max = 1000,
                        .help = "Candidates in each round, with the plan; fewer among more than 8 balls"};
const Parameter noise{.name = "sample_noise",
                      .byDefault = 0.35,
                      .min = 0,
                      .max = 10,
                      .help = "Standard deviation of the noise on each axis of a candidate's knots"};
const Parameter period{.name = "round_frames",
                       .type = ValueType::Integer,
                       .byDefault = 4.0,
                       .min = 1,
                       .max = 1000,
                       .help = "Frames from one round of sampling to the next",
                       .title = "Frames between rounds"};
const Parameter edgeCost{
    .name = "edge_cost",
    .byDefault = 12.0,
    .min = 0,
    .max = 1e6,
    .help = "Metres of route that a second on the very edge costs; it is nothing from two radii inland"};
const Parameter speedCost{
    .name = "speed_cost",
    .byDefault = 3.0,
    .min = 0,
    .max = 1e6,
    .help = "Metres that each m/s costs by which a candidate ends too fast for what lies ahead"};
const Parameter asideCost{.name = "aside_cost",
                          .byDefault = 1.0,
                          .min = 0,
                          .max = 1e6,
                          .help = "Metres that each metre costs by which a candidate ends beside the route"};
const Parameter effortCost{.name = "effort_cost",
                           .byDefault = 0.0,
                           .min = 0,
                           .max = 1e6,
                           .help = "Metres that a second at full stick costs"};

constexpr LayerStyle candidatesLayer{
    "Candidates", "The ways that were rolled out in the last round; the cheapest is bold", 4, true};

class Lookahead : public Agent {
public:
    explicit Lookahead(const AgentContext& context)
        : settings_(context.sharedSettings),
          params_(*settings_),
          navigator_(context.assets, settings_, context.seed),
          random_(context.seed, "lookahead"),
          frames_(std::max(1, static_cast<int>(horizon.number(*settings_) / params_.stepSeconds))),
          period_(period.integer(*settings_)) {}

    Control control(const Observation& obs) override {
        Control control = navigator_.control(obs);
        if (!navigator_.isRollingFreely()) {
            if (!std::exchange(plan_, {}).empty() && obs.recording != nullptr) {
                obs.recording->wipe(candidatesLayer);
            }
            return control;
        }
        if (plan_.empty()) {
            plan_.assign(knots.integer(*settings_), control.stick);
            age_ = period_;
        }
        if (age_ >= period_) {
            improve(obs, control.stick);
            age_ = 0;
        }
        return {stickAt(plan_, age_++)};
    }

    void measure(Metrics& metrics) const override {
        navigator_.measure(metrics);
        metrics[simulatedFramesMetric().name] = static_cast<double>(framesSimulated_);
    }

private:
    using Plan = std::vector<Vec2>;

    struct Rollout {
        double cost = 0;
        std::vector<Point> way; ///< only in replay
    };

    Vec2 stickAt(const Plan& plan, double frame) const {
        const auto last = static_cast<double>(plan.size() - 1);
        const double place = std::min(frame / frames_, 1.0) * last;
        const auto knot = static_cast<std::size_t>(std::min(place, last - 1));
        return plan[knot] + (place - static_cast<double>(knot)) * (plan[knot + 1] - plan[knot]);
    }

    /// The distance that is left along the route, and what it costs to be beside it or too fast for it.
    double lastCost(const BallState& ball, const RoutePoint& point) const {
        constexpr double moment = 0.3; // s, for which the ball's velocity is taken to last
        constexpr double daring = 1.1; // the route's speeds leave some of the tilt unused
        const Vec2 offset = (ball.position - point.position).head<2>();
        const Vec2 velocity = ball.velocity.head<2>();
        const double forward = velocity.dot(point.heading);
        const double allowed = daring * point.speed;
        const double left = navigator_.route().back().along - point.along - offset.dot(point.heading);
        return std::abs(left) - moment * std::min(forward, allowed) +
               speedCost.number(*settings_) * std::max(velocity.norm() - allowed, 0.0) +
               asideCost.number(*settings_) * std::abs(cross(point.heading, offset + moment * velocity));
    }

    Rollout rollOut(Rehearsal& rehearsal, const Plan& plan, bool keepsWay) const {
        constexpr double decisive = 1000; // m, for the goal or a fall
        constexpr int framesBetweenLooks = 3;
        const Route& route = navigator_.route();
        const WalkableGrid& grid = navigator_.context().navData().grid();
        const double perEdge = edgeCost.number(*settings_) * params_.stepSeconds * framesBetweenLooks;
        const double perEffort = effortCost.number(*settings_) * params_.stepSeconds;
        const BallState& ball = rehearsal.ball();
        std::size_t point = navigator_.routePoint();
        Rollout rollout;
        int frame = 0;
        for (; frame < frames_ && !rehearsal.hasEnded(); ++frame) {
            const Vec2 stick = stickAt(plan, frame);
            rehearsal.step({stick});
            rollout.cost += perEffort * stick.squaredNorm();
            if (frame % framesBetweenLooks != 0 && frame + 1 < frames_) {
                continue;
            }
            const auto away = [&](std::size_t index) {
                return (route[index].position - ball.position).squaredNorm();
            };
            while (point + 1 < route.size() && away(point + 1) < away(point)) {
                ++point;
            }
            const Node node = grid.walk(route[point].node, ball.position.head<2>());
            const double off = (grid.position(node) - ball.position).norm() / params_.radius;
            const double closeness =
                std::max(1 - grid[node].edgeClearance / (2 * params_.radius), 0.0) + std::max(off - 1, 0.0);
            rollout.cost += perEdge * closeness * closeness;
            if (keepsWay) {
                rollout.way.push_back(toPoint(ball.position));
            }
        }
        if (rehearsal.hasWon()) {
            rollout.cost += frame * params_.stepSeconds * ball.velocity.norm() / 10 + frame - decisive +
                            (ball.position - *rehearsal.simulation().goalOf(player)).norm();
        } else {
            rollout.cost +=
                lastCost(ball, route[point]) +
                (ball.position.z() <= rehearsal.simulation().assets().layout.fallOutZ ? decisive : 0);
        }
        return rollout;
    }

    /// Each candidate simulates every ball, so a large crowd would take longer than real time.
    int samplesAmong(const Crowd& crowd) const {
        constexpr int fewBalls = 8;
        const int balls = std::max(fewBalls, static_cast<int>(crowd.all().size()));
        return std::max(2, samples.integer(*settings_) * fewBalls / balls);
    }

    /// The first candidate is the plan, moved on to now, and the second the navigator's stick, held.
    void improve(const Observation& obs, const Vec2& advised) {
        Rehearsal& rehearsal = *obs.rehearsal;
        rehearsal.begin();
        const Rehearsal::Moment now = rehearsal.save();
        const std::int64_t before = rehearsal.framesSimulated();
        Plan usual;
        for (std::size_t knot = 0; knot < plan_.size(); ++knot) {
            usual.push_back(stickAt(plan_, age_ + static_cast<double>(knot * frames_) /
                                                      static_cast<double>(plan_.size() - 1)));
        }
        std::vector<Rollout> rollouts;
        std::size_t best = 0;
        for (int sample = 0; sample < samplesAmong(obs.crowd); ++sample) {
            Plan candidate = sample == 1 ? Plan(usual.size(), advised) : usual;
            for (Vec2& stick : std::span(candidate).first(sample < 2 ? 0 : candidate.size())) {
                stick.x() += noise.number(*settings_) * random_.normal();
                stick.y() += noise.number(*settings_) * random_.normal();
                stick = params_.withinReach(stick);
            }
            rehearsal.restore(now);
            rollouts.push_back(rollOut(rehearsal, candidate, obs.recording != nullptr));
            if (sample == 0 || rollouts.back().cost < rollouts[best].cost) {
                best = rollouts.size() - 1;
                plan_ = std::move(candidate);
            }
        }
        framesSimulated_ += rehearsal.framesSimulated() - before;
        if (obs.recording != nullptr) {
            draw(obs, rollouts, best);
        }
    }

    static void draw(const Observation& obs, const std::vector<Rollout>& rollouts, std::size_t best) {
        obs.recording->wipe(candidatesLayer);
        for (const Rollout& rollout : rollouts) {
            Point from = toPoint(obs.position);
            for (std::size_t index = (rollout.way.size() + 1) % 2; index < rollout.way.size(); index += 2) {
                obs.recording->keep(candidatesLayer,
                                    &rollout == &rollouts[best] ? Primitive::Path : Primitive::Line, from,
                                    rollout.way[index]);
                from = rollout.way[index];
            }
        }
    }

    std::shared_ptr<const Settings> settings_;
    BallParams params_;
    LocalController navigator_;
    RandomStream random_;
    int frames_; ///< of the horizon
    int period_;
    Plan plan_;   ///< empty while the navigator steers
    int age_ = 0; ///< frames since the plan's first knot
    std::int64_t framesSimulated_ = 0;
};

} // namespace

AgentKind lookaheadAgent() {
    Parameters parameters = grouped("Sampling", {horizon, knots, samples, noise, period});
    addNew(parameters, grouped("Costs", {edgeCost, speedCost, asideCost, effortCost}));
    addNew(parameters, LocalController::parameters());
    std::vector<Column> metrics = LocalController::metricColumns();
    metrics.push_back(simulatedFramesMetric());
    return {.info = {"lookahead",
                     "Rolls noisy candidates out along the navigator's route, and takes the cheapest",
                     parameters},
            .make = [](const AgentContext& context) { return std::make_unique<Lookahead>(context); },
            .metrics = metrics,
            .abortOutcomes = {outcome::unreachable},
            .rehearses = true};
}

} // namespace tiltlab::rolling
