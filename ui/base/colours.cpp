#include "ui/base/colours.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

namespace tiltlab::ui {
namespace {

using Stops = std::array<QRgb, 9>;

// Evenly spaced samples of the maps by van der Walt and Smith, and by Nuñez, Anderton and Renslow (all CC0).
constexpr Stops viridis{0x440154, 0x472d7b, 0x3b528b, 0x2c728e, 0x21918c,
                        0x28ae80, 0x5ec962, 0xaddc30, 0xfde725};
constexpr Stops magma{0x000004, 0x1c1044, 0x4f127b, 0x812581, 0xb5367a,
                      0xe55064, 0xfb8761, 0xfec287, 0xfcfdbf};
constexpr Stops cividis{0x00224e, 0x1a386f, 0x434e6c, 0x61656f, 0x7d7c78,
                        0x9b9476, 0xbcae6c, 0xdec958, 0xfee838};

// Through white, between two of the series' colours.
constexpr Stops orangeBlue{0xb25400, 0xdd8a2e, 0xf0b875, 0xf9dfbd, 0xf5f5f5,
                           0xc4ddec, 0x86b9d9, 0x3f8fc1, 0x075a94};

} // namespace

QColor seriesColour(int index) {
    constexpr std::array<QRgb, 8> colours{0x0072b2, 0xe69f00, 0x009e73, 0xd55e00,
                                          0xcc79a7, 0x56b4e9, 0x8c8c8c, 0xc9bc1f};
    return colours.at(static_cast<std::size_t>(index) % colours.size());
}

QColor seriesGrey(int index) {
    constexpr std::array<QRgb, 4> greys{0x202020, 0x808080, 0xb8b8b8, 0x505050};
    return greys.at(static_cast<std::size_t>(index) % greys.size());
}

QColor greyOf(const QColor& colour) {
    const int grey = qGray(colour.rgb());
    return {grey, grey, grey};
}

QColor runColour(std::size_t run) {
    constexpr std::array order{3, 0, 1, 2, 4, 5, 7, 6}; // the lead is vermilion, as it is alone
    const QColor colour = seriesColour(order.at(run % order.size()));
    return run < order.size() ? colour : colour.darker(170);
}

QColor outcomeColour(int index) {
    constexpr std::array<QRgb, 3> colours{0x0b62b0, 0xf0a93c, 0xc3c9d2};
    return index < 3 ? QColor(colours.at(static_cast<std::size_t>(index))) : seriesColour(index - 1);
}

QColor scaleColour(double fraction, std::string_view map) {
    fraction = std::clamp(fraction, 0.0, 1.0);
    if (map == "grey") {
        return mixed(0xe8e8e8U, 0x101010U, fraction);
    }
    static const std::map<std::string_view, const Stops*> others{
        {"magma", &magma}, {"cividis", &cividis}, {"orange-blue", &orangeBlue}};
    const Stops* stops = others.contains(map) ? others.at(map) : &viridis;
    const double place = fraction * 8;
    const std::size_t below = std::min<std::size_t>(static_cast<std::size_t>(place), 7);
    return mixed(stops->at(below), stops->at(below + 1), place - static_cast<double>(below));
}

QColor mixed(const QColor& from, const QColor& to, double fraction) {
    const auto between = [&](int a, int b) {
        return static_cast<int>(std::lrint(std::lerp(a, b, fraction)));
    };
    return {between(from.red(), to.red()), between(from.green(), to.green()),
            between(from.blue(), to.blue())};
}

} // namespace tiltlab::ui
