// What a figure says of itself: the note under it, and the caption that is offered for a paper.
#include "core/charts/chart_builder.h"

#include <fmt/format.h>

#include <algorithm>

namespace tiltlab {

void ChartBuilder::countPool(const Rows& rows) {
    const auto count = std::ssize(rows);
    smallestPool_ = count > 0 && (smallestPool_ == 0 || count < smallestPool_) ? count : smallestPool_;
    largestPool_ = std::max(largestPool_, count);
    for (const ColumnData& cells : table.columns()) {
        const bool poolable =
            cells.role == Role::Parameter ||
            (cells.role == Role::Identity && cells.name != column::run && cells.name != column::seed);
        if (count > 1 && poolable && !pooled_.contains(&cells) && varies(cells, rows)) {
            pooled_.insert(&cells);
        }
    }
}

std::string ChartBuilder::pooling() {

    Rows rows;
    for (const Panel& panel : largestPool_ == 0 ? chart.panels : std::span<const Panel>()) {
        for (const Layer& layer : panel.layers) {
            for (const Mark& mark : layer.marks) {
                rows.clear();
                std::ranges::copy_if(chart.rowsOf(mark), std::back_inserter(rows),
                                     [this](Row row) { return fates_[row] == Fate::Drawn; });
                countPool(rows);
            }
        }
    }
    if (largestPool_ <= 1) {
        return fmt::format("Each {} is one run", poolName);
    }
    Names over;
    for (const ColumnData* cells : pooled_) {
        over.push_back(cells->name);
    }
    return fmt::format("Each {} pools {}{} runs{}", poolName,
                       smallestPool_ == largestPool_ ? "" : withThousands(smallestPool_) + " to ",
                       withThousands(largestPool_), over.empty() ? "" : " over " + inWords(over));
}

std::string ChartBuilder::omissions() const {
    const std::int64_t count = std::ranges::count(fates_, Fate::LeftOut);
    return count == 0 ? ""
                      : fmt::format("Left out: {} with {}", counted(count, "run"), joined(reasons_, " or "));
}

std::string ChartBuilder::intervals() const {
    Names names;
    for (const IntervalMethod method : methods_) {
        names.push_back(methodName(method));
    }
    std::erase(names, "");
    return names.empty() ? ""
                         : fmt::format("{}% intervals ({})", rounded(spec.level * 100), joined(names, "; "));
}

std::string ChartBuilder::subject() const {
    if (!chart.caption.empty()) {
        return chart.caption;
    }
    return fmt::format("{} by {}",
                       largestPool_ > 1 ? pooledLabelOf(table[spec.metric]).text : chart.valueName,
                       inWords(axes_));
}

std::string ChartBuilder::inWords(Names columns) const {
    std::ranges::transform(columns, columns.begin(),
                           [this](const std::string& name) { return inSentence(titles.of(table[name])); });
    return listed(columns);
}

/// A quick fall would pass for a quick finish, unless the figure tells the two apart.
void ChartBuilder::tellOfFailures() {
    std::vector<Label*> labels{&chart.key.label};
    for (Panel& panel : chart.panels) {
        labels.insert(labels.end(), {&panel.x.label, &panel.y.label});
    }
    std::int64_t failed = 0;
    for (Row row = 0; row < table.size(); ++row) {
        failed += fates_[row] == Fate::Drawn && !table.succeeded(row) ? 1 : 0;
    }
    const bool apart = separatesFailures || spec.successOnly || contains(seriesColumns, column::outcome) ||
                       contains(panelColumns, column::outcome) || contains(axes_, column::outcome);
    for (Label* label : labels) {
        if (const ColumnData* metric = table.find(label->subject);
            metric != nullptr && metric->onlyOnSuccess && failed > 0 && !apart) {
            label->text += titles.given.contains(metric->name) ? "" : ", failures included";
            addOnce(chart.warnings, fmt::format("the values of {} mix {} with the successful ones",
                                                metric->name, counted(failed, "failed run")));
        }
    }
}

void ChartBuilder::writeNoteAndCaption() {
    Names sentences{pooling(), intervals()};
    chart.warnings.push_back(fewSeedsWarning(fewestSeeds_));
    std::erase(chart.warnings, "");
    std::ranges::transform(chart.warnings, std::back_inserter(sentences), capitalised);
    for (const auto& [name, value] : spec.pins) {
        if (findNamed(chart.freeParameters, name) != nullptr) {
            sentences.push_back(fmt::format("Pinned: {} = {}", name, toText(value)));
        }
    }
    sentences.emplace_back(spec.successOnly ? "Successful runs only" : "");
    sentences.push_back(source.filter.empty() ? "" : "Filter: " + source.filter.text());
    sentences.push_back(omissions());
    std::ranges::copy(remarks_, std::back_inserter(sentences));
    std::erase(sentences, "");
    chart.note = joined(sentences, ". ") + ".";

    Names apart = panelColumns;
    if (chart.key.kind == KeyKind::Series) {
        std::ranges::copy(seriesColumns, std::back_inserter(apart));
    }
    chart.caption = fmt::format("{}{} (n = {}). {}", capitalised(subject()),
                                apart.empty() ? "" : ", for each " + inWords(apart),
                                counted(std::ranges::count(fates_, Fate::Drawn), "run"), chart.note);
}

} // namespace tiltlab
