// Random numbers that are the same on every machine. Each use has its own named stream, so that adding a
// use never shifts the numbers that another one draws.
#pragma once

#include <cstdint>
#include <limits>
#include <string_view>

namespace tiltlab {

/// SplitMix64: one word of state, so a stream costs nothing to make, and a bootstrap's millions of draws
/// cost little. The `std::` distributions differ between libraries, and are not to be used on it.
class RandomStream {
public:
    using result_type = std::uint64_t;

    RandomStream(std::uint64_t seed, std::string_view name);

    static constexpr result_type min() { return 0; }
    static constexpr result_type max() { return std::numeric_limits<result_type>::max(); }

    result_type operator()() {
        state_ += 0x9e3779b97f4a7c15U;
        std::uint64_t mixed = (state_ ^ (state_ >> 30U)) * 0xbf58476d1ce4e5b9U;
        mixed = (mixed ^ (mixed >> 27U)) * 0x94d049bb133111ebU;
        return mixed ^ (mixed >> 31U);
    }

    /// One of 0 to count - 1, with a bias of at most count / 2^32.
    std::uint32_t below(std::uint32_t count) {
        return static_cast<std::uint32_t>((((*this)() >> 32U) * count) >> 32U);
    }

    double uniform(double low, double high);
    /// With mean 0 and standard deviation 1.
    double normal();

private:
    std::uint64_t state_;
};

} // namespace tiltlab
