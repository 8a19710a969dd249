// The path map: the stage from above with the runs' stored tracks, or with how often they fall out where.
#include "core/charts/draft.h"
#include "core/charts/slots.h"
#include "core/charts/stage_map.h"
#include "core/study/study_reader.h"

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
    PathPanel(Draft& draft, const Group& group, std::function<double(Row)> colourOf)
        : draft_(draft), panel_(draft.addPanel(group)), colourOf_(std::move(colourOf)) {
        const Cells& stages = draft.table[column::stage];
        if (varies(stages, group.rows)) {
            throw InputError("a path map needs a panel for each stage");
        }
        const Scene scene = StudyReader(studyOf(group.rows.front()))
                                .stage(toText(stages.value(group.rows.front())), draft.source.worlds)
                                .stage->scene();
        bounds_ = boundsOf(scene);
        drawStageMap(draft.chart, panel_, scene);
        cell_ = roundStep(std::max(panel_.x.max - panel_.x.min, panel_.y.max - panel_.y.min) / 60);

        const bool several = draft.table.find(column::study) != nullptr;
        for (const Group& study :
             groupRows(draft.table, group.rows, several ? Names{column::study} : Names{})) {
            addTracks(study.rows);
        }
        panel_.layers.push_back(std::move(paths_));
        if (draft.spec.falls) {
            addFalls();
        }
    }

    bool hasTracks() const { return hasTracks_; }

private:
    const Path& studyOf(Row row) const { return draft_.source.studies.at(draft_.table.id(row).study); }

    void addTracks(const Rows& rows) {
        std::vector<std::int64_t> numbers;
        for (const Row row : rows) {
            numbers.push_back(draft_.table.id(row).run);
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
        if (draft_.spec.falls) {
            if (const std::optional<XY> edge = takeOff(track, bounds_)) {
                falls_[{std::floor(edge->x / cell_), std::floor(edge->y / cell_)}].push_back(row);
            }
            return;
        }
        std::vector<XY> course;
        for (const Point& point : track.points) {
            course.push_back({point.x, point.y});
            if (draft_.source.withData) {
                const auto metres = [](float coordinate) { return std::round(coordinate * 100.0) / 100; };
                draft_.addData(draft_.keyOf(row), {static_cast<double>(draft_.table.id(row).run),
                                                   metres(point.x), metres(point.y)});
            }
        }
        draft_.addMark(paths_, course.back(), {&row, 1}, course).colour = colourOf_(row);
    }

    void addFalls() {
        Layer& layer = panel_.layers.emplace_back();
        for (const auto& [slot, rows] : falls_) {
            const XY corner = XY{slot.first, slot.second} * cell_;
            const XY middle = corner + XY{cell_, cell_} * 0.5;
            const auto count = static_cast<double>(rows.size());
            draft_.addMark(layer, middle, rows, rectangle(corner, corner + XY{cell_, cell_})).colour = count;
            draft_.addData(draft_.keyOf(rows.front()), {middle.x, middle.y, count});
        }
    }

    Draft& draft_;
    Panel& panel_;
    std::function<double(Row)> colourOf_;
    bool hasTracks_ = false;
    Bounds bounds_;
    double cell_ = 1; ///< m
    Layer paths_{LayerKind::Paths};
    std::map<std::pair<double, double>, Rows> falls_;
};

} // namespace

void draftPaths(Draft& draft) {
    const Rows rows = draft.atMost(draft.usableRows({}), mostPaths);
    std::function<double(Row)> colourOf;
    if (draft.spec.falls) {
        draft.chart.key = {KeyKind::Scale, "runs that fall out here"};
        draft.split(rows, Draft::Apart::InPanels);
    } else {
        colourOf = draft.colourEachRun(rows);
    }
    if (!draft.spec.panel) {
        std::erase(draft.panelColumns, column::agent); // their paths are best compared on one map
        addOnce(draft.panelColumns, column::stage);
    }
    draft.chart.caption =
        draft.spec.falls ? "where runs fall out, seen from above" : "paths of the runs, seen from above";
    draft.setDataColumns(draft.spec.falls ? Names{"x", "y", "n"} : Names{column::run, "x", "y"});
    bool hasTracks = rows.empty();
    for (const Group& group : draft.panelGroups(rows)) {
        if (!draft.source.stop.stop_requested()) {
            hasTracks = PathPanel(draft, group, colourOf).hasTracks() || hasTracks;
        }
    }
    if (!hasTracks) {
        draft.remark("The study keeps no tracks, since its experiment has tracks = false");
    }
}

} // namespace tiltlab
