// An axis of equal slots, numbered from 0: one for each value of a column, or for each bin of its range.
#pragma once

#include "core/charts/chart.h"

#include <unordered_map>

namespace tiltlab {

class Slots {
public:
    static constexpr double fill = 0.76; ///< the share of a slot that its bars or boxes take

    /// `values` are the column's different cells, in the order to show them. `bins` of 0 keeps each apart,
    /// unless they were sampled, or are too many to see; those get bins with round edges.
    Slots(const ColumnData& cells, std::vector<double> values, int bins);

    int size() const { return size_; }
    bool isBinned() const { return binned_; }
    int slotOf(Row row) const;
    std::map<int, Rows> split(const Rows& rows) const;
    /// A slot's value, or the middle of its bin.
    Value valueOf(int slot) const;
    /// Slot i reaches from i - 0.5 to i + 0.5.
    ChartAxis axis(const Titles& titles) const;

private:
    double edge(double slot) const;

    const ColumnData& cells_;
    std::vector<double> values_;
    std::unordered_map<double, int> places_;
    int size_ = 0;
    bool binned_ = false;
    double least_ = 0; ///< the outer edges of the bins
    double most_ = 0;
};

/// Whether more than a few ascending values lie on no even grid, and are not short enough to have been typed.
bool looksSampled(const std::vector<double>& ascending);

/// The least of 1, 2, 5, 10, 20 and so on, at any power of ten, that is at least `size`.
double roundStep(double size);

} // namespace tiltlab
