#include "core/rolling/search/racer.h"

#include "core/rolling/search/moves.h"

#include <map>

namespace tiltlab::rolling {
namespace {

constexpr double stretchSeconds = 0.2;
constexpr double trySeconds = 0.7; // on average

class Race {
public:
    Race(SearchTree& tree, const Inputs& way, const RaceLimits& limits, RandomStream& random)
        : tree_(tree),
          now_(tree.now()),
          params_(now_.simulation().scene().params()),
          limits_(limits),
          random_(random),
          stretch_(framesOf(stretchSeconds)) {
        tree_.goTo({});

        for (const Input input : way) {
            if (guide_.size() % stretch_ == 0) {
                ownArrivals_.push_back({tree_.keep(), now_.frame()});
            }
            guide_.push_back(Sample::of(now_, input));
            tree_.step(input);
        }
        best_ = {tree_.keep(), now_.frame()};
        arrivals_.resize(ownArrivals_.size());
    }

    SearchTree::State run() {
        const std::int64_t each = limits_.frames / std::ssize(arrivals_);
        std::int64_t due = now_.framesSimulated();
        for (std::size_t stretch = 0; stretch < arrivals_.size(); ++stretch) {
            for (due = std::min(due + each, limits_.until); now_.framesSimulated() < due;) {
                const Arrival from = choose(stretch);
                tree_.goTo(from.state);
                if (now_.framesSimulated() < limits_.until) {
                    tryFrom(static_cast<int>(stretch) * stretch_);
                }
            }
            arrivals_[stretch].clear();
        }
        return best_.state;
    }

private:
    struct Arrival {
        SearchTree::State state;
        int frame = 0;
        double mismatch = 0; ///< with the guide, in metres
        int chosen = 0;
    };

    /// How one try differs from the guide.
    struct Style {
        double haste = 0; ///< m/s more than the guide's; with none, it keeps to the guide's frames too
        double lead = 0;  ///< seconds along the guide, at which it aims
        double wait = 0;  ///< seconds before it sets off
        Vec2 bias = Vec2::Zero(); ///< on the stick
    };

    int framesOf(double seconds) const {
        return std::max(1, static_cast<int>(seconds / params_.stepSeconds));
    }
    const Sample& at(int index) const { return guide_[std::min<std::size_t>(index, guide_.size() - 1)]; }
    bool hasDone(const Sample& sample) const {
        return sample.setup == now_.setup() && sample.coins <= now_.coins();
    }

    /// The earliest may be too fast for what comes, so caution is drawn anew each time.
    Arrival choose(std::size_t stretch) {
        const double draw = random_.uniform(0, 1);
        const double caution = draw * draw * draw * 2 / params_.stepSeconds;
        const double boredom = random_.uniform(0.01, 0.1) / params_.stepSeconds;
        const auto cost = [&](const Arrival& arrival) {
            return arrival.frame + caution * arrival.mismatch + boredom * arrival.chosen;
        };
        Arrival* best = &ownArrivals_[stretch];
        for (auto& [kind, arrival] : arrivals_[stretch]) {
            best = cost(arrival) < cost(*best) ? &arrival : best;
        }
        ++best->chosen;
        return *best;
    }

    Style drawStyle() {
        Style style;
        const std::uint32_t draw = random_.below(10);
        if (draw >= 3) {
            style.haste = random_.uniform(0.1, 1.8);
            style.haste *= draw == 3 ? -0.3 : style.haste;
            style.lead = random_.uniform(0.05, 0.8);
        }
        if (random_.below(2) == 0) {
            const double strength = random_.uniform(0, 1);
            style.bias = strength * randomHeading(random_);
        }
        if (!now_.stageState().movers().empty() && random_.below(6) == 0) {
            style.wait = random_.uniform(0, 2);
        }
        return style;
    }

    /// The last sample of the guide that is about here.
    int skipFrom(int index) {
        const double reach = params_.radius * random_.uniform(2, 14);
        for (int later = static_cast<int>(guide_.size()) - 1; later > index; later -= stretch_ / 2 + 1) {
            const Vec3 offset = guide_[later].position - now_.ball().position;
            if (offset.norm() < reach && offset.z() < offset.head<2>().norm() / 3 + params_.radius &&
                hasDone(guide_[later])) {
                return later;
            }
        }
        return index;
    }

    /// The sample, from `index` on, that the ball has got to.
    int follow(int index) const {
        int nearest = index;
        double least = HUGE_VAL;
        for (int ahead = 0; ahead <= 2 * stretch_ && index + ahead < std::ssize(guide_);
             ahead += 1 + ahead / 4) {
            const Sample& sample = guide_[index + ahead];
            if (const double distance = sample.squaredDistance(now_.ball()) - 1e-4 * ahead;
                distance < least && sample.coins <= now_.coins()) {
                least = distance;
                nearest = index + ahead;
            }
        }
        return nearest;
    }

    Control steer(int index, const Style& style) const {
        constexpr double gain = 6; // 1/s
        const BallState& ball = now_.ball();
        const Sample& here = at(index);
        Control control = here.steerBack(ball, params_);
        if (style.haste != 0) {
            const Sample& ahead = at(index + framesOf(style.lead));
            const Vec2 offset = (ahead.position - ball.position).head<2>();
            const double speed =
                std::max((here.velocity + ahead.velocity).head<2>().norm() / 2 + style.haste, 0.0);
            const bool leaps = (ahead.position - here.position).norm() >
                               2 * style.lead * (speed + 2); // through a teleporter
            const Vec2 velocity = speed * (leaps ? Vec2(here.velocity.head<2>()) : offset).normalized();
            control.stick = (gain * (velocity - ball.velocity.head<2>()) -
                             params_.rollingFraction * params_.gravity * ball.groundNormal.head<2>()) /
                            params_.brakingPull();
        }
        if (style.wait > 0) {
            control.stick = Sample{here.position, Vec3::Zero()}.steerBack(ball, params_).stick;
        }
        control.stick += std::max(1.0, control.stick.norm()) * style.bias;
        control.stick /=
            std::max(1.0, (params_.slides ? control.stick.cwiseAbs().maxCoeff() : control.stick.norm()) /
                              limits_.stick);
        return control;
    }

    void arrive(std::size_t stretch) {
        constexpr double slack = 0.3;        // s behind the guide, which may pay off later
        constexpr double velocityStep = 0.4; // m/s
        const Sample& own = guide_[stretch * stretch_];
        const BallState& ball = now_.ball();
        const int lead = ownArrivals_[stretch].frame - now_.frame();
        if (lead < -framesOf(slack) || !hasDone(own) ||
            (own.position - ball.position).norm() > 8 * params_.radius) {
            return;
        }
        const Vec3 faster = (ball.velocity - own.velocity) / velocityStep;
        const Vec3 aside = (ball.position - own.position) / params_.radius;
        const long phase = now_.stageState().movers().empty() ? 0 : lead / framesOf(2 * stretchSeconds);
        const std::array kind{std::lround(faster.x()), std::lround(faster.y()), std::lround(aside.x()),
                              std::lround(aside.y()),  std::lround(aside.z()),  phase};
        const auto [known, isNew] = arrivals_[stretch].try_emplace(kind);
        if (isNew || now_.frame() < known->second.frame) {
            known->second = {tree_.keep(), now_.frame(), std::sqrt(own.squaredDistance(ball))};
        }
    }

    void tryFrom(int index) {
        Style style = drawStyle();
        int stretch = index / stretch_;
        index = style.haste > 0 && random_.below(3) == 0 ? skipFrom(index) : index;
        const int end = now_.frame() + framesOf(style.wait + trySeconds * random_.uniform(0.4, 1.6));
        const int giveUp = end + framesOf(3);
        do {
            tree_.step(Input::of(steer(index, style)));
            style.wait -= params_.stepSeconds;
            if (style.wait <= 0) {
                index = style.haste == 0 ? std::min<int>(index + 1, guide_.size() - 1) : follow(index);
            }
            if (index / stretch_ > stretch && !now_.hasEnded()) {
                stretch = index / stretch_;
                arrive(stretch);
            }
        } while (!now_.hasEnded() && now_.frame() < std::min(giveUp, best_.frame) &&
                 now_.framesSimulated() < limits_.until &&
                 (now_.frame() < end || stretch + 1 == std::ssize(arrivals_)));
        if (now_.hasWon() && now_.frame() < best_.frame) {
            best_ = {tree_.keep(), now_.frame()};
        }
    }

    SearchTree& tree_;
    const Rehearsal& now_;
    BallParams params_;
    const RaceLimits& limits_;
    RandomStream& random_;
    int stretch_; ///< frames of the guide

    Trajectory guide_;
    std::vector<Arrival> ownArrivals_; ///< the guide's, at each stretch
    std::vector<std::map<std::array<long, 6>, Arrival>>
        arrivals_; ///< at each stretch, by how they differ from it
    Arrival best_;
};

} // namespace

Inputs race(SearchTree& tree, const Inputs& way, const RaceLimits& limits, RandomStream& random) {
    return tree.inputsTo(Race(tree, way, limits, random).run());
}

} // namespace tiltlab::rolling
