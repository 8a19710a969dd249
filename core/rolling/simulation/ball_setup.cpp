#include "core/rolling/simulation/ball_setup.h"

#include "core/base/hash.h"
#include "core/base/random.h"
#include "core/rolling/stage/parameters.h"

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

} // namespace

Settings withDefaults(Settings settings, const AgentFile* file, const StageLayout& layout) {
    for (const Parameter& own :
         file != nullptr ? std::span(file->parameters) : std::span<const Parameter>()) {
        settings.try_emplace(own.name, own.byDefault);
    }
    settings.insert(layout.defaults.begin(), layout.defaults.end());
    return settings;
}

std::vector<BallSetup> ballsOf(const StageLayout& layout, const RunSpec& spec) {
    std::vector<BallSetup> balls{{nullptr, std::make_shared<Settings>(spec.settings), spec.seed,
                                  jittered(layout.start, spec.settings, spec.seed)}};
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
