#include "core/analysis/paper_table.h"

#include "core/analysis/statistics.h"

#include <fmt/core.h>

#include <cmath>

namespace tiltlab {
namespace {

std::size_t placeOf(const Table& table, const std::string& column) {
    const auto found = std::ranges::find(table.columns, column);
    if (found == table.columns.end()) {
        throw InputError(
            fmt::format("in the table '{}': {}", table.name, unknownName("column", column, table.columns)));
    }
    return found - table.columns.begin();
}

/// The two columns after an estimate are the ends of its interval.
bool hasInterval(const Table& table, std::size_t column) {
    const auto isEnd = [&](std::size_t place, const std::string& end) {
        return place < table.columns.size() &&
               contains({end, table.columns[column] + "_" + end}, table.columns[place]);
    };
    return isEnd(column + 1, "low") && isEnd(column + 2, "high");
}

double numberAt(const std::vector<Value>& row, std::size_t column) {
    const auto* number = std::get_if<double>(&row[column]);
    return number != nullptr ? *number : missing;
}

/// So many that `size` has this many significant digits.
int decimalsFor(double size, int digits) {
    constexpr int most = 12;
    return size > 0 ? std::clamp(digits - 1 - static_cast<int>(std::floor(std::log10(size))), 0, most) : 0;
}

/// Half an interval's width gets one significant digit, or two if it begins with 1 or 2.
int decimalsOfInterval(double halfWidth, double value) {
    constexpr double leastForOneDigit = 3;
    return halfWidth > 0 ? decimalsFor(halfWidth / leastForOneDigit, 1)
                         : decimalsFor(value == std::round(value) ? 0 : std::abs(value), 3);
}

std::string fixed(double number, int decimals) {
    const std::string digits = fmt::format("{:.{}f}", std::abs(number), decimals);
    return (number < 0 && digits.find_first_of("123456789") != std::string::npos ? "−" : "") + digits;
}

std::string withInterval(double value, double low, double high, int decimals) {
    return std::isnan(low) ? fixed(value, decimals)
                           : fmt::format("{} [{}, {}]", fixed(value, decimals), fixed(low, decimals),
                                         fixed(high, decimals));
}

std::string pText(double p) {
    constexpr double least = 0.001;
    if (p < least) {
        return "< 0.001";
    }
    return fixed(p, p < 0.1 ? 3 : 2);
}

/// One count for a column, by its median row, so that its points line up.
int decimalsOfColumn(const Table& table, std::size_t column) {
    std::vector<double> halves;
    double largest = 0;
    bool whole = true;
    for (const std::vector<Value>& row : table.rows) {
        const double value = numberAt(row, column);
        largest = std::fmax(largest, std::abs(value));
        whole = whole && !std::islessgreater(value, std::round(value));
        if (const double half =
                hasInterval(table, column) ? (numberAt(row, column + 2) - numberAt(row, column + 1)) / 2 : 0;
            half > 0) {
            halves.push_back(half);
        }
    }
    if (!halves.empty()) {
        return decimalsOfInterval(quantile(halves, 0.5), largest);
    }
    return whole ? 0 : decimalsFor(largest, 3);
}

class PaperColumn {
public:
    PaperColumn(const Table& table, const std::string& name, const RunTable& runs, const Titles& titles)
        : table_(table),
          runs_(runs),
          titles_(titles),
          name_(name),
          place_(placeOf(table, name)),

          of_(runs.find(contains({"a", "b"}, name) && !table.compared.empty() ? table.compared : name)),
          // Two means are read against their difference.
          decimals_(decimalsOfColumn(table, name.starts_with("mean_") && contains(table.columns, "difference")
                                                ? placeOf(table, "difference")
                                                : place_)) {}

    /// One side of a pair, where the other is not shown, is called after what was compared.
    std::string heading(bool isLoneSide) const {
        static const std::map<std::string, std::string> usual{{"a", "A"},
                                                              {"b", "B"},
                                                              {"n", "$n$"},
                                                              {"n_a", "$n_A$"},
                                                              {"n_b", "$n_B$"},
                                                              {"mean_a", "Mean of A"},
                                                              {"mean_b", "Mean of B"},
                                                              {"p", "$p$"},
                                                              {"p_holm", "$p$ (Holm)"},
                                                              {"iqm", "IQM"},
                                                              {"f", "$F$"},
                                                              {"df_error", "Error df"},
                                                              {"df", "df"},
                                                              {"effect_size", "Effect's measure"}};
        if (titles_.given.contains(name_) && runs_.find(name_) == nullptr) {
            return titles_.given.at(name_);
        }
        if (const ColumnData* own = runs_.find(name_); of_ != nullptr && (own == of_ || isLoneSide)) {
            return titles_.labelOf(*of_);
        }
        return usual.contains(name_) ? usual.at(name_) : wordsFor(name_);
    }

    std::string cell(const std::vector<Value>& row) const {
        const Value& value = row[place_];
        const double number = numberAt(row, place_);
        if (isMissing(value)) {
            return "";
        }
        if (const ColumnData* named =
                contains({"metric", "parameter"}, name_) ? runs_.find(toText(value)) : nullptr) {
            return titles_.labelOf(*named);
        }
        if (of_ != nullptr && (of_->role != Role::Metric || std::isnan(number))) {
            return titles_.of(*of_, value);
        }
        if (std::isnan(number) || place_ < table_.keyColumns) {
            return toText(value);
        }
        if (name_ == "p" || name_ == "p_holm") {
            return pText(number);
        }
        if (hasInterval(table_, place_)) {
            return withInterval(number, numberAt(row, place_ + 1), numberAt(row, place_ + 2), decimals_);
        }
        // Where each row is of another metric, they share no scale.
        return fixed(number, contains(table_.columns, "metric") ? decimalsOfInterval(0, number) : decimals_);
    }

    bool holdsNumbers() const { return isNumeric(table_, place_) || (of_ != nullptr && of_->isNumeric()); }

private:
    const Table& table_;
    const RunTable& runs_;
    const Titles& titles_;
    std::string name_;
    std::size_t place_;
    const ColumnData* of_; ///< the runs' column whose values it holds, if any
    int decimals_;
};

} // namespace

Table withColumns(const Table& table, const Names& columns) {
    std::vector<std::size_t> places;
    for (const std::string& name : columns) {
        const std::size_t place = placeOf(table, name);
        for (std::size_t part = 0; part < (hasInterval(table, place) ? 3 : 1); ++part) {
            if (part == 0 || !contains(columns, table.columns[place + part])) {
                places.push_back(place + part);
            }
        }
    }
    Table chosen = table;
    chosen.keyColumns =
        std::ranges::find_if(places, [&](std::size_t place) { return place >= table.keyColumns; }) -
        places.begin();
    const auto pick = [&](auto& cells) {
        const auto all = std::exchange(cells, {});
        std::ranges::transform(places, std::back_inserter(cells),
                               [&](std::size_t place) { return all[place]; });
    };
    pick(chosen.columns);
    std::ranges::for_each(chosen.rows, pick);
    return chosen;
}

Names paperColumnsOf(const Table& table) {
    Names names;
    for (std::size_t place = 0; place < table.columns.size(); place += hasInterval(table, place) ? 3 : 1) {
        names.push_back(table.columns[place]);
    }
    return names;
}

Table forPaper(const Table& table, const RunTable& runs, const Titles& titles, const Names& columns) {
    Table paper = table;
    paper.columns = !columns.empty() ? columns : table.brief;
    paper.columns = paper.columns.empty() ? paperColumnsOf(table) : paper.columns;
    paper.keyColumns = 0;
    paper.rows.assign(table.rows.size(), {});
    for (const std::string& name : paper.columns) {
        const PaperColumn column(table, name, runs, titles);
        paper.headings.push_back(
            {column.heading(name == "a" && !contains(paper.columns, "b")), column.holdsNumbers()});
        for (std::size_t row = 0; row < table.rows.size(); ++row) {
            paper.rows[row].emplace_back(column.cell(table.rows[row]));
        }
    }
    return paper;
}

std::string estimateText(double value, double low, double high) {
    return withInterval(value, low, high, decimalsOfInterval((high - low) / 2, value));
}

std::string pPhrase(double p) {
    const std::string text = pText(p);
    return (text.starts_with('<') ? "p " : "p = ") + text;
}

} // namespace tiltlab
