#include "core/environment/vector_environment.h"

#include "core/base/hash.h"
#include "core/base/parallel.h"
#include "core/base/random.h"
#include "core/base/system.h"
#include "core/experiment/schema.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace tiltlab {
namespace {

template <class Item>
std::span<Item> rowOf(std::span<Item> rows, std::size_t row, std::size_t width) {
    return rows.subspan(row * width, width);
}

void requireSize(std::size_t given, std::size_t due, std::string_view what) {
    if (given != due) {
        throw InputError(fmt::format("{} must have {}, not {}", what,
                                     counted(static_cast<std::int64_t>(due), "number"), given));
    }
}

Settings identityOf(const Episode& episode) {
    Settings identity = episode.history().settings;
    identity[column::seed] = static_cast<double>(episode.history().seed);
    return identity;
}

} // namespace

std::uint32_t VectorEnvironment::Seeds::next() {
    return begun++ == 0 ? static_cast<std::uint32_t>(first)
                        : RandomStream(first, fmt::format("episode {}", begun)).below(INT32_MAX);
}

VectorEnvironment::VectorEnvironment(std::shared_ptr<const Environment> environment, std::int64_t size,
                                     Autoreset autoreset, std::uint64_t seed, std::optional<int> threads)
    : environment_(std::move(environment)), autoreset_(autoreset) {
    // Each step starts its threads anew, which survives a fork but costs about as much as 100 frames.
    constexpr int framesForThread = 256;
    Parameter{.name = "num_envs", .type = ValueType::Integer, .min = 1, .max = mostCopies}.check(
        static_cast<double>(size), {});
    threads_ = threads.value_or(std::clamp<int>(size * environment_->learner().actionRepeat / framesForThread,
                                                1, availableProcessors()));
    Parameter{.name = "threads", .type = ValueType::Integer, .min = 1, .max = 1024}.check(
        static_cast<double>(threads_), {});
    while (std::ssize(copies_) < size) {
        copies_.push_back({{seed++}});
    }
}

VectorEnvironment::Copy VectorEnvironment::begin(Seeds seeds, const Names& assignments) const {
    const std::uint32_t seed = seeds.next();
    return {seeds, Episode(environment_, {seed, environment_->draw(seed, assignments)})};
}

std::map<std::size_t, Settings>
VectorEnvironment::reset(const std::map<std::size_t, std::optional<std::uint64_t>>& seeds,
                         const Names& assignments) {
    const std::vector<std::pair<std::size_t, std::optional<std::uint64_t>>> asked(seeds.begin(), seeds.end());
    std::vector<Copy> fresh(asked.size());
    inParallel(threads_, std::ssize(asked), [&](std::int64_t index) {
        const auto& [copy, seed] = asked[index];
        const Seeds own = copies_.at(copy).seeds;
        fresh[index] = begin(seed ? Seeds{*seed} : own, assignments);
        return true;
    });
    std::map<std::size_t, Settings> begun;
    for (auto next = fresh.begin(); const auto& [copy, seed] : asked) {
        copies_[copy] = std::move(*next++);
        begun[copy] = identityOf(episode(copy));
    }
    return begun;
}

std::vector<VectorEnvironment::News> VectorEnvironment::step(std::span<const double> actions,
                                                             const Outputs& outputs) {
    const Spaces& spaces = environment_->spaces();
    requireSize(actions.size(), size() * spaces.actionSize(),
                size() == 1 ? "an action" : "the actions together");
    requireSize(outputs.observations.size(), size() * spaces.low.size(), "the observations");
    requireSize(std::min({outputs.rewards.size(), outputs.terminated.size(), outputs.truncated.size()}),
                size(), "each result");
    for (std::size_t copy = 0; copy < size(); ++copy) {
        if (!episode(copy).isOver()) {
            environment_->check(rowOf(actions, copy, spaces.actionSize()));
        } else if (autoreset_ == Autoreset::Disabled) {
            throw InputError("the episode has ended; call reset, or restore a state");
        }
    }
    std::vector<News> news(size());
    const std::size_t stretch =
        std::max<std::size_t>(size() / threads_ / 4, 1); // neighbours share cache lines
    inParallel(
        threads_, static_cast<std::int64_t>((size() + stretch - 1) / stretch), [&](std::int64_t index) {
            for (std::size_t copy = index * stretch; copy < std::min((index + 1) * stretch, size()); ++copy) {
                news[copy].copy = copy;
                stepCopy(actions, outputs, news[copy]);
            }
            return true;
        });
    std::erase_if(news, [](const News& own) { return own.ended.empty() && own.begun.empty(); });
    return news;
}

void VectorEnvironment::stepCopy(std::span<const double> actions, const Outputs& outputs, News& news) {
    const Spaces& spaces = environment_->spaces();
    const std::size_t index = news.copy;
    Copy& copy = copies_[index];
    const std::span<float> observation = rowOf(outputs.observations, index, spaces.low.size());
    const auto beginNext = [&] {
        copy = begin(copy.seeds, {});
        news.begun = identityOf(*copy.episode);
    };
    if (copy.episode->isOver()) {
        beginNext();
        outputs.rewards[index] = 0;
    } else {
        outputs.rewards[index] = copy.episode->step(rowOf(actions, index, spaces.actionSize()));
    }
    copy.episode->observe(observation);
    outputs.truncated[index] = copy.episode->isTruncated();
    outputs.terminated[index] = copy.episode->isOver() && !outputs.truncated[index];
    if (copy.episode->isOver()) {
        news.ended = result(index);
        if (autoreset_ == Autoreset::SameStep) {
            news.lastObservation.assign(observation.begin(), observation.end());
            beginNext();
            copy.episode->observe(observation);
        }
    }
}

const Episode& VectorEnvironment::episode(std::size_t copy) const {
    if (!copies_.at(copy).episode) {
        throw InputError("there is no episode yet; call reset first");
    }
    return *copies_[copy].episode;
}

void VectorEnvironment::observe(std::span<float> observations) {
    const std::size_t width = environment_->spaces().low.size();
    requireSize(observations.size(), size() * width, "the observations");
    for (std::size_t copy = 0; copy < size(); ++copy) {
        episode(copy);
        copies_[copy].episode->observe(rowOf(observations, copy, width));
    }
}

void VectorEnvironment::mask(std::span<bool> legal) const {
    const std::size_t width = environment_->spaces().actions;
    requireSize(legal.size(), size() * width, "the masks");
    for (std::size_t copy = 0; copy < size(); ++copy) {
        std::vector<bool> own = episode(copy).run().legalChoices();
        own.resize(width);
        own.front() = true; // after the end too, since learners cannot sample from an empty mask
        std::ranges::copy(own, rowOf(legal, copy, width).begin());
    }
}

Settings VectorEnvironment::result(std::size_t copy) const {
    const RunResult result = episode(copy).run().result();
    Settings all = identityOf(episode(copy));
    all.insert(result.metrics.begin(), result.metrics.end());
    all[column::outcome] = result.outcome;
    all[column::hash] = hexText(result.hash);
    all["is_success"] = environment_->isSuccess(result.outcome);
    std::erase_if(all, [](const auto& entry) { return isMissing(entry.second); });
    return all;
}

VectorEnvironment::State VectorEnvironment::save(std::size_t copy) const {
    const auto& [seeds, episode] = copies_.at(copy);
    return {seeds, episode ? std::optional(episode->save()) : std::nullopt};
}

void VectorEnvironment::restore(std::size_t copy, const State& state) {
    copies_.at(copy) = {state.seeds, state.episode
                                         ? std::optional(Episode::restored(environment_, *state.episode))
                                         : std::nullopt};
}

} // namespace tiltlab
