#include "core/charts/slots.h"

#include "core/analysis/group.h"
#include "core/charts/figure_spec.h"

#include <algorithm>
#include <cmath>

namespace tiltlab {

namespace {

/// 0 for the values of a grid or a list, which each get a slot.
int suitableBins(const std::vector<double>& ascending) {
    constexpr std::ptrdiff_t longestList = 24;
    constexpr int binsOfAFineGrid = 40;
    constexpr int mostBinsOfASample = 20;
    const auto count = static_cast<double>(ascending.size());
    if (std::ssize(ascending) <= longestList) {
        return 0;
    }
    double leastGap = INFINITY;
    for (std::size_t i = 1; i < ascending.size(); ++i) {
        leastGap = std::min(leastGap, ascending[i] - ascending[i - 1]);
    }
    const auto isOnGrid = [&](double value) {
        return std::abs(std::remainder((value - ascending.front()) / leastGap, 1.0)) < 0.01;
    };
    const bool isDense = (ascending.back() - ascending.front()) / leastGap < 10 * count;
    if (isDense && std::ranges::all_of(ascending, isOnGrid)) {
        return count > maxBins ? binsOfAFineGrid : 0;
    }
    // About four settings to a cell where two sampled columns cross.
    return std::clamp(static_cast<int>(std::sqrt(count / 4)), 3, mostBinsOfASample);
}

} // namespace

double roundStep(double size) {
    const double power = std::pow(10, std::floor(std::log10(size)));
    for (const double factor : {1.0, 2.0, 5.0}) {
        if (factor * power >= size * (1 - 1e-9)) {
            return factor * power;
        }
    }
    return 10 * power;
}

Slots::Slots(const ColumnData& cells, const Rows& rows, int bins)
    : cells_(cells), values_(distinctCells(cells, rows)), size_(static_cast<int>(values_.size())) {
    const int wanted = bins == 0 ? suitableBins(values_) : bins;
    binned_ = cells.isNumeric() && wanted > 0 && wanted < size_;
    size_ = binned_ ? wanted : size_;
}

int Slots::slotOf(Row row) const {
    if (!binned_) {
        return static_cast<int>(std::ranges::lower_bound(values_, cells_[row]) - values_.begin());
    }
    const double fraction = (cells_[row] - values_.front()) / (values_.back() - values_.front());
    return std::min(static_cast<int>(fraction * size_ + 1e-9), size_ - 1); // a value on an edge goes up
}

std::map<int, Rows> Slots::split(const Rows& rows) const {
    std::map<int, Rows> bySlot;
    for (const Row row : rows) {
        bySlot[slotOf(row)].push_back(row);
    }
    return bySlot;
}

double Slots::edge(double slot) const {
    return std::lerp(values_.front(), values_.back(), slot / size_);
}

Value Slots::valueOf(int slot) const {
    return binned_ ? Value(edge(slot + 0.5)) : cells_.decode(values_[slot]);
}

ChartAxis Slots::axis() const {
    constexpr double mostLabels = 6;
    ChartAxis axis{cells_.label(), -0.5, size_ - 0.5};
    const int stride =
        cells_.isNumeric() ? static_cast<int>(roundStep(std::max(1.0, size_ / mostLabels))) : 1;
    for (int slot = 0; slot < size_ + static_cast<int>(binned_); slot += stride) {
        axis.ticks.push_back(binned_ ? Tick{slot - 0.5, rounded(edge(slot))}
                                     : Tick{static_cast<double>(slot), toText(valueOf(slot))});
    }
    return axis;
}

} // namespace tiltlab
