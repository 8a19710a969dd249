#include "core/base/random.h"

#include "core/base/hash.h"

#include <boost/random/normal_distribution.hpp>
#include <boost/random/uniform_real_distribution.hpp>

namespace tiltlab {

RandomStream::RandomStream(std::uint64_t seed, std::string_view name) : state_(hashText(name, seed)) {}

double RandomStream::uniform(double low, double high) {
    return boost::random::uniform_real_distribution<double>(low, high)(*this);
}

double RandomStream::normal() {
    return boost::random::normal_distribution<double>()(*this);
}

} // namespace tiltlab
