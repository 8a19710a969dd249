#include "core/charts/make_chart.h"

#include "core/charts/chart_builder.h"

#include <array>

namespace tiltlab {

// Each is defined in the file of its name.
void buildTernary(ChartBuilder& builder);
void buildHeatmap(ChartBuilder& builder);
void buildLine(ChartBuilder& builder);
void buildBar(ChartBuilder& builder);
void buildScatter(ChartBuilder& builder);
void buildScatter3d(ChartBuilder& builder);
void buildHistogram(ChartBuilder& builder);
void buildParallel(ChartBuilder& builder);
void buildPaths(ChartBuilder& builder);
void buildBox(ChartBuilder& builder);
void buildCompletion(ChartBuilder& builder);
void buildSearch(ChartBuilder& builder);

Chart makeChart(const FigureSpec& spec, const ChartSource& source) {
    // In the order of FigureKind.
    constexpr std::array builders{buildTernary, buildHeatmap,   buildLine,       buildBar,
                                  buildScatter, buildScatter3d, buildHistogram,  buildParallel,
                                  buildPaths,   buildBox,       buildCompletion, buildSearch};
    if (source.table.size() == 0) {
        return {.message = "The study has no runs yet."};
    }
    ChartBuilder builder(withDefaultAxes(spec, source.table), source);
    builders.at(static_cast<std::size_t>(spec.kind))(builder);
    return builder.finish();
}

} // namespace tiltlab
