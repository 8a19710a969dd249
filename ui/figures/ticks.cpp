#include "ui/figures/ticks.h"

#include "core/charts/slots.h"

#include <fmt/core.h>

#include <cmath>

namespace tiltlab::ui {
namespace {

constexpr int mostTicks = 16;
constexpr double leastPlain = 1e-4; // a number outside these is written with a power of ten
constexpr double mostPlain = 1e6;

std::string withMinus(const std::string& number) {
    return number.starts_with('-') ? "−" + number.substr(1) : number;
}

/// With as many decimals as `step` has.
std::string tickText(double value, double step) {
    const double size = std::abs(value);
    if (size > 0 && (size < leastPlain || size >= mostPlain) && size < 100 * step) {
        const double power = std::floor(std::log10(size) + 1e-9);
        const double factor = tidied(value / std::pow(10, power));
        return fmt::format("{}$10^{{{}}}$", factor == 1 ? "" : withMinus(toText(factor)) + "×", power);
    }
    const int decimals =
        size == 0 && step < leastPlain ? 0 : static_cast<int>(std::ceil(-std::log10(step) - 1e-9));
    return withMinus(fmt::format("{:.{}f}", value + 0.0, std::max(decimals, 0)));
}

std::vector<Tick> evenTicks(const ChartAxis& axis, double wanted) {
    const double factor = axis.percent ? 100 : 1;
    std::vector<Tick> ticks;
    for (int more = 0; ticks.size() < 2 && more < mostTicks / 2; ++more) {
        const double step = std::max(roundStep((axis.max - axis.min) / (std::clamp(wanted, 1.5, 8.0) + more)),
                                     axis.whole ? 1.0 : 0.0);
        ticks.clear();
        for (int i = 0; i <= mostTicks; ++i) {
            if (const double at = (std::ceil(axis.min / step - 1e-9) + i) * step;
                at <= axis.max + step * 1e-9) {
                ticks.push_back({at, {tickText(at * factor, step * factor)}});
            }
        }
    }
    return ticks;
}

std::vector<Tick> logTicks(const ChartAxis& axis, double wanted) {
    const double factor = axis.percent ? 100 : 1;
    const double decades = std::log10(axis.max) - std::log10(axis.min);
    const int stride =
        std::max(1, static_cast<int>(std::ceil(decades / std::clamp(wanted * 1.3, 2.0, 10.0))));
    std::vector<double> multiples{1};
    if (wanted >= 1.8 * decades && decades < 3) {
        multiples = wanted >= 2.7 * decades ? std::vector{1.0, 2.0, 5.0} : std::vector{1.0, 3.0};
    }
    const bool inPowers = multiples.size() == 1 && (axis.min * factor < 1e-3 || axis.max * factor > 1e5);
    std::vector<Tick> ticks;
    for (auto power = static_cast<int>(std::floor(std::log10(axis.min) / stride)) * stride;
         power <= std::log10(axis.max) + 1e-9; power += stride) {
        const double unit = std::pow(10, power);
        for (const double multiple : multiples) {
            if (const double at = multiple * unit;
                at >= axis.min * (1 - 1e-9) && at <= axis.max * (1 + 1e-9)) {
                ticks.push_back({at,
                                 {inPowers ? fmt::format("$10^{{{}}}$", std::lrint(std::log10(at * factor)))
                                           : tickText(at * factor, unit * factor)}});
            }
        }
    }
    return ticks;
}

} // namespace

std::vector<Tick> roundTicks(const ChartAxis& axis, double wanted) {
    std::vector<Tick> ticks = axis.log ? logTicks(axis, wanted) : std::vector<Tick>();
    return ticks.size() < 2 ? evenTicks(axis, wanted) : ticks;
}

} // namespace tiltlab::ui
