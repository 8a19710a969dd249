// The path map: the stage from above with the runs' stored tracks, or with how often they fall out where.
#include "core/charts/chart_builder.h"
#include "core/charts/slots.h"
#include "core/charts/stage_map.h"
#include "core/study/study_reader.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace tiltlab {
namespace {

constexpr std::size_t mostPaths = 30'000;

/// Where a track that ends below the stage began its last free fall: walking back from the end, the first
/// point after which it did not drop ever faster.
std::optional<XY> takeOff(const Track& track, const Bounds& stage) {
    constexpr float leastGain = 0.025F; // m a stride; more than rounding to centimetres can fake
    const std::vector<Point>& points = track.points;
    if (points.back().z >= stage.min.z) {
        return std::nullopt;
    }
    const auto drop = [&](std::size_t to) { return points[to - 1].z - points[to].z; };
    std::size_t last = points.size() < 2 ? 0 : points.size() - 2; // the final stride may be a short one
    while (last >= 2 && drop(last) > drop(last - 1) + leastGain) {
        --last;
    }
    const Point edge = points[last == 0 ? 0 : last - 1];
    return XY{edge.x, edge.y};
}

class PathPanel {
public:
    PathPanel(ChartBuilder& builder, const Group& group, std::function<double(Row)> colourOf)
        : builder_(builder), panel_(builder.addPanel(group)), colourOf_(std::move(colourOf)) {
        const ColumnData& stages = builder.table[column::stage];
        if (varies(stages, group.rows) || !variantColumns(builder.table, group.rows).empty()) {
            throw InputError("a path map needs a panel for each stage, and for each variant of one");
        }
        const StudyReader first(studyOf(group.rows.front()));
        Settings values = first.row(builder.table.id(group.rows.front()).run);
        std::erase_if(values, [](const auto& cell) { return isMissing(cell.second); });
        const Scene scene = first.stage(toText(stages.value(group.rows.front())), builder.source.worlds)
                                .stage->variant(values)
                                ->scene();
        bounds_ = boundsOf(scene);
        drawStageMap(builder.chart, panel_, scene);
        cell_ = roundStep(std::max(panel_.x.max - panel_.x.min, panel_.y.max - panel_.y.min) / 60);

        const bool several = builder.table.find(column::study) != nullptr;
        for (const Group& study :
             groupRows(builder.table, group.rows, several ? Names{column::study} : Names{})) {
            addTracks(study.rows);
        }
        panel_.layers.push_back(std::move(paths_));
        if (builder.spec.falls) {
            addFalls();
        }
    }

    bool hasTracks() const { return hasTracks_; }

private:
    const Path& studyOf(Row row) const { return builder_.source.studies.at(builder_.table.id(row).study); }

    void addTracks(const Rows& rows) {
        std::vector<std::int64_t> numbers;
        for (const Row row : rows) {
            numbers.push_back(builder_.table.id(row).run);
        }
        std::int64_t last = 0;
        StudyReader(studyOf(rows.front())).forEachTrack(numbers, [&](std::int64_t run, const Track& track) {
            if (std::exchange(last, run) != run) { // a run's first track is that of its own agent
                addTrack(rows[std::ranges::lower_bound(numbers, run) - numbers.begin()], track);
            }
        });
    }

    void addTrack(Row row, const Track& track) {
        hasTracks_ = true;
        if (builder_.spec.falls) {
            if (const std::optional<XY> edge = takeOff(track, bounds_)) {
                falls_[{std::floor(edge->x / cell_), std::floor(edge->y / cell_)}].push_back(row);
            }
            return;
        }
        std::vector<XY> course;
        for (const Point& point : track.points) {
            course.push_back({point.x, point.y});
            if (builder_.source.withData) {
                const auto metres = [](float coordinate) { return std::round(coordinate * 100.0) / 100; };
                builder_.addData(builder_.keyOf(row), {static_cast<double>(builder_.table.id(row).run),
                                                       metres(point.x), metres(point.y)});
            }
        }
        builder_.addMark(paths_, course.back(), {&row, 1}, course).colour = colourOf_(row);
    }

    void addFalls() {
        Layer& layer = panel_.layers.emplace_back();
        for (const auto& [slot, rows] : falls_) {
            const XY corner = XY{slot.first, slot.second} * cell_;
            const XY middle = corner + XY{cell_, cell_} * 0.5;
            const auto count = static_cast<double>(rows.size());
            builder_.addMark(layer, middle, rows, rectangle(corner, corner + XY{cell_, cell_})).colour =
                count;
            builder_.addData(builder_.keyOf(rows.front()), {middle.x, middle.y, count});
        }
    }

    ChartBuilder& builder_;
    Panel& panel_;
    std::function<double(Row)> colourOf_;
    bool hasTracks_ = false;
    Bounds bounds_;
    double cell_ = 1; ///< m
    Layer paths_{LayerKind::Paths};
    std::map<std::pair<double, double>, Rows> falls_;
};

/// Of more stages and variants than a figure can have panels, keeps the first few.
void keepFirstMaps(ChartBuilder& builder, Rows& rows, Names variables) {
    constexpr std::size_t shown = 12;
    variables.insert(variables.begin(), column::stage);
    const std::vector<Group> maps = groupRows(builder.table, rows, variables);
    if (maps.size() <= ChartBuilder::maxPanels) {
        return;
    }
    rows.clear();
    for (std::size_t map = 0; map < maps.size(); ++map) {
        if (map < shown) {
            std::ranges::copy(maps[map].rows, std::back_inserter(rows));
        } else {
            builder.leaveOut(maps[map].rows, fmt::format("a stage or variant beyond the first {}", shown));
        }
    }
    std::ranges::sort(rows);
}

} // namespace

void buildPaths(ChartBuilder& builder) {
    Rows rows = builder.usableRows({});
    const Names variables = variantColumns(builder.table, rows);
    if (!builder.spec.panel) {
        keepFirstMaps(builder, rows, variables);
    }
    rows = builder.atMost(std::move(rows), mostPaths);
    std::function<double(Row)> colourOf;
    if (builder.spec.falls) {
        builder.chart.key = {KeyKind::Scale, {"Runs that fall out here"}};
        builder.split(rows, ChartBuilder::Apart::InPanels);
    } else {
        colourOf = builder.colourEachRun(rows);
    }
    if (!builder.spec.panel) {
        std::erase(builder.panelColumns, column::agent); // their paths are best compared on one map
        addOnce(builder.panelColumns, column::stage);
        std::ranges::for_each(variables,
                              [&](const std::string& name) { addOnce(builder.panelColumns, name); });
    }
    builder.chart.caption =
        builder.spec.falls ? "where runs fall out, seen from above" : "paths of the runs, seen from above";
    builder.setDataColumns(builder.spec.falls ? Names{"x", "y", "n"} : Names{column::run, "x", "y"});
    bool hasTracks = rows.empty();
    for (const Group& group : builder.panelGroups(rows)) {
        if (!builder.source.stop.stop_requested()) {
            hasTracks = PathPanel(builder, group, colourOf).hasTracks() || hasTracks;
        }
    }
    if (!hasTracks) {
        builder.remark("The study keeps no tracks, since its experiment has tracks = false");
    }
}

} // namespace tiltlab
