// The open studies, and the one filter and one selection that all views share.
#pragma once

#include "core/charts/make_chart.h"
#include "ui/models/open_study.h"

#include <QPointer>
#include <memory>
#include <vector>

namespace tiltlab::ui {

using RunIds = std::shared_ptr<const std::vector<RunId>>;

/// The shown studies at one moment. Any thread may read it.
struct Snapshot {
    std::vector<Path> paths; ///< in the order of RunId::study
    std::shared_ptr<const RunTable> table = std::make_shared<RunTable>();
    Filter filter;
    std::shared_ptr<const Rows> rows = std::make_shared<Rows>(); ///< that pass the filter

    Titles titles; ///< where the studies differ, those of the first

    bool empty() const { return paths.empty(); }
    ChartSource chartSource(Worlds worlds, std::stop_token stop) const {
        return {*table, filter, paths, std::move(worlds), false, std::move(stop), false, titles};
    }
};

class Workspace : public QObject {
    Q_OBJECT

public:
    explicit Workspace(Worlds worlds);

    const Worlds& worlds() const { return worlds_; }

    /// Reads the studies on another thread, and then shows them alone, and selects `run` of the first.
    void open(const std::vector<Path>& paths, std::optional<std::int64_t> run = {});
    /// Shows the study alone. One that is open already stays as it is.
    OpenStudy& add(StudyContents contents);
    void close(OpenStudy& study);
    const std::vector<std::unique_ptr<OpenStudy>>& studies() const { return studies_; }
    /// The open ones that were not imported, and are still there.
    std::vector<Path> simulatedStudies() const;
    bool isShown(const OpenStudy& study) const;
    void setShown(OpenStudy& study, bool shown);

    const Snapshot& snapshot() const { return snapshot_; }
    /// By its position in the snapshot. The first keeps the figure tabs. May be null.
    OpenStudy* shownStudy(int index = 0) const;

    /// In all the shown studies.
    void setTitle(const std::string& subject, const std::string& title);

    const Filter& filter() const { return filter_; }
    /// A clause that does not fit is dropped, with `filterRefused`.
    void setFilter(Filter filter);
    void addClause(const std::string& clause);
    void keepOnly(std::vector<RunId> runs);
    std::vector<RunId> starredRuns() const;

    /// The first run leads the replay.
    const std::vector<RunId>& selection() const { return selection_; }
    /// With a frame, the replay waits there.
    void select(std::vector<RunId> runs, std::optional<int> frame = {});
    std::optional<int> wantedFrame() const { return wantedFrame_; }
    /// Adds the run to the selection, or takes it out.
    void toggle(RunId run);

    /// The runs of a pooled mark, which the table shows in place of all. May be null.
    const RunIds& listed() const { return listed_; }
    void setListed(RunIds runs);
    /// Lists the starred runs, which figures then mark among all the others.
    void listStarred();
    bool listsStarred() const { return listsStarred_; }

signals:
    /// The list of open studies, or which are shown.
    void studiesChanged();
    void opened(const tiltlab::Path& path);
    /// The snapshot is now of studies that `open` was given without a run.
    void openedFromFile();
    /// `earlier` says whether views may let their work on the last snapshot finish: it has only gained runs.
    void snapshotChanged(tiltlab::ui::Job::Earlier earlier);
    void filterRefused(const QString& message);
    void selectionChanged();
    void listedChanged();
    void notesChanged();
    void failed(const QString& message);

private:
    void show(std::vector<OpenStudy*> studies);
    void update(Job::Earlier earlier);
    void adopt(Snapshot snapshot);

    Worlds worlds_;
    std::vector<std::unique_ptr<OpenStudy>> studies_;
    std::vector<OpenStudy*> shown_;
    Snapshot snapshot_;
    Filter filter_;
    std::vector<RunId> selection_;
    std::vector<RunId> selectionToCome_; ///< once the studies that are being opened are shown
    RunIds listed_;
    bool listsStarred_ = false;
    bool isNewlyOpened_ = false;
    std::optional<int> wantedFrame_;
    Job opening_{tr("Opening the study")};
    Job combining_;
};

} // namespace tiltlab::ui
