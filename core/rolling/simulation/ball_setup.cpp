#include "core/rolling/simulation/ball_setup.h"

#include "core/base/hash.h"
#include "core/base/random.h"
#include "core/rolling/stage/implied_defaults.h"
#include "core/rolling/stage/parameters.h"
#include "core/rolling/stage/stage_checks.h"

#include <mutex>

namespace tiltlab::rolling {
namespace {

Point jittered(Point start, const Settings& settings, std::uint64_t seed) {
    RandomStream random(seed, "start_jitter");
    Vec2 offset = Vec2::Ones();
    while (offset.squaredNorm() > 1) { // rejection needs no sine, whose last bit differs between libraries
        offset.x() = random.uniform(-1, 1);
        offset.y() = random.uniform(-1, 1);
    }
    return beside(toVector(start), parameter::startJitter.number(settings) * offset);
}

/// The plane of the ground under a stage's start.
struct StartGround {
    /// How far a ball of this radius must be raised to rest on it.
    double liftFor(double radius, const StageLayout& layout) const {
        std::call_once(measured_, [&] {
            const Mesh solid = layout.triangles(&Body::solid);
            const auto dropAt = [&](double x, double y) {
                return firstHit(solid, toVector(layout.start) + Vec3(x, y, 0), -Vec3::UnitZ())
                    .value_or(INFINITY);
            };
            constexpr double aside = 0.01; // m
            constexpr double steepest = 2; // more is an edge
            drop_ = dropAt(0, 0);
            const double slope = std::hypot(dropAt(aside, 0) - drop_, dropAt(0, aside) - drop_) / aside;
            secant_ = slope < steepest ? std::hypot(1, slope) : 1;
        });
        return std::max(radius * secant_ - drop_, 0.0);
    }

private:
    mutable std::once_flag measured_;
    mutable double drop_ = 0;
    mutable double secant_ = 1;
};

/// A stage states its start for its own ball. A larger one would begin in the ground, which would shoot it
/// out.
Point startOf(const StageAssets& assets, const Settings& settings) {
    const StageLayout& layout = assets.layout;
    const double radius = parameter::ballRadius.number(settings);
    if (layout.simulationVersion < since::liftedStart ||
        radius <= parameter::ballRadius.number(layout.defaults)) {
        return layout.start;
    }
    return toPoint(toVector(layout.start) +
                   Vec3::UnitZ() * assets.cache<StartGround>().liftFor(radius, layout));
}

} // namespace

std::string fileSettingName(const Parameter& own) {
    return "file." + own.name;
}

Settings withDefaults(Settings settings, const AgentFile* file, const StageLayout& layout) {
    for (const Parameter& own :
         file != nullptr ? std::span(file->parameters) : std::span<const Parameter>()) {
        settings[fileSettingName(own)] = own.in(settings);
        settings.erase(own.name);
    }
    if (file != nullptr) {
        settings.insert(file->defaults.begin(), file->defaults.end());
    }
    addStageDefaults(settings, layout);
    return settings;
}

std::vector<BallSetup> ballsOf(const StageAssets& assets, const RunSpec& spec) {
    const StageLayout& layout = assets.layout;
    std::vector<BallSetup> balls{{nullptr, std::make_shared<Settings>(spec.settings), spec.seed,
                                  jittered(startOf(assets, spec.settings), spec.settings, spec.seed)}};
    for (const OtherBalls& group : layout.otherBalls) {
        const auto settings =
            std::make_shared<Settings>(withDefaults(group.settings, group.file.get(), layout));
        for (const Parameter& shared : parameter::ofTheWholeRun()) {
            (*settings)[shared.name] = shared.in(spec.settings);
        }
        for (const Point start : group.starts) {
            const std::uint64_t seed = hashText(std::to_string(balls.size()), spec.seed);
            balls.push_back({&group, settings, seed, jittered(start, *settings, seed)});
        }
    }
    return balls;
}

std::size_t firstBallOf(const StageLayout& layout, std::size_t group) {
    std::size_t ball = player + 1;
    for (const OtherBalls& earlier : std::span(layout.otherBalls).first(group)) {
        ball += earlier.starts.size();
    }
    return ball;
}

} // namespace tiltlab::rolling
