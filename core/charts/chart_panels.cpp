// How a chart's runs are split into panels and series, and in which order those come.
#include "core/analysis/ranking.h"
#include "core/charts/chart_builder.h"

#include <fmt/core.h>

#include <cmath>

namespace tiltlab {
namespace {

constexpr std::size_t maxSeries = 24;

void refuseTooMany(std::size_t count, std::size_t limit, const Names& columns, std::string_view what) {
    if (count > limit) {
        throw InputError(
            fmt::format("{} would make {} {}, and the limit is {}; filter the runs or choose another column",
                        joined(columns, " and "), count, what, limit));
    }
}

} // namespace

void ChartBuilder::readOrders() {
    for (const auto& [name, ascends] : style.sorts) {
        const ColumnData& metric = table[spec.metric];
        const auto meanOf = [&, sign = ascends ? 1 : -1](const Group& group) {
            const Rows counted = spec.successOnly ? successes(table, group.rows) : group.rows;
            const double value = metric.isNumeric()
                                     ? mean(presentCells(metric, counted))
                                     : static_cast<double>(successes(table, group.rows).size()) /
                                           static_cast<double>(group.rows.size());
            return std::isnan(value) ? INFINITY : sign * value;
        };
        for (const Group& group : groupRows(table, selectRows(table, source.filter), {name})) {
            if (!std::isnan(group.key.front())) {
                places_[name][group.key.front()] = meanOf(group);
            }
        }
    }
    for (const auto& [name, values] : style.orders) {
        const ColumnData& cells = table[name];
        Names known;
        const std::vector<double> present = distinctCells(cells, table.allRows());
        std::ranges::transform(present, std::back_inserter(known),
                               [&](double cell) { return toText(cells.decode(cell)); });
        places_[name].clear();
        for (const std::string& value : values) {
            const auto found = std::ranges::find(known, toText(parseValue(value, cells.type)));
            if (found == known.end() && !contains(cells.levels, value)) {
                throw InputError({"order"}, unknownName(name, value, known));
            }
            if (found != known.end()) {
                places_[name].try_emplace(present[found - known.begin()], places_[name].size());
            }
        }
    }
}

std::pair<double, double> ChartBuilder::placeOf(const std::string& column, double cell) const {
    const double own = std::isnan(cell) ? INFINITY : cell;
    const auto order = places_.find(column);
    return {order != places_.end() && order->second.contains(own) ? order->second.at(own) : INFINITY, own};
}

std::vector<Group> ChartBuilder::orderedGroups(const Rows& rows, const Names& columns) const {
    std::vector<Group> groups = groupRows(table, rows, columns);
    if (!places_.empty()) {
        std::ranges::stable_sort(groups, {}, [&](const Group& group) {
            std::vector<std::pair<double, double>> places(columns.size());
            std::ranges::transform(columns, group.key, places.begin(),
                                   std::bind_front(&ChartBuilder::placeOf, this));
            return places;
        });
    }
    return groups;
}

Slots ChartBuilder::slotsOf(const ColumnData& cells, const Rows& rows) {
    std::vector<double> values = distinctCells(cells, rows);
    std::ranges::sort(values, {}, [&](double cell) { return placeOf(cells.name, cell); });
    Slots slots(cells, std::move(values), spec.bins);
    if (spec.bins == 0 && slots.isBinned()) {
        remark(fmt::format("The values of {} are pooled in {} bins", cells.name, slots.size()));
    }
    return slots;
}

void ChartBuilder::keepApart(const Rows& rows, Names& open, bool inPanels) {
    for (const std::string name : {column::study, column::stage, column::agent}) {
        const bool shown =
            contains(axes_, name) || contains(panelColumns, name) || contains(seriesColumns, name);
        if (shown || table.find(name) == nullptr || (name == column::stage && poolsStages_)) {
            continue;
        }
        open.push_back(name);
        // A stage's name is a title even by itself. What would make too many is pooled, and the note says so.
        const bool titles = name == column::stage && inPanels && spec.rows.empty() && spec.columns.empty();
        if ((!titles && !varies(table[name], rows)) ||
            groupRows(table, rows, open).size() > (inPanels ? maxPanels : maxSeries)) {
            open.pop_back();
        }
    }
}

void ChartBuilder::split(const Rows& rows, Apart apart, const Names& usualSeries) {
    panelColumns = spec.panel.value_or(Names());
    for (const Names* facets : {&spec.rows, &spec.columns}) {
        std::ranges::for_each(*facets,
                              [this](const std::string& name) { addOnce(panelColumns, table[name].name); });
    }
    const bool hasSeries = chart.key.kind == KeyKind::None; // otherwise colour is taken
    seriesColumns = hasSeries ? spec.series.value_or(usualSeries) : Names();
    std::erase_if(seriesColumns, [&](const std::string& name) { return contains(panelColumns, name); });
    if (apart == Apart::InSeries && !spec.series) {
        keepApart(rows, seriesColumns, false);
    } else if (!spec.panel) {
        keepApart(rows, panelColumns, true);
    }
    if (seriesColumns.empty()) {
        return;
    }
    for (const std::string& name : seriesColumns) {
        seriesCells_.push_back(&table[name]);
    }
    if (seriesColumns == Names{column::outcome}) {
        colourByOutcome();
        return;
    }
    const std::vector<Group> series = orderedGroups(rows, seriesColumns);
    refuseTooMany(series.size(), maxSeries, seriesColumns, "series");
    // Names speak for themselves. Numbers of one column stand under its title.
    const ColumnData& first = *seriesCells_.front();
    const bool titled = seriesColumns.size() == 1 && (first.role != Role::Identity || first.isNumeric());
    chart.key = {KeyKind::Series, titled ? labelOf(first) : Label()};
    for (const Group& group : series) {
        const auto index = static_cast<int>(chart.key.categories.size());
        Label label = titleOf(seriesColumns, group.rows.front());
        label.text = titled && !std::isnan(group.key.front())
                         ? titles.of(first, first.decode(group.key.front()))
                         : label.text;
        seriesIndex_[valuesAt(seriesCells_, group.rows.front())] = index;
        chart.key.categories.push_back({label, index, index});
    }
}

/// Success has one colour, and a failure keeps its own whichever others occur.
void ChartBuilder::colourByOutcome() {
    const ColumnData& outcomes = table[column::outcome];
    chart.key = {KeyKind::Outcome};
    int wins = 0;
    int losses = 0;
    for (const std::string& name : outcomes.levels) {
        const Outcome* declared = findNamed(table.schema().outcomes, name);
        const bool won = declared != nullptr && declared->success;
        (won ? wins : losses) += 1;
        constexpr int laterPatterns = 3;
        chart.key.categories.push_back({{titles.of(outcomes, name), titleKey(outcomes, name)},
                                        won ? 0 : losses,
                                        won ? (wins - 1) * laterPatterns : losses});
    }
}

Label ChartBuilder::titleOf(const Names& columns, Row row) const {
    return {phraseOf(table, columns, row, titles),
            columns.size() == 1 ? titleKey(table[columns.front()], table[columns.front()].value(row)) : ""};
}

std::vector<Group> ChartBuilder::panelGroups(const Rows& rows) {
    const bool poolsStudies = table.find(column::study) != nullptr &&
                              !contains(panelColumns, column::study) &&
                              !contains(seriesColumns, column::study) && !contains(axes_, column::study);
    Rows once;
    if (poolsStudies) {
        once = countedOnce(table, rows);
        Rows copies;
        std::ranges::set_difference(rows, once, std::back_inserter(copies));
        leaveOut(copies, "a copy in another study");
    }
    std::vector<Group> groups = orderedGroups(poolsStudies ? once : rows, panelColumns);
    refuseTooMany(groups.size(), maxPanels, panelColumns, "panels");
    if (spec.rows.empty() && spec.columns.empty()) {
        return groups;
    }
    // Whatever else makes panels goes along the side that was not asked for, or down the rows.
    gridColumns_ = {spec.rows, spec.columns};
    for (const std::string& name : panelColumns) {
        if (!contains(spec.rows, name) && !contains(spec.columns, name)) {
            gridColumns_.at(spec.columns.empty() ? 1 : 0).push_back(name);
        }
    }
    for (std::size_t side = 0; side < 2; ++side) {
        for (const Group& line : orderedGroups(rows, gridColumns_.at(side))) {
            gridPlaces_.at(side).emplace(valuesOf(table, gridColumns_.at(side), line.rows.front()),
                                         gridPlaces_.at(side).size());
            (side == 0 ? chart.rowTitles : chart.columnTitles)
                .push_back(titleOf(gridColumns_.at(side), line.rows.front()));
        }
    }
    return groups;
}

Panel& ChartBuilder::addPanel(const Group& group) {
    if (chart.rowTitles.empty()) {
        return chart.panels.emplace_back(Panel{.title = titleOf(panelColumns, group.rows.front())});
    }
    const auto placeOn = [&](std::size_t side) {
        return gridPlaces_.at(side).at(valuesOf(table, gridColumns_.at(side), group.rows.front()));
    };
    return chart.panels.emplace_back(Panel{.row = placeOn(0), .column = placeOn(1)});
}

double ChartBuilder::seriesOf(Row row) const {
    if (seriesCells_.empty()) {
        return 0;
    }
    return chart.key.kind == KeyKind::Outcome ? (*seriesCells_.front())[row]
                                              : seriesIndex_.at(valuesAt(seriesCells_, row));
}

} // namespace tiltlab
