#include "core/charts/chart_builder.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace tiltlab {
std::vector<Value> valuesAt(const std::vector<const ColumnData*>& columns, Row row) {
    std::vector<Value> values;
    values.reserve(columns.size());
    for (const ColumnData* cells : columns) {
        values.push_back(cells->value(row));
    }
    return values;
}

std::array<XY, 4> rectangle(XY corner, XY opposite) {
    return {corner, {opposite.x, corner.y}, opposite, {corner.x, opposite.y}};
}

ChartAxis ChartBuilder::axisOver(const ColumnData& cells, const Rows& rows) const {
    ChartAxis axis{labelOf(cells)};
    const auto [least, most] = std::ranges::minmax(presentCells(cells, rows));
    axis.span(least, most);
    return axis;
}

ChartBuilder::ChartBuilder(FigureSpec described, const ChartSource& from)
    : spec(std::move(described)),
      source(from),
      table(from.table),
      style(spec.style, titleNames(table)),
      titles(from.titles),
      fates_(table.size()) {
    titles.add(style.titles);
    chart.metric = table[spec.metric].name;
    chart.valueName = labelOf(table[spec.metric]).text;
    readOrders();
}

Label ChartBuilder::labelOf(const ColumnData& cells) const {
    const bool isBareRate = cells.rate && cells.title.empty() && !titles.given.contains(cells.name) &&
                            spec.statistic == Statistic::Mean;
    return {titles.labelOf(cells) + (isBareRate ? " (share)" : ""), cells.name};
}

std::vector<const ColumnData*> ChartBuilder::numericAxes(std::size_t count, const std::string& needs) const {
    std::vector<const ColumnData*> axes;
    for (const std::string& name : spec.x) {
        if (!table[name].isNumeric()) {
            throw InputError(fmt::format("{} does not hold numbers, and {}", name, needs));
        }
        axes.push_back(&table[name]);
    }
    if (axes.empty() || axes.size() != count || std::set(axes.begin(), axes.end()).size() != count) {
        throw InputError(needs);
    }
    return axes;
}

const ColumnData& ChartBuilder::numericMetric() const {
    return metricOrDefault(table, spec.metric);
}

Label ChartBuilder::pooledLabelOf(const ColumnData& metric) const {
    Label label = labelOf(metric);
    // An author's own title stands as it is.
    if (metric.isNumeric() && !titles.given.contains(metric.name) &&
        (!metric.rate || spec.statistic != Statistic::Mean) && !label.text.starts_with("Mean ")) {
        label.text = capitalised(statisticNames().at(static_cast<std::size_t>(spec.statistic))) + " " +
                     inSentence(label.text);
    }
    return label;
}

Rows ChartBuilder::usableRows(const Names& axes) {
    Rows rows = selectRows(table, source.filter);
    std::vector<const ColumnData*> needed;
    needed.reserve(axes.size());
    for (const std::string& name : axes) {
        needed.push_back(&table[name]);
    }
    showColumns(axes);
    const auto lacking = [&](Row row) {
        return std::ranges::find_if(needed,
                                    [row](const ColumnData* cells) { return std::isnan((*cells)[row]); });
    };
    Rows placed;
    std::ranges::copy_if(rows, std::back_inserter(placed),
                         [&](Row row) { return lacking(row) == needed.end(); });
    findFreeParameters(placed);
    for (const auto& pin : spec.pins) {
        if (findNamed(chart.freeParameters, pin.first) != nullptr) {
            const ColumnData& cells = table[pin.first];
            if (const std::vector<Value>& values = findNamed(chart.freeParameters, pin.first)->values;
                source.strictPins && !values.empty() && std::ranges::count(values, pin.second) == 0) {
                throw InputError(fmt::format("no run has {} = {}; its values go from {} to {}", pin.first,
                                             toText(pin.second), toText(values.front()),
                                             toText(values.back())));
            }
            std::erase_if(rows,
                          [&](Row row) { return !std::isnan(cells[row]) && cells.value(row) != pin.second; });
        }
    }
    if (spec.successOnly && !keepsFailures_) {
        std::erase_if(rows, [&](Row row) { return !table.succeeded(row); });
    }
    std::set<const ColumnData*> lacked;
    std::erase_if(rows, [&](Row row) {
        const auto cells = lacking(row);
        fates_[row] = std::max(fates_[row], cells == needed.end() ? Fate::Drawn : Fate::LeftOut);
        if (cells != needed.end()) {
            lacked.insert(*cells);
        }
        return cells != needed.end();
    });
    std::ranges::for_each(lacked,
                          [this](const ColumnData* cells) { addOnce(reasons_, "no " + cells->name); });
    return rows;
}

void ChartBuilder::showColumns(const Names& axes) {
    std::ranges::for_each(axes, [this](const std::string& name) { addOnce(axes_, name); });
}

void ChartBuilder::leaveOut(std::span<const Row> rows, const std::string& why) {
    if (!rows.empty()) {
        addOnce(reasons_, why);
    }
    std::ranges::for_each(rows, [this](Row row) { fates_[row] = Fate::LeftOut; });
}

void ChartBuilder::leaveOutValueless(const Rows& rows) {
    const ColumnData& metric = table[spec.metric];
    Rows valueless;
    std::ranges::copy_if(rows, std::back_inserter(valueless),
                         [&](Row row) { return std::isnan(metric[row]); });
    leaveOut(valueless, "no " + metric.name);
}

void ChartBuilder::findFreeParameters(const Rows& rows) {
    for (const std::string& name : table.schema().namesWith(Role::Parameter)) {
        const bool shown = contains(spec.x, name) || contains(axes_, name) ||
                           contains(spec.panel.value_or(Names()), name) || contains(spec.rows, name) ||
                           contains(spec.columns, name) || contains(spec.series.value_or(Names()), name);
        if (shown || findNamed(chart.freeParameters, name) != nullptr) {
            continue;
        }
        const ColumnData& cells = table[name];
        if (varies(cells, rows) || spec.pins.contains(name)) {
            FreeParameter& parameter = chart.freeParameters.emplace_back(FreeParameter{name});
            for (const double cell : distinctCells(cells, rows)) {
                parameter.values.push_back(cells.decode(cell));
            }
        }
    }
}

std::vector<Value> ChartBuilder::keyOf(Row row) const {
    std::vector<Value> key;
    for (const Names* columns : {&panelColumns, &seriesColumns}) {
        for (const std::string& name : *columns) {
            key.push_back(table[name].value(row));
        }
    }
    return key;
}

void ChartBuilder::colourByMetric() {
    if (spec.metric == column::outcome) {
        colourByOutcome();
    } else {
        chart.key = {KeyKind::Scale, labelOf(numericMetric())};
    }
}

std::function<double(Row)> ChartBuilder::colourEachRun(const Rows& rows) {
    const Names series = spec.series.value_or(Names());
    if (series.size() == 1 && table[series.front()].isNumeric()) {
        const ColumnData& cells = table[series.front()];
        chart.key = {KeyKind::Scale, labelOf(cells)};
        split(rows, Apart::InPanels);
        seriesColumns = series;
        return [&cells](Row row) { return cells[row]; };
    }
    split(rows, Apart::InPanels, {column::outcome});
    return [this](Row row) { return seriesOf(row); };
}

Rows ChartBuilder::atMost(Rows rows, std::size_t limit) {
    limit = std::min(limit, source.mostSingleRuns);
    if (rows.size() <= limit) {
        return rows;
    }
    remark(fmt::format("An even sample of {} of the {}", withThousands(static_cast<std::int64_t>(limit)),
                       counted(std::ssize(rows), "run")));
    Rows sample(limit);
    for (std::size_t i = 0; i < limit; ++i) {
        // One from each stretch, at a shifting place, since a fixed stride could keep step with the grid.
        const std::size_t stretch = rows.size() / limit;
        sample[i] = rows[i * rows.size() / limit + i * 7919 % stretch];
    }
    return sample;
}

Mark& ChartBuilder::addMark(Layer& layer, XY at, std::span<const Row> rows, std::span<const XY> points) {
    const auto append = [](auto& list, auto items) {
        list.insert(list.end(), items.begin(), items.end());
        return Slice{static_cast<std::uint32_t>(list.size() - items.size()),
                     static_cast<std::uint32_t>(items.size())};
    };
    return layer.marks.emplace_back(
        Mark{.at = at, .points = append(chart.points, points), .rows = append(chart.rows, rows)});
}

void ChartBuilder::addCell(Layer& layer, XY at, const Rows& rows, std::span<const XY> points,
                           std::vector<Value> place) {
    Mark& mark = addMark(layer, at, rows, points);
    const ColumnData& metric = table[spec.metric];
    if (chart.key.kind == KeyKind::Outcome) {
        std::vector<std::int64_t> counts(metric.levels.size());
        for (const double outcome : presentCells(metric, rows)) {
            ++counts[static_cast<std::size_t>(outcome)];
        }
        mark.colour = static_cast<double>(std::ranges::max_element(counts) - counts.begin());
        mark.estimation.n = std::ssize(rows);
    } else {
        mark.estimation = estimate({presentCells(metric, rows)}, spec.statistic, 0);
        mark.colour = mark.estimation.value;
        leaveOutValueless(rows);
    }
    if (source.withData) {
        place.emplace_back(static_cast<double>(mark.estimation.n));
        place.push_back(metric.decode(mark.colour));
        addData(keyOf(rows.front()), place);
    }
}

Estimation ChartBuilder::estimateWithInterval(const Rows& rows) {
    leaveOutValueless(rows);
    return estimateWithInterval(sampleOf(table, rows, numericMetric()), spec.statistic);
}

Estimation ChartBuilder::estimateWithInterval(const Sample& sample, Statistic statistic) {
    const Estimation result = estimate(sample, statistic, source.stop.stop_requested() ? 0 : spec.level);
    methods_.insert(result.method);
    if (result.tooFew > 0 && (fewestSeeds_ == 0 || result.tooFew < fewestSeeds_)) {
        fewestSeeds_ = result.tooFew;
    }
    return result;
}

void ChartBuilder::setDataColumns(const Names& columns) {
    chart.data.columns = panelColumns;
    std::ranges::copy(seriesColumns, std::back_inserter(chart.data.columns));
    std::ranges::copy(columns, std::back_inserter(chart.data.columns));
}

void ChartBuilder::addData(std::vector<Value> key, const std::vector<Value>& rest) {
    if (source.withData) {
        key.insert(key.end(), rest.begin(), rest.end());
        chart.data.rows.push_back(std::move(key));
    }
}

void ChartBuilder::addData(std::vector<Value> key, Value x, const Estimation& estimation) {
    addData(std::move(key),
            {std::move(x), static_cast<double>(estimation.n), numberOrMissing(estimation.value),
             numberOrMissing(estimation.interval.low), numberOrMissing(estimation.interval.high)});
}

void ChartBuilder::addRunData(const Rows& rows, const Names& columns) {
    Names names{column::run};
    std::ranges::copy(columns, std::back_inserter(names));
    setDataColumns(names);
    std::vector<const ColumnData*> cells;
    for (const std::string& name : names) {
        cells.push_back(&table[name]);
    }
    for (const Row row : rows) {
        if (source.withData && fates_[row] == Fate::Drawn) {
            addData(keyOf(row), valuesAt(cells, row));
        }
    }
}

Chart ChartBuilder::finish() {
    if (chart.rows.empty() && chart.panels.empty()) {
        chart.message = omissions().empty() ? "No runs are left to draw."
                                            : "No runs are left to draw. " + omissions() + ".";
        return std::move(chart);
    }
    if (chart.key.kind == KeyKind::Scale) {
        fitColourScales();
    }
    fitLogAxis(&Panel::x, &XY::x, "x");
    fitLogAxis(&Panel::y, &XY::y, "y");
    if (chart.takesNumbers && chart.key.kind == KeyKind::Scale && style.flag("numbers")) {
        addNumbersToCells();
    }
    findWhatOccurs();
    tellOfFailures();
    chart.titles = titles;
    Names facts = panelColumns;
    for (const Names* columns : {&seriesColumns, &axes_}) {
        std::ranges::for_each(*columns, [&](const std::string& name) { addOnce(facts, name); });
    }
    std::erase_if(facts, [this](const std::string& name) { return table.find(name) == nullptr; });
    std::erase(facts, column::outcome); // every description ends with it
    chart.facts = facts;

    writeNoteAndCaption();
    applyStyle(chart, style);
    return std::move(chart);
}

} // namespace tiltlab
