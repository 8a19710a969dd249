#include "core/charts/make_chart.h"

#include "core/charts/draft.h"

#include <array>

namespace tiltlab {

// Each is defined in the file of its name.
void draftTernary(Draft& draft);
void draftHeatmap(Draft& draft);
void draftLine(Draft& draft);
void draftBar(Draft& draft);
void draftScatter(Draft& draft);
void draftScatter3d(Draft& draft);
void draftHistogram(Draft& draft);
void draftParallel(Draft& draft);
void draftPaths(Draft& draft);
void draftBox(Draft& draft);
void draftCompletion(Draft& draft);
void draftSearch(Draft& draft);

Chart makeChart(const FigureSpec& spec, const ChartSource& source) {
    // In the order of FigureKind.
    constexpr std::array drafters{draftTernary, draftHeatmap,   draftLine,       draftBar,
                                  draftScatter, draftScatter3d, draftHistogram,  draftParallel,
                                  draftPaths,   draftBox,       draftCompletion, draftSearch};
    if (source.table.size() == 0) {
        return {.message = "The study has no runs yet."};
    }
    Draft draft(withDefaultAxes(spec, source.table), source);
    drafters.at(static_cast<std::size_t>(spec.kind))(draft);
    return draft.finish();
}

} // namespace tiltlab
