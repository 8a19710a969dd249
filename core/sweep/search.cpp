#include "core/sweep/search.h"

#include "core/base/parallel.h"
#include "core/sweep/optimizer.h"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <iterator>
#include <map>
#include <numeric>

namespace tiltlab {
namespace {

/// The cost of a trial in which some run has no value.
constexpr double worst = 1e300;

class Searcher {
public:
    Searcher(const Plan& plan, const PlannedSearch& search, const RunTable& stored, int threads,
             const Perform& perform)
        : plan_(plan),
          search_(search),
          setup_(*plan.experiment().agents[search.agent].searchSpec),
          stored_(stored),
          threads_(threads),
          perform_(perform) {}

    void run() {
        Optimizer optimizer(setup_, search_.space, plan_.experiment().seed);
        for (std::int64_t fruitless = 0; std::ssize(settings_) < search_.trials;) {

            const std::size_t known = settings_.size();
            const std::vector<std::size_t> generation = enrol(optimizer.ask());
            if (settings_.size() == known) { // it has converged
                fruitless += std::ssize(generation);
                refuseIfExhausted(fruitless);
                optimizer.restart();
                continue;
            }
            fruitless = 0;
            if (!scoreFrom(known)) {
                return;
            }
            if (std::ssize(settings_) < search_.trials) {
                std::vector<double> costs;
                std::ranges::transform(generation, std::back_inserter(costs),
                                       [this](std::size_t trial) { return costs_[trial]; });
                optimizer.tell(costs);
            }
        }
        const Settings& best = settings_[std::ranges::min_element(costs_) - costs_.begin()];
        inParallel(threads_, std::ssize(search_.winnersRuns),
                   [&](std::int64_t i) { return objectiveOf(search_.winnersRuns[i], best).has_value(); });
    }

private:
    /// The trial of each point, as far as the budget goes. A new setting gets a new one.
    std::vector<std::size_t> enrol(const Optimizer::Points& points) {
        std::vector<std::size_t> trials;
        for (auto point = points.begin(); point != points.end() && std::ssize(settings_) < search_.trials;
             ++point) {
            Settings setting;
            search_.space.apply(*point, setting);
            trials.push_back(setup_.distinct ? trialOf_.try_emplace(setting, settings_.size()).first->second
                                             : settings_.size());
            if (trials.back() == settings_.size()) {
                settings_.push_back(std::move(setting));
            }
        }
        return trials;
    }

    /// A range that is narrow for its magnitude holds fewer numbers than the plan can know.
    void refuseIfExhausted(std::int64_t fruitless) const {
        if (fruitless > 100 * (search_.trials + 100)) {
            throw InputError(fmt::format(
                "the search finds no setting beyond its first {}; widen its ranges, or lower its budget",
                withThousands(std::ssize(settings_))));
        }
    }

    /// Runs the trials from this one on, all together. Returns false if the sweep is cancelled. A trial's
    /// objective is summed in its runs' order, so that threads change nothing.
    bool scoreFrom(std::size_t first) {
        std::vector<std::int64_t> runs;
        for (std::size_t trial = first; trial < settings_.size(); ++trial) {
            std::ranges::copy(search_.runsOf(static_cast<std::int64_t>(trial)), std::back_inserter(runs));
        }
        const auto each = static_cast<std::ptrdiff_t>(runs.size() / (settings_.size() - first));
        std::vector<double> values(runs.size());
        std::atomic<std::size_t> done = 0;
        inParallel(threads_, std::ssize(runs), [&](std::int64_t i) {
            const std::optional<double> value = objectiveOf(runs[i], settings_[first + i / each]);
            values[i] = value.value_or(0);
            done += value ? 1 : 0;
            return value.has_value();
        });
        const double sign = setup_.objective->maximize ? -1 : 1;
        for (auto own = values.begin(); own != values.end(); own += each) {
            const double mean = std::accumulate(own, own + each, 0.0) / static_cast<double>(each);
            costs_.push_back(std::isnan(mean) ? worst : sign * mean);
        }
        return done == runs.size();
    }

    std::optional<double> objectiveOf(std::int64_t number, const Settings& setting) const {
        const ColumnData& objective = stored_[column::objective];
        const PlannedRun planned = plan_.run(number, setting);
        if (const std::optional<Row> row = stored_.rowOf({0, number})) {
            for (const auto& [name, value] : setting) {
                if (planned.spec.settings.contains(name) && stored_[name].value(*row) != value) {
                    throw InputError(
                        fmt::format("the search cannot be resumed, since it takes another course here than "
                                    "where it began: run {} would have {} = {}, not {}",
                                    number, name, toText(value), toText(stored_[name].value(*row))));
                }
            }
            return objective[*row];
        }

        const std::optional<Settings> row = perform_(planned);
        if (!row) {
            return std::nullopt;
        }
        const auto* value = std::get_if<double>(&row->at(column::objective));
        return value != nullptr ? *value : missing;
    }

    const Plan& plan_;
    const PlannedSearch& search_;
    const SearchSpec& setup_;
    const RunTable& stored_;
    int threads_;
    const Perform& perform_;
    std::vector<Settings> settings_; ///< by trial
    std::vector<double> costs_;
    std::map<Settings, std::size_t> trialOf_;
};

} // namespace

void runSearch(const Plan& plan, const PlannedSearch& search, const RunTable& stored, int threads,
               const Perform& perform) {
    Searcher(plan, search, stored, threads, perform).run();
}

} // namespace tiltlab
