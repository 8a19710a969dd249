#include "core/experiment/decimal_range.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace tiltlab {

DecimalRange::DecimalRange(const Range& range, const std::string& name, const SourceLocation& place) {
    const auto refusal = [&](const std::string& cause) {
        return InputError(place, fmt::format("the range of {} {}", name, cause));
    };
    if (range.step == 0) {
        throw refusal("has a step of zero");
    }

    constexpr double exactLimit = 1e15; // below 2^53, so that every scaled value is a whole double
    const auto isWhole = [&](double value) { return std::round(value * scale_) / scale_ == value; };
    const double largest = std::max({std::abs(range.from), std::abs(range.to), std::abs(range.step), 1.0});
    while (largest * scale_ <= exactLimit &&
           !(isWhole(range.from) && isWhole(range.to) && isWhole(range.step))) {
        scale_ *= 10;
    }
    if (largest * scale_ > exactLimit) {
        throw refusal("needs more than 15 digits; round its ends and its step");
    }

    from_ = std::llround(range.from * scale_);
    step_ = std::llround(range.step * scale_);
    const std::int64_t span = std::llround(range.to * scale_) - from_;
    if (span != 0 && (span < 0) != (step_ < 0)) {
        throw refusal(
            fmt::format("never gets from {} to {} in steps of {}", range.from, range.to, range.step));
    }
    size_ = span / step_ + 1;
    if (span % step_ != 0) {
        throw refusal(fmt::format("must end on a step: from {} in steps of {} it meets {} and {}, but not {}",
                                  range.from, range.step, at(size_ - 1), at(size_), range.to));
    }
}

} // namespace tiltlab
