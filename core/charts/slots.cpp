#include "core/charts/slots.h"

#include "core/charts/figure_spec.h"

#include <cmath>

namespace tiltlab {
namespace {

constexpr std::size_t longestList = 24;

/// 0 for the values of a grid or a list, which each get a slot.
int suitableBins(const std::vector<double>& ascending) {
    constexpr int binsOfAFineGrid = 40;
    constexpr int mostBinsOfASample = 20;
    if (!looksSampled(ascending)) {
        return ascending.size() > maxBins ? binsOfAFineGrid : 0;
    }
    // About three settings to a cell where two sampled columns cross.
    return std::clamp(static_cast<int>(std::sqrt(ascending.size() / 3)), 3, mostBinsOfASample);
}

} // namespace

bool looksSampled(const std::vector<double>& ascending) {
    constexpr std::size_t few = 6;
    const auto isShort = [](double value) { return parseNumber(rounded(value)) == value; };
    if (ascending.size() <= few ||
        (ascending.size() <= longestList && std::ranges::all_of(ascending, isShort))) {
        return false;
    }
    double leastGap = INFINITY;
    for (std::size_t i = 1; i < ascending.size(); ++i) {
        leastGap = std::min(leastGap, ascending[i] - ascending[i - 1]);
    }
    const auto isOnGrid = [&](double value) {
        return std::abs(std::remainder((value - ascending.front()) / leastGap, 1.0)) < 0.01;
    };
    const bool isDense =
        (ascending.back() - ascending.front()) / leastGap < 10 * static_cast<double>(ascending.size());
    // Sobol's points lie on an even grid too, but on one that begins nowhere in particular.
    const bool isAnchored =
        isShort(ascending.front()) || std::abs(std::remainder(ascending.front() / leastGap, 1.0)) < 1e-4;
    return !isDense || !isAnchored || !std::ranges::all_of(ascending, isOnGrid);
}

double roundStep(double size) {
    const double power = std::pow(10, std::floor(std::log10(size)));
    for (const double factor : {1.0, 2.0, 5.0}) {
        if (factor * power >= size * (1 - 1e-9)) {
            return factor * power;
        }
    }
    return 10 * power;
}

Slots::Slots(const ColumnData& cells, std::vector<double> values, int bins)
    : cells_(cells), values_(std::move(values)), size_(static_cast<int>(values_.size())) {
    const bool mayBin = cells.isNumeric() && std::ranges::is_sorted(values_);
    const int wanted = mayBin && bins == 0 ? suitableBins(values_) : bins;
    binned_ = mayBin && wanted > 0 && wanted < size_;
    if (!binned_) {
        std::ranges::for_each(values_, [this](double value) { places_.emplace(value, places_.size()); });
        return;
    }
    least_ = values_.front();
    most_ = values_.back();
    size_ = wanted;
    if (bins == 0) {
        const double width = roundStep((most_ - least_) / (1.5 * wanted));
        least_ = tidied(std::floor(least_ / width + 1e-9) * width);
        most_ = tidied(std::ceil(most_ / width - 1e-9) * width);
        size_ = static_cast<int>(std::lround((most_ - least_) / width));
    }
}

int Slots::slotOf(Row row) const {
    if (!binned_) {
        return places_.at(cells_[row]);
    }
    const double fraction = (cells_[row] - least_) / (most_ - least_);
    return std::clamp(static_cast<int>(fraction * size_ + 1e-9), 0, size_ - 1); // a value on an edge goes up
}

std::map<int, Rows> Slots::split(const Rows& rows) const {
    std::map<int, Rows> bySlot;
    for (const Row row : rows) {
        bySlot[slotOf(row)].push_back(row);
    }
    return bySlot;
}

double Slots::edge(double slot) const {
    return std::lerp(least_, most_, slot / size_);
}

Value Slots::valueOf(int slot) const {
    return binned_ ? Value(edge(slot + 0.5)) : cells_.decode(values_[slot]);
}

ChartAxis Slots::axis(const Titles& titles) const {
    constexpr int mostNamed = 8;
    constexpr double mostLabels = 6;
    ChartAxis axis{{titles.labelOf(cells_), cells_.name}, -0.5, size_ - 0.5};
    axis.named =
        !cells_.isNumeric() || (!binned_ && (size_ <= mostNamed || !std::ranges::is_sorted(values_)));
    const int stride = axis.named ? 1 : static_cast<int>(roundStep(std::max(1.0, size_ / mostLabels)));
    for (int slot = 0; slot < size_ + static_cast<int>(binned_); slot += stride) {
        axis.ticks.push_back(binned_
                                 ? Tick{slot - 0.5, {rounded(tidied(edge(slot)))}}
                                 : Tick{static_cast<double>(slot),
                                        {titles.of(cells_, valueOf(slot)), titleKey(cells_, valueOf(slot))}});
    }
    return axis;
}

} // namespace tiltlab
