// The mean of values that come one at a time.
#pragma once

#include <cmath>
#include <limits>

namespace tiltlab {

/// Summing differences makes the mean of equal values exactly that value, so that ties stay ties.
class RunningMean {
public:
    void add(double value) {
        first_ = count_ == 0 ? value : first_;
        excess_ += value - first_;
        ++count_;
    }

    double sum() const { return first_ * count_ + excess_; }

    /// NaN for no values.
    double mean() const {
        if (count_ == 0) {
            return std::numeric_limits<double>::quiet_NaN();
        }
        return first_ == std::round(first_) ? sum() / count_ : first_ + excess_ / count_;
    }

private:
    double first_ = 0;
    double excess_ = 0;
    double count_ = 0;
};

} // namespace tiltlab
