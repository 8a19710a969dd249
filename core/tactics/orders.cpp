#include "core/tactics/orders.h"

#include "core/base/sheet.h"
#include "core/tactics/pieces.h"

#include <fmt/core.h>

#include <sstream>

namespace tiltlab::tactics {

const Parameter orderAction{
    .name = "order",
    .type = ValueType::Text,
    .byDefault = "end",
    .help = "What the active unit does next: it ends its turn, moves to a cell, or casts a spell at one"};

std::size_t orderCount(const Scenario& scenario) {
    return 1 + scenario.board.size() * (1 + scenario.spells.size());
}

Order orderAt(const Scenario& scenario, std::size_t index) {
    if (index == 0) {
        return {};
    }
    const std::size_t block = (index - 1) / scenario.board.size();
    const auto cell = static_cast<Cell>((index - 1) % scenario.board.size());
    return block == 0 ? Order{Order::Kind::Move, cell} : Order{Order::Kind::Cast, cell, block - 1};
}

std::size_t indexOf(const Scenario& scenario, const Order& order) {
    const std::size_t block = order.kind == Order::Kind::Cast ? order.spell + 1 : 0;
    return order.kind == Order::Kind::End ? 0 : 1 + block * scenario.board.size() + order.cell;
}

std::string nameOf(const Scenario& scenario, const Order& order) {
    if (order.kind == Order::Kind::End) {
        return "end";
    }
    return fmt::format(
        "{} {} {}",
        order.kind == Order::Kind::Move ? "move" : "cast " + plainWords(scenario.spells[order.spell].name),
        scenario.board.column(order.cell) + 1, scenario.board.row(order.cell) + 1);
}

ChoiceInfo describeOrder(const Game& game, const Order& order) {
    const Board& board = game.board();
    if (order.kind == Order::Kind::End) {
        return {"end the turn", "Passes the turn on"};
    }
    if (order.kind == Order::Kind::Move) {
        return {"move", counted(game.active().movePoints, "move point") + " left",
                centreOf(board, order.cell)};
    }
    const Spell& spell = game.scenario().spells[order.spell];
    ChoiceInfo info{"cast " + spell.name,
                    fmt::format("{:+} hit points, for {} of {}", spell.healing - spell.damage, spell.cost,
                                counted(game.active().actionPoints, "action point")),
                    centreOf(board, order.cell)};
    for (const Cell cell : spell.areas[order.cell]) {
        info.area.push_back(centreOf(board, cell));
    }
    for (const Unit& unit : game.units()) {
        if (unit.isAlive() && spell.covers(board, order.cell, unit.cell)) {
            info.effects.emplace_back(
                centreOf(board, unit.cell),
                fmt::format("{} → {}", unit.hitPoints, unit.hitPoints + unit.changeBy(spell)));
        }
    }
    return info;
}

std::optional<Order> orderNamed(const Scenario& scenario, const std::string& name) {
    const Board& board = scenario.board;
    if (name == nameOf(scenario, {})) {
        return Order();
    }
    int column = 0;
    int row = 0;
    std::istringstream(name.substr(name.rfind(' ', name.rfind(' ') - 1) + 1)) >> column >> row;
    if (column < 1 || column > board.width() || row < 1 || row > board.height()) {
        return std::nullopt;
    }
    for (std::size_t index = 1 + board.cellAt(column - 1, row - 1); index < orderCount(scenario);
         index += board.size()) {
        if (nameOf(scenario, orderAt(scenario, index)) == name) {
            return orderAt(scenario, index);
        }
    }
    return std::nullopt;
}

} // namespace tiltlab::tactics
