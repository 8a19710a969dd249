#include "core/tactics/match.h"

#include "core/base/hash.h"

#include <fmt/core.h>

#include <bit>
#include <utility>

namespace tiltlab::tactics {
namespace {

const Parameter turnOrder{.name = "turn_order",
                          .type = ValueType::Text,
                          .byDefault = "alternating",
                          .choices = {"alternating", "team_by_team"},
                          .help = "Whether the turn passes to the next team after one unit, or after all"};
const Parameter firstTeam{.name = "first_team",
                          .type = ValueType::Text,
                          .byDefault = "rotating",
                          .choices = {"rotating", "fixed"},
                          .help = "Whether the seed decides which team begins, or team 1 always does"};
const Parameter roundLimit{.name = "max_rounds",
                           .type = ValueType::Integer,
                           .byDefault = 50.0,
                           .min = 1,
                           .max = 1000,
                           .help = "After so many turns of each unit, the game is a draw",
                           .title = "Round limit"};

Parameter kindOf(int team) {
    Parameter kind{.name = teamKey(team) + ".kind",
                   .type = ValueType::Text,
                   .byDefault = playerKinds().front().info.name,
                   .help = fmt::format("The agent that plays team {}", team + 1)};
    for (const PlayerKind& known : playerKinds()) {
        if (known.info.fileSuffix.empty()) {
            kind.choices.push_back(known.info.name);
        }
    }
    return kind;
}

Polymorphic<Player> playerOf(int team, const RunSpec& spec) {
    const std::string kind = team == 0 ? spec.agent : kindOf(team).text(spec.settings);
    if (kind.empty()) {
        return {};
    }
    const std::shared_ptr<const AgentFile> file = team == 0 ? spec.file : nullptr;
    playerKind(kind).info.checkFileName(file ? file->name : "", {});
    const std::string prefix = team == 0 ? "" : teamKey(team) + ".";
    Settings own;
    for (const auto& [name, value] : spec.settings) {
        if (name.starts_with(prefix)) {
            own.emplace(name.substr(prefix.size()), value);
        }
    }
    return playerKind(kind).make({own, RandomStream(spec.seed, teamKey(team)), file, spec.seed});
}

} // namespace

Parameters matchParameters(int teams) {
    Parameters all{turnOrder, firstTeam, roundLimit};
    for (int team = 1; team < teams; ++team) {
        all.push_back(kindOf(team));
        for (const PlayerKind& kind : playerKinds()) {
            for (Parameter parameter : kind.info.parameters) {
                parameter.help = fmt::format("The {} of team {}", parameter.name, team + 1);
                parameter.name = fmt::format("{}.{}", teamKey(team), parameter.name);
                addNew(all, {parameter});
            }
        }
    }
    return all;
}

Match::Match(const Scenario& scenario, const RunSpec& spec, Spectator& spectator)
    : game_(scenario, spectator),
      alternating_(turnOrder.text(spec.settings) == "alternating"),
      maxRounds_(roundLimit.integer(spec.settings)) {
    for (int team = 0; team < scenario.teams; ++team) {
        players_.push_back(playerOf(team, spec));
    }
    if (firstTeam.text(spec.settings) == "rotating") {
        firstTeam_ = static_cast<int>(RandomStream(spec.seed, "first team").below(scenario.teams));
    }
}

void Match::lineUp() {
    const int teams = game_.scenario().teams;
    std::array<int, mostTeams> lined{};
    std::vector<std::tuple<int, int, std::size_t>> order;
    for (std::size_t i = 0; i < game_.units().size(); ++i) {
        if (const Unit& unit = game_.units()[i]; unit.isAlive()) {
            order.emplace_back(alternating_ ? lined.at(unit.team)++ : 0,
                               (unit.team + teams - firstTeam_) % teams, i);
        }
    }
    std::ranges::sort(order);
    for (const auto& [rank, team, unit] : order) {
        waiting_.push_back(unit);
    }
    ++round_;
}

const Unit& Match::beginTurn() {
    if (!std::exchange(inTurn_, true)) {
        if (waiting_.empty()) {
            lineUp();
        }
        game_.beginTurn(waiting_.front(), round_);
        waiting_.pop_front();
    }
    return game_.active();
}

bool Match::playTurn() {
    beginTurn();
    askPlayer();
    endTurn();
    return !isOver_;
}

void Match::endTurn() {
    inTurn_ = false;
    std::erase_if(waiting_, [&](std::size_t unit) { return !game_.units()[unit].isAlive(); });

    std::vector<std::int32_t> state;
    for (const Unit& unit : game_.units()) {
        state.insert(state.end(), {unit.cell, unit.hitPoints});
    }
    hash_ = hashBytes(std::as_bytes(std::span(state)), hash_);
    isOver_ = game_.standing().count() <= 1 || (round_ >= maxRounds_ && waiting_.empty());
}

std::optional<int> Match::winner() const {
    const std::bitset<mostTeams> standing = game_.standing();
    return standing.count() == 1 ? std::optional(std::countr_zero(standing.to_ulong())) : std::nullopt;
}

} // namespace tiltlab::tactics
