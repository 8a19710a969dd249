// The scales of a chart whose marks are all there: colours, log axes, and the numbers in its cells.
#include "core/charts/chart_builder.h"

#include <fmt/core.h>

#include <cmath>

namespace tiltlab {
namespace {

constexpr double clippedShare = 0.02; // at each end

void addColours(std::vector<double>& colours, const Panel& panel, bool log) {
    for (const Layer& layer : panel.layers) {
        for (const Mark& mark : layer.marks) {
            if (layer.kind != LayerKind::Ground && (log ? mark.colour > 0 : !std::isnan(mark.colour))) {
                colours.push_back(mark.colour);
            }
        }
    }
}

ColourScale scaleOver(std::vector<double>& colours, double clipped, bool log) {
    if (colours.empty()) {
        return {log ? 0.1 : 0, 1, log};
    }
    const ColourScale scale{quantile(colours, clipped), quantile(colours, 1 - clipped), log};
    if (scale.max > scale.min) {
        return scale;
    }
    if (clipped > 0) {
        return scaleOver(colours, 0, log);
    }
    return log ? ColourScale{scale.min / 2, scale.max * 2, true}
               : ColourScale{scale.min - 0.5, scale.max + 0.5};
}

/// All that a panel draws along one axis.
std::vector<double> placesAlong(const Chart& chart, const Panel& panel, double XY::* coordinate) {
    std::vector<double> places;
    for (const Layer& layer : panel.layers) {
        for (const Mark& mark : layer.marks) {
            const Interval& interval = coordinate == &XY::x ? mark.across : mark.estimation.interval;
            places.insert(places.end(), {mark.at.*coordinate, interval.low, interval.high});
            std::ranges::transform(chart.pointsOf(mark), std::back_inserter(places), coordinate);
        }
    }
    std::ranges::for_each(panel.guides, [&](const Guide& guide) { places.push_back(guide.to.*coordinate); });
    return places;
}

} // namespace

void ChartBuilder::fitColourScales() {
    const double clipped = spec.scale == ScaleMode::Clipped ? clippedShare : 0;
    const bool log = style.lists("log", "colour");
    std::vector<double> all;
    for (Panel& panel : chart.panels) {
        std::vector<double> own;
        addColours(own, panel, log);
        panel.scale = scaleOver(own, clipped, log);
        all.insert(all.end(), own.begin(), own.end());
    }
    const ColumnData* shown = table.find(chart.key.label.subject);
    const bool isRate = (showsShares || (shown != nullptr && shown->rate)) && clipped == 0 && !log;
    chart.key.shared = isRate || spec.scale == ScaleMode::Shared || spec.falls || chart.panels.size() == 1 ||
                       !chart.rowTitles.empty();
    for (const ColourScale shared = isRate ? ColourScale{0, 1} : scaleOver(all, clipped, log);
         Panel & panel : chart.panels) {
        panel.scale = chart.key.shared ? shared : panel.scale;
    }
    remark(clipped > 0 ? "Colours span the 2nd to the 98th percentile" : "");
    remark(log ? "Colours are on a log scale, on which a value of 0 or less is grey" : "");
}

void ChartBuilder::fitLogAxis(ChartAxis Panel::* member, double XY::* coordinate, const std::string& name) {
    // Axes that were alike stay so.
    std::map<std::tuple<std::string, double, double>, std::vector<Panel*>> alike;
    for (Panel& panel : chart.panels) {
        const ChartAxis& axis = panel.*member;
        if (panel.framed && !panel.equalAspect && axis.ticks.empty() &&
            (axis.log || style.lists("log", name))) {
            alike[{axis.label.subject, axis.min, axis.max}].push_back(&panel);
        }
    }
    for (const auto& [range, panels] : alike) {
        std::vector<double> places;
        for (Panel* panel : panels) {
            leaveOutBelowLogScale(*panel, coordinate);
            std::ranges::copy_if(placesAlong(chart, *panel, coordinate), std::back_inserter(places),
                                 [](double place) { return place > 0; });
        }
        if (places.empty()) {
            throw InputError(fmt::format("a log scale needs values above 0, and {} has none", name));
        }
        const auto [least, most] = std::ranges::minmax(places);
        const bool hasBars = std::ranges::count(panels.front()->layers, LayerKind::Bars, &Layer::kind) > 0 &&
                             coordinate == &XY::y;
        const double margin = most > least ? std::pow(most / least, 0.04) : 2;
        for (Panel* panel : panels) {
            ChartAxis& axis = panel->*member;
            axis.log = true;
            axis.min = least / (hasBars ? std::max(margin, 2.0) : margin); // the lowest bar needs some height
            axis.max = most * margin;
        }
    }
}

void ChartBuilder::leaveOutBelowLogScale(Panel& panel, double XY::* coordinate) {
    for (Layer& layer : panel.layers) {
        for (Mark& mark : layer.marks) {
            if (mark.at.*coordinate <= 0) {
                leaveOut(chart.rowsOf(mark), "a place at 0 or less, which a log scale does not have");
                mark.at.y = missing; // a line then has a gap
                mark.estimation.interval = {};
                addOnce(chart.warnings, "a log scale cannot show 0 or less, so some marks are left out");
            }
        }
        if (layer.kind != LayerKind::Line) {
            std::erase_if(layer.marks, [](const Mark& mark) { return std::isnan(mark.at.y); });
        }
    }
}

void ChartBuilder::addNumbersToCells() {
    const double factor = style.lists("percent", "colour") ? 100 : 1;
    double largest = 0;
    for (const Panel& panel : chart.panels) {
        std::ranges::for_each(panel.layers.back().marks,
                              [&](const Mark& mark) { largest = std::fmax(largest, std::abs(mark.colour)); });
    }
    // Two or three digits, and as many decimals in every cell.
    const int decimals =
        std::clamp(static_cast<int>(std::ceil(-std::log10(std::max(largest * factor, 1e-9)) + 1.3)), 0, 6);
    for (Panel& panel : chart.panels) {
        for (std::size_t index = 0; const Mark& mark : panel.layers.back().marks) {
            if (!std::isnan(mark.colour)) {
                panel.cellTexts.push_back({index, fmt::format("{:.{}f}", mark.colour * factor, decimals)});
            }
            ++index;
        }
    }
}

void ChartBuilder::findWhatOccurs() {
    std::set<double> drawn;
    for (const Panel& panel : chart.panels) {
        for (const Layer& layer : panel.layers) {
            for (const Mark& mark : layer.marks) {
                if (layer.kind != LayerKind::Ground && !std::isnan(mark.at.y + mark.colour)) {
                    drawn.insert(mark.colour);
                }
            }
        }
    }
    for (double index = 0; Category & category : chart.key.categories) {
        category.occurs = drawn.contains(index++);
    }
}

} // namespace tiltlab
