#include "core/tactics/tactics_run.h"

#include "core/base/cancellation.h"
#include "core/tactics/learning.h"
#include "core/tactics/orders.h"
#include "core/tactics/recorder.h"
#include "core/tactics/scores.h"
#include "core/world/agent_abort.h"

#include <fmt/core.h>

namespace tiltlab::tactics {
namespace {

/// Calls `visit` with the declaration's maker and the value of each observation, so that the two cannot part.
template <class Visit>
void forEachObservation(const Match& match, Visit visit) {
    const Game& game = match.game();
    const Board& board = game.board();
    const auto units = static_cast<int>(game.units().size());
    visit(0, "round", "The round, in which each unit has a turn", 1, match.maxRounds(), game.round());
    visit(0, "active", "The number of the unit whose turn it is", 1, units,
          static_cast<int>(game.activeIndex()) + 1);
    for (int number = 1; const Unit& unit : game.units()) {
        const bool isActive = &unit == &game.active();
        visit(number, "team", "The team", 1, game.scenario().teams, unit.team + 1);
        visit(number, "column", "The column", 1, board.width(), board.column(unit.cell) + 1);
        visit(number, "row", "The row", 1, board.height(), board.row(unit.cell) + 1);
        visit(number, "hit_points", "The hit points", 0, unit.type->hitPoints, unit.hitPoints);
        visit(number, "move_points", "The move points left in the turn", 0, unit.type->movePoints,
              isActive ? unit.movePoints : 0);
        visit(number, "action_points", "The action points left in the turn", 0, unit.type->actionPoints,
              isActive ? unit.actionPoints : 0);
        ++number;
    }
}

class TacticsRun : public Run {
public:
    TacticsRun(const Stage& stage, const Scenario& scenario, RunSpec whole, Recording* recording)
        : Run(stage, std::move(whole), recording != nullptr),
          scenario_(scenario),
          recording_(recording),
          tracker_(recording != nullptr ? std::make_unique<Recorder>(scenario, *recording)
                                        : std::make_unique<Tracker>(scenario)),
          state_{Match(scenario, spec(), *tracker_)} {
        playOtherTeams();
    }

    Parameters observations() const override {
        Parameters all;
        forEachObservation(state_.match, [&](int unit, const char* name, const char* help, double min,
                                             double max, int /*value*/) {
            all.push_back(
                {.name = unit == 0 ? name : fmt::format("unit{}.{}", unit, name),
                 .type = ValueType::Integer,
                 .min = min,
                 .max = max,
                 .help = unit == 0 ? help : fmt::format("{} of {}", help, scenario_.units[unit - 1].name)});
        });
        return all;
    }

    std::vector<double> observe() const override {
        std::vector<double> all;
        forEachObservation(state_.match, [&](int /*unit*/, const char* /*name*/, const char* /*help*/,
                                             int /*min*/, int /*max*/, int value) { all.push_back(value); });
        return all;
    }

    Names actors() const override {
        Names names;
        for (std::size_t unit = 0; unit < scenario_.units.size(); ++unit) {
            names.insert(names.end(), scenario_.units[unit].team == 0 ? 1 : 0, shortNameOf(unit));
        }
        return names;
    }

    std::string actor() const override { return shortNameOf(state_.match.game().activeIndex()); }

    ChoiceInfo describe(std::size_t choice) const override {
        return describeOrder(state_.match.game(), orderAt(scenario_, choice));
    }

    bool hasEnded() const override { return state_.match.isOver() || state_.abort; }

    std::vector<ActionValues> lastActions() const override {
        std::vector<ActionValues> actions;
        actions.reserve(state_.lastOrders.size());
        for (const Order& order : state_.lastOrders) {
            actions.push_back({static_cast<double>(indexOf(scenario_, order))});
        }
        return actions;
    }

    Polymorphic<Learner> learner(const LearnerSpec& spec) const override {
        return makeLearner(spec, [](const Run& run) -> const Game& {
            return static_cast<const TacticsRun&>(run).state_.match.game();
        });
    }

    RunResult result() const override {
        RunResult result = resultOf(state_.match);
        result.tracks = tracker_->tracks();
        if (state_.abort) {
            result.outcome = state_.abort->outcome;
            result.remark = state_.abort->what();
        }
        return result;
    }

private:
    struct State {
        Match match;
        std::vector<Order> lastOrders; ///< team 1's, in the last step
        std::optional<AgentAbort> abort;
    };

    struct Saved : Snapshot::Contents {
        explicit Saved(const TacticsRun& run) : state(run.state_), tracks(run.tracker_->state()) {}

        State state;
        Tracker::State tracks;
    };

    /// Without its team.
    std::string shortNameOf(std::size_t unit) const {
        const std::string& name = scenario_.units[unit].name;
        return name.substr(name.find("'s ") + 3);
    }

    Parameters declareActions() const override {
        Parameter order = orderAction;
        for (std::size_t index = 0; index < orderCount(scenario_); ++index) {
            order.choices.push_back(nameOf(scenario_, orderAt(scenario_, index)));
        }
        return {order};
    }

    bool isLegal(std::size_t choice) const override {
        return state_.match.game().allows(orderAt(scenario_, choice));
    }

    void note(std::string_view event) const {
        if (recording_ != nullptr) {
            recording_->note(event);
        }
    }

    /// Goes on until a unit of team 1 is to act, or the game is over.
    void playOtherTeams() {
        Match& match = state_.match;
        while (!match.isOver() && match.beginTurn().team != 0) {
            cancellationPoint();
            match.playTurn();
        }
        if (const std::optional<int> winner = match.winner(); match.isOver()) {
            note(winner ? fmt::format("Team {} wins", *winner + 1) : "A draw");
        }
    }

    void advance(std::span<const double> action) override {
        Match& match = state_.match;
        const auto given = std::ssize(match.game().ordersOfTurn());
        bool endsTurn = true;
        try {
            if (action.empty()) {
                match.askPlayer();
            } else {
                const Order order = orderAt(scenario_, static_cast<std::size_t>(action.front()));
                match.perform(order);
                endsTurn = order.kind == Order::Kind::End || !match.game().turnGoesOn();
            }
        } catch (const AgentAbort& reason) {
            state_.abort = reason;
            endsTurn = false;
            note(capitalised(reason.what()));
        }
        state_.lastOrders.assign(match.game().ordersOfTurn().begin() + given,
                                 match.game().ordersOfTurn().end());
        if (endsTurn && match.game().turnGoesOn()) {
            state_.lastOrders.emplace_back();
        }
        if (endsTurn) {
            match.endTurn();
            playOtherTeams();
        }
    }

    std::shared_ptr<const Snapshot::Contents> saveContents() const override {
        return std::make_shared<Saved>(*this);
    }

    void restoreContents(const Snapshot::Contents& contents) override {
        const auto& saved = static_cast<const Saved&>(contents);
        state_ = saved.state;
        state_.match.setSpectator(*tracker_);
        tracker_->setState(saved.tracks);
    }

    const Scenario& scenario_;
    Recording* recording_;
    std::unique_ptr<Tracker> tracker_;
    State state_;
};

} // namespace

std::unique_ptr<Run> startRun(const Stage& stage, const Scenario& scenario, RunSpec spec,
                              Recording* recording) {
    return std::make_unique<TacticsRun>(stage, scenario, std::move(spec), recording);
}

} // namespace tiltlab::tactics
