// A metric that a script has declared, as its values add up over a run.
#pragma once

#include "core/rolling/script/declaration.h"

#include <algorithm>

namespace tiltlab::rolling {

class OwnMetric {
public:
    explicit OwnMetric(MetricDeclaration declared) : declared_(std::move(declared)) {}

    const Column& column() const { return declared_.column; }

    void add(double value) {
        const Reduction reduction = declared_.reduction;
        if (count_++ == 0 || reduction == Reduction::Last) {
            total_ = value;
        } else if (reduction == Reduction::Min || reduction == Reduction::Max) {
            total_ = reduction == Reduction::Min ? std::min(total_, value) : std::max(total_, value);
        } else {
            total_ += value;
        }
    }

    /// Of no values, a sum is 0, and any other is missing.
    Value result() const {
        if (count_ == 0 && declared_.reduction != Reduction::Sum) {
            return {};
        }
        return declared_.reduction == Reduction::Mean ? total_ / static_cast<double>(count_) : total_;
    }

private:
    MetricDeclaration declared_;
    double total_ = 0;
    std::int64_t count_ = 0;
};

} // namespace tiltlab::rolling
