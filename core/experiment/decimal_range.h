// The values of a range, computed in scaled decimal integers: 0.1 three times is 0.3, and the end is met.
#pragma once

#include "core/experiment/experiment.h"

#include <cstdint>

namespace tiltlab {

class DecimalRange {
public:
    /// Throws unless whole steps lead from one end to the other. `name` is the parameter's.
    DecimalRange(const Range& range, const std::string& name, const SourceLocation& place);

    std::int64_t size() const { return size_; }
    double at(std::int64_t index) const { return static_cast<double>(from_ + index * step_) / scale_; }

private:
    double scale_ = 1;
    std::int64_t from_ = 0;
    std::int64_t step_ = 0;
    std::int64_t size_ = 0;
};

} // namespace tiltlab
