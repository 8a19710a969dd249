// Copies of one environment that are stepped together, on threads. What a copy does depends only on its seed
// and its actions.
#pragma once

#include "core/environment/episode.h"

namespace tiltlab {

/// When a copy begins its next episode by itself, as in Gymnasium's AutoresetMode.
enum class Autoreset : std::uint8_t { NextStep, SameStep, Disabled };

class VectorEnvironment {
public:
    static constexpr std::int64_t mostCopies = 65'536;

    /// A copy's first episode has its seed, and the later ones have seeds that follow from that.
    struct Seeds {
        std::uint64_t first = 0;
        std::uint64_t begun = 0; ///< episodes

        std::uint32_t next();
    };

    struct State {
        Seeds seeds;
        std::optional<EpisodeState> episode; ///< none before the first reset
    };

    /// Where a step writes, with an item or a row for each copy.
    struct Outputs {
        std::span<float> observations;
        std::span<double> rewards;
        std::span<bool> terminated;
        std::span<bool> truncated;
    };

    /// What a step has done to a copy's episodes.
    struct News {
        std::size_t copy = 0;
        Settings ended;                     ///< as `result`; empty if none ended
        std::vector<float> lastObservation; ///< of one that ended, if the next has begun too
        Settings begun;                     ///< as `reset` returns; empty if none began
    };

    /// Until they are seeded, the copies have `seed` and the numbers after it. Without `threads`, it takes as
    /// many as pay for a batch of this size.
    VectorEnvironment(std::shared_ptr<const Environment> environment, std::int64_t size, Autoreset autoreset,
                      std::uint64_t seed, std::optional<int> threads);

    std::size_t size() const { return copies_.size(); }

    /// Begins an episode in each copy that is a key of `seeds`. One without a seed goes on with its own.
    /// Returns the seed and the own settings of each. If it throws, nothing has changed.
    std::map<std::size_t, Settings> reset(const std::map<std::size_t, std::optional<std::uint64_t>>& seeds,
                                          const Names& assignments);
    /// If any action is refused, nothing has changed.
    std::vector<News> step(std::span<const double> actions, const Outputs& outputs);

    // These throw before the first reset.
    void observe(std::span<float> observations);
    /// Which choices are legal, with a row for each copy.
    void mask(std::span<bool> legal) const;
    const Episode& episode(std::size_t copy) const;
    /// The episode's seed, own settings, outcome, metrics and hash so far, and `is_success`.
    Settings result(std::size_t copy) const;

    State save(std::size_t copy) const;
    void restore(std::size_t copy, const State& state);

private:
    struct Copy {
        Seeds seeds;
        std::optional<Episode> episode;
    };

    Copy begin(Seeds seeds, const Names& assignments) const;
    void stepCopy(std::span<const double> actions, const Outputs& outputs, News& news);

    std::shared_ptr<const Environment> environment_;
    Autoreset autoreset_;
    int threads_;
    std::vector<Copy> copies_;
};

} // namespace tiltlab
