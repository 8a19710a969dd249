#include "ui/share/page_figures.h"

#include "ui/figures/clipping.h"
#include "ui/figures/figure_file.h"
#include "ui/figures/picking.h"
#include "ui/share/parts.h"

namespace tiltlab::ui {
namespace {

constexpr qreal frameUnits = 10'000;
constexpr qreal pathDetail = 150; // of those: how near a path's corners may be

/// Each panel's frame, in the units in which the page has its marks.
std::vector<Frame> unitFrames(const Chart& chart) {
    std::vector<Frame> frames;
    frames.reserve(chart.panels.size());
    for (const Panel& panel : chart.panels) {
        frames.push_back({{0, 0, frameUnits, frameUnits}, &panel.x, &panel.y});
    }
    return frames;
}

/// From the mark's centre, so that cells of one shape share it.
std::vector<int> outlineFrom(const Picker& picker, const Hit& hit) {
    const bool isPath = hit.kind == LayerKind::Paths;
    const QPolygonF outline = picker.outlineOf(hit);
    std::vector<int> steps;
    for (const QPointF corner :
         isPath ? thinned(outline, pathDetail) : areaWithin(outline, picker.frames[hit.panel].rect)) {
        const QPoint step = (corner - picker.centreOf(hit)).toPoint();
        steps.insert(steps.end(), {step.x(), step.y()});
    }
    return steps;
}

PageJson pictureOf(const Chart& chart, const Page& page) {
    const Print print(chart, page);
    PageJson frames = PageJson::array();
    for (const Frame& frame : print.layout().frames) {
        frames.push_back({frame.rect.x(), frame.rect.y(), frame.rect.width(), frame.rect.height()});
    }
    return {{"svg", print.svg().toStdString()}, {"width", print.layout().size.width()}, {"frames", frames}};
}

} // namespace

Rows typicalRows(const Chart& chart, const RunTable& table) {
    const std::vector<Frame> frames = unitFrames(chart);
    Rows rows;
    for (const Hit& hit : Picker{chart, frames}.all()) {
        rows.push_back(typicalRow(chart, *hit.mark, table));
    }
    return rows;
}

QByteArray figureParts(const std::string& name, const Chart& chart, const RunTable& table,
                       const std::vector<bool>& listed) {
    const std::vector<Frame> frames = unitFrames(chart);
    const Picker picker{chart, frames};
    PageJson marks = PageJson::array();
    PageJson outlines = PageJson::array();
    std::map<std::vector<int>, std::size_t> places;
    for (const Hit& hit : picker.all()) {
        const auto [outline, isNew] = places.try_emplace(outlineFrom(picker, hit), places.size());
        if (isNew) {
            outlines.push_back(outline->first);
        }
        std::vector<std::int64_t> runs;
        for (const Row row :
             chart.rowsOf(*hit.mark).first(hit.mark->rows.count > 1 ? hit.mark->rows.count : 0)) {
            if (listed[row]) {
                runs.push_back(table.id(row).run);
            }
        }
        const QPoint centre = picker.centreOf(hit).toPoint();
        marks.push_back({hit.panel, hit.kind == LayerKind::Paths ? 1 : 0, centre.x(), centre.y(),
                         outline->second, table.id(typicalRow(chart, *hit.mark, table)).run,
                         differences(std::move(runs)), joined(describeMark(chart, *hit.mark, table), "\n")});
    }
    constexpr const char* font = "Liberation Sans"; // with Arial's metrics, which every system has
    constexpr double tallest = 900;                 // mm; the page scrolls
    const double narrow = chart.panels.front().framed ? 90 : 70; // triangles then stand one under another
    return packedPart(name, {{"marks", marks}, {"outlines", outlines}}) +
           packedPart(name + "-wide",
                      pictureOf(chart, {.width = 190, .maxHeight = tallest, .fontSize = 8.5, .font = font})) +
           packedPart(name + "-narrow",
                      pictureOf(chart, {.width = narrow, .maxHeight = tallest, .fontSize = 8, .font = font}));
}

} // namespace tiltlab::ui
