#include "core/sweep/search.h"

#include "core/base/parallel.h"
#include "core/sweep/optimizer.h"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <map>

namespace tiltlab {
namespace {

/// The cost of a trial in which some run has no value.
constexpr double worst = 1e300;

class Searcher {
public:
    Searcher(const Plan& plan, const PlannedSearch& search, const RunTable& stored, int threads,
             const Perform& perform, const std::stop_token& stop)
        : plan_(plan),
          search_(search),
          setup_(*plan.experiment().agents[search.agent].searchSpec),
          columns_(plan.schema().objectives()),
          stored_(stored),
          threads_(threads),
          perform_(perform),
          stop_(stop) {}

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
                std::vector<Costs> costs;
                std::ranges::transform(generation, std::back_inserter(costs),
                                       [this](std::size_t trial) { return costs_[trial]; });
                optimizer.tell(costs);
            }
        }
        std::vector<Task> tasks;
        for (std::int64_t winner = 0; const std::size_t trial : spreadOverFront(costs_, search_.winners)) {
            for (const std::int64_t number : search_.runsOfWinner(winner++)) {
                tasks.push_back({number, trial});
            }
        }
        objectivesOf(tasks);
    }

private:
    /// A run, and the trial whose setting it has.
    struct Task {
        std::int64_t number = 0;
        std::size_t trial = 0;
    };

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

    /// Values are rounded, so a range holds fewer numbers than the plan can know.
    void refuseIfExhausted(std::int64_t fruitless) const {
        if (fruitless > 100 * (search_.trials + 100)) {
            throw InputError(fmt::format(
                "the search finds no setting beyond its first {}; widen its ranges, or lower its budget",
                withThousands(std::ssize(settings_))));
        }
    }

    /// Runs the trials from this one on, as one generation. Returns false if some run is not done. A trial's
    /// objectives are summed in its runs' order, so that threads change nothing.
    bool scoreFrom(std::size_t first) {
        std::vector<Task> tasks;
        for (std::size_t trial = first; trial < settings_.size(); ++trial) {
            for (const std::int64_t number : search_.runsOf(static_cast<std::int64_t>(trial))) {
                tasks.push_back({number, trial});
            }
        }
        ++generation_;
        const std::vector<Costs> values = objectivesOf(tasks);
        if (std::ranges::any_of(values, &Costs::empty)) {
            return false;
        }
        costs_.resize(settings_.size(), Costs(columns_.size()));
        const std::size_t each = tasks.size() / (settings_.size() - first);
        for (std::size_t objective = 0; objective < columns_.size(); ++objective) {
            for (std::size_t i = 0; i < tasks.size(); ++i) {
                costs_[tasks[i].trial][objective] += values[i][objective];
            }
            const double sign = setup_.objectives[objective].maximize ? -1 : 1;
            for (Costs& costs : std::span(costs_).subspan(first)) {
                double& cost = costs[objective];
                cost = std::isnan(cost) ? worst : sign * cost / static_cast<double>(each);
            }
        }
        return true;
    }

    /// Empty for a run that is not done.
    std::vector<std::vector<double>> objectivesOf(const std::vector<Task>& tasks) {
        std::vector<std::vector<double>> values(tasks.size());
        threads_.share(std::ssize(tasks), [&](std::int64_t i) {
            values[i] = objectivesOf(tasks[i]);
            return !stop_.stop_requested();
        });
        return values;
    }

    std::vector<double> objectivesOf(const Task& task) const {
        PlannedRun planned = plan_.run(task.number, settings_[task.trial]);
        planned.trial = static_cast<std::int64_t>(task.trial) + 1;
        planned.generation = generation_;
        std::vector<double> values;
        if (const std::optional<Row> row = stored_.rowOf({0, task.number})) {
            refuseOtherCourse(planned, settings_[task.trial], *row);
            for (const std::string& name : columns_) {
                values.push_back(stored_[name][*row]);
            }
        } else if (const std::optional<Settings> made = perform_(planned)) {
            for (const std::string& name : columns_) {
                const auto* value = std::get_if<double>(&made->at(name));
                values.push_back(value != nullptr ? *value : missing);
            }
        }
        return values;
    }

    void refuseOtherCourse(const PlannedRun& planned, const Settings& setting, Row row) const {
        for (const auto& [name, value] : setting) {
            if (planned.spec.settings.contains(name) && stored_[name].value(row) != value) {
                throw InputError(
                    fmt::format("the search cannot be resumed, since it takes another course here than "
                                "where it began: run {} would have {} = {}, not {}",
                                planned.number, name, toText(value), toText(stored_[name].value(row))));
            }
        }
    }

    const Plan& plan_;
    const PlannedSearch& search_;
    const SearchSpec& setup_;
    Names columns_; ///< of the objectives
    const RunTable& stored_;
    ThreadPool threads_;
    const Perform& perform_;
    const std::stop_token& stop_;
    std::vector<Settings> settings_; ///< by trial
    std::vector<Costs> costs_;
    std::map<Settings, std::size_t> trialOf_;
    std::int64_t generation_ = 0;
};

} // namespace

void runSearch(const Plan& plan, const PlannedSearch& search, const RunTable& stored, int threads,
               const Perform& perform, const std::stop_token& stop) {
    Searcher(plan, search, stored, threads, perform, stop).run();
}

void forEachDueRun(const Plan& plan, const RunTable& stored,
                   const std::function<void(const PlannedRun&)>& visit) {
    const Perform onlyVisiting = [&](const PlannedRun& run) {
        visit(run);
        return std::nullopt;
    };
    for (const PlannedSearch& search : plan.searches()) {
        runSearch(plan, search, stored, 1, onlyVisiting, {});
    }
}

} // namespace tiltlab
