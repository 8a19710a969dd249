#include "core/charts/make_chart.h"

#include "core/charts/chart_builder.h"

#include <array>

namespace tiltlab {

Chart makeChart(const FigureSpec& spec, const ChartSource& source) {
    // In the order of FigureKind.
    constexpr std::array builders{buildTernary,  buildHeatmap,   buildLine,       buildBar,
                                  buildScatter,  buildScatter3d, buildHistogram,  buildParallel,
                                  buildPaths,    buildBox,       buildCompletion, buildSearch,
                                  buildTradeoff, buildRanking,   buildPairs,      buildProfile};
    if (source.table.size() == 0) {
        return {.message = "The study has no runs yet."};
    }
    ChartBuilder builder(withDefaultAxes(spec, source.table), source);
    builders.at(static_cast<std::size_t>(spec.kind))(builder);
    return builder.finish();
}

} // namespace tiltlab
