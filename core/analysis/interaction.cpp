#include "core/analysis/interaction.h"

#include "core/analysis/compare.h"
#include "core/analysis/group.h"
#include "core/analysis/paper_table.h"

#include <Eigen/Core>
#include <boost/math/distributions/fisher_f.hpp>
#include <fmt/core.h>

namespace tiltlab {
namespace {

constexpr std::size_t mostPairsOfValues = 400;

/// A row for each repeat that has every pair of values: its mean in each, less what the two factors do alone.
Eigen::MatrixXd residualsOf(const RunTable& table, const Rows& rows, const ColumnData& metric,
                            const Names& factors, Eigen::Index levels, Eigen::Index otherLevels) {
    const std::vector<Group> repeats = groupRows(table, rows, {column::repeat});
    Eigen::MatrixXd all(std::ssize(repeats), levels * otherLevels);
    Eigen::Index whole = 0;
    for (const Group& repeat : repeats) {
        const std::vector<Group> cells = groupRows(table, repeat.rows, factors);
        if (std::ssize(cells) == all.cols()) {
            Eigen::MatrixXd means(otherLevels, levels);
            std::ranges::transform(cells, means.data(),
                                   [&](const Group& cell) { return mean(presentCells(metric, cell.rows)); });
            means.rowwise() -= means.colwise().mean().eval();
            means.colwise() -= means.rowwise().mean().eval();
            all.row(whole++) = means.reshaped().transpose();
        }
    }
    return all.topRows(whole);
}

} // namespace

std::vector<Table> interaction(const RunTable& table, const Rows& rows, const InteractionOptions& options,
                               const Titles& titles) {
    const ColumnData& metric = metricOrDefault(table, options.metric);
    const ColumnData& by = table[options.by];
    const ColumnData& across = table[options.across];
    Rows usable = by.name == column::study || across.name == column::study ? rows : countedOnce(table, rows);
    std::erase_if(usable, [&](Row row) { return std::isnan(metric[row] + by[row] + across[row]); });
    const std::vector<double> levels = distinctCells(by, usable);
    const std::vector<double> otherLevels = distinctCells(across, usable);
    if (&by == &across || levels.size() < 2 || otherLevels.size() < 2 ||
        levels.size() * otherLevels.size() > mostPairsOfValues) {
        throw InputError(fmt::format("an interaction needs two different columns with two or more values "
                                     "each, and at most {} pairs of values; {} has {} and {} has {}",
                                     mostPairsOfValues, by.name, levels.size(), across.name,
                                     otherLevels.size()));
    }
    const Eigen::MatrixXd residuals = residualsOf(table, usable, metric, {by.name, across.name},
                                                  std::ssize(levels), std::ssize(otherLevels));
    const auto repeats = static_cast<double>(residuals.rows());
    if (repeats < 2) {
        throw InputError(fmt::format(
            "there is nothing to test: fewer than two repeats have every pair of values of {} and {}",
            by.name, across.name));
    }
    const Eigen::RowVectorXd effect = residuals.colwise().mean();
    const Eigen::MatrixXd errors = residuals.rowwise() - effect;
    if (constexpr double roundingError = 1e-13;
        errors.norm() <= roundingError * (residuals.norm() + std::abs(metric[usable.front()]))) {
        throw InputError(
            "there is nothing to test: every repeat gives the same differences; sweep with some noise");
    }
    const double f = repeats * effect.squaredNorm() / (errors.squaredNorm() / (repeats - 1));
    const double freedom = std::pow(errors.squaredNorm(), 2) / (errors.transpose() * errors).squaredNorm();
    const double p = cdf(complement(boost::math::fisher_f(freedom, freedom * (repeats - 1)), f));

    const std::string subject =
        fmt::format("the effect of {} on {}", inSentence(titles.of(by)), inSentence(titles.of(metric)));
    const std::string other = inSentence(titles.of(across));
    const Table test{.name = "interaction",
                     .title = fmt::format("Whether {} depends on {}", subject, other),
                     .columns = {"repeats", "f", "df", "df_error", "p"},
                     .rows = {{repeats, f, freedom, freedom * (repeats - 1), p}},
                     .finding =
                         fmt::format("{} {} {} ({}).", capitalised(subject),
                                     p < 1 - options.level ? "depends on" : "is not shown to depend on",
                                     other, pPhrase(p)),
                     .note = "A two-way analysis of variance with repeated measures, whose subjects are the "
                             "repeats, with the correction of Greenhouse and Geisser."};
    Table effects = compare(table, usable,
                            {metric.name,
                             {by.name},
                             Names{across.name},
                             options.level,
                             options.baseline.empty() ? toText(by.decode(levels.front())) : options.baseline},
                            titles);
    effects.name = "effects";
    effects.finding.clear();
    return {test, effects};
}

} // namespace tiltlab
