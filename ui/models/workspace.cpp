#include "ui/models/workspace.h"

#include "core/study/several_studies.h"
#include "ui/base/strings.h"
#include "ui/scene/replay_set.h"

#include <algorithm>

namespace tiltlab::ui {
namespace {

struct Update {
    Snapshot snapshot;
    std::string refusal;
};

Update combine(const std::vector<Path>& paths, const std::vector<std::shared_ptr<const RunTable>>& tables,
               const Filter& filter) {
    Update update{{.paths = paths, .filter = filter}};
    Snapshot& snapshot = update.snapshot;
    if (tables.empty()) {
        return update;
    }
    snapshot.table = tables.front();
    if (tables.size() > 1) {
        std::vector<std::pair<std::string, const RunTable*>> named;
        for (const std::string& name : studyNames(paths)) {
            named.emplace_back(name, tables[named.size()].get());
        }
        snapshot.table = std::make_shared<RunTable>(RunTable::combine(named));
    }
    std::erase_if(snapshot.filter.clauses, [&](const std::string& clause) {
        try {
            selectRows(*snapshot.table, {{clause}});
            return false;
        } catch (const InputError& error) {
            update.refusal = error.cause();
            return true;
        }
    });
    snapshot.rows = std::make_shared<Rows>(selectRows(*snapshot.table, snapshot.filter));
    return update;
}

} // namespace

Workspace::Workspace(Worlds worlds) : worlds_(std::move(worlds)) {
    connect(&opening_, &Job::failed, this, &Workspace::failed);
    connect(&combining_, &Job::failed, this, &Workspace::failed);
    connect(this, &Workspace::notesChanged, this, [this] {
        if (listsStarred_) {
            listStarred();
        }
    });
}

void Workspace::open(const std::vector<Path>& paths, std::optional<std::int64_t> run) {
    const auto read = [paths](const std::stop_token& /*stop*/) {
        std::vector<StudyContents> all;
        std::ranges::transform(paths, std::back_inserter(all), StudyContents::read);
        return all;
    };
    const auto take = [this, run](std::vector<StudyContents> all) {
        std::vector<OpenStudy*> together;
        for (StudyContents& contents : all) {
            if (OpenStudy* study = &add(std::move(contents));
                std::ranges::find(together, study) == together.end()) {
                together.push_back(study);
            }
        }
        show(together);
        isNewlyOpened_ = !run;
        if (run) {
            selectionToCome_ = {{0, *run}};
        }
    };
    opening_.start(read, take, Job::Earlier::Finishes);
}

OpenStudy& Workspace::add(StudyContents contents) {
    auto known = std::ranges::find(studies_, contents.path, [](const auto& study) { return study->path(); });
    if (known == studies_.end()) {
        known = studies_.insert(known, std::make_unique<OpenStudy>(std::move(contents), worlds_));
        OpenStudy* study = known->get();
        connect(study, &OpenStudy::runsChanged, this, [this, study] {
            emit studiesChanged();
            if (isShown(*study)) {
                update(Job::Earlier::Finishes);
            }
        });
        connect(study, &OpenStudy::notesChanged, this, &Workspace::notesChanged);
        connect(study, &OpenStudy::failed, this, &Workspace::failed);
    }
    show({known->get()});
    emit opened((*known)->path());
    return **known;
}

void Workspace::close(OpenStudy& study) {
    const auto place = std::ranges::find(studies_, &study, &std::unique_ptr<OpenStudy>::get);
    const std::unique_ptr<OpenStudy> closing = std::move(*place);
    studies_.erase(place);
    std::vector<OpenStudy*> rest = shown_;
    std::erase(rest, &study);
    show(rest.empty() && !studies_.empty() ? std::vector{studies_.back().get()} : rest);
}

std::vector<Path> Workspace::simulatedStudies() const {
    std::vector<Path> paths;
    for (const std::unique_ptr<OpenStudy>& study : studies_) {
        if (std::error_code error;
            !study->table()->schema().imported() && std::filesystem::exists(study->path(), error)) {
            paths.push_back(study->path());
        }
    }
    return paths;
}

bool Workspace::isShown(const OpenStudy& study) const {
    return std::ranges::find(shown_, &study) != shown_.end();
}

void Workspace::setShown(OpenStudy& study, bool shown) {
    std::vector<OpenStudy*> studies = shown_;
    std::erase(studies, &study);
    if (shown) {
        studies.push_back(&study);
    }
    show(studies);
}

void Workspace::show(std::vector<OpenStudy*> studies) {
    if (studies != shown_) {
        shown_ = std::move(studies);
        filter_.picked.reset(); // it names runs by their studies' positions
    }
    update(Job::Earlier::Dropped);
    emit studiesChanged();
}

OpenStudy* Workspace::shownStudy(int index) const {
    for (const auto& study : studies_) {
        if (index < std::ssize(snapshot_.paths) && study->path() == snapshot_.paths[index]) {
            return study.get();
        }
    }
    return nullptr;
}

void Workspace::update(Job::Earlier earlier) {
    std::vector<Path> paths;
    std::vector<std::shared_ptr<const RunTable>> tables;
    Titles titles;
    for (const OpenStudy* study : shown_) {
        titles.given.insert(study->titles().given.begin(), study->titles().given.end());
        paths.push_back(study->path());
        tables.push_back(study->table());
    }
    const auto take = [this, titles, asked = filter_](Update update) {
        update.snapshot.titles = titles;
        if (filter_ == asked) {
            filter_ = update.snapshot.filter;
        }
        const bool sameStudies = update.snapshot.paths == snapshot_.paths;
        adopt(std::move(update.snapshot));
        if (sameStudies && !update.refusal.empty()) {
            emit filterRefused(qs(update.refusal));
        }
    };
    combining_.start([paths, tables, filter = filter_](
                         const std::stop_token& /*stop*/) { return combine(paths, tables, filter); },
                     take, earlier);
}

void Workspace::adopt(Snapshot snapshot) {
    const bool sameStudies = snapshot.paths == snapshot_.paths;
    const bool sameFilter = snapshot.filter == snapshot_.filter;
    if (!sameStudies) {
        select({});
    }
    snapshot_ = std::move(snapshot);
    if (!sameStudies || !sameFilter) {
        setListed({});
    }
    emit snapshotChanged(sameStudies && sameFilter ? Job::Earlier::Finishes : Job::Earlier::Dropped);
    if (std::exchange(isNewlyOpened_, false)) {
        emit openedFromFile();
    }
    if (!selectionToCome_.empty()) {
        select(std::exchange(selectionToCome_, {}));
    }
}

void Workspace::setTitle(const std::string& subject, const std::string& title) {
    std::ranges::for_each(shown_, [&](OpenStudy* study) { study->setTitle(subject, title); });
    update(Job::Earlier::Dropped);
}

void Workspace::setFilter(Filter filter) {
    filter_ = std::move(filter);
    update(Job::Earlier::Dropped);
}

void Workspace::addClause(const std::string& clause) {
    Filter filter = filter_;
    addOnce(filter.clauses, clause);
    setFilter(filter);
}

void Workspace::keepOnly(std::vector<RunId> runs) {
    setFilter({filter_.clauses, std::make_shared<const std::vector<RunId>>(std::move(runs))});
}

std::vector<RunId> Workspace::starredRuns() const {
    std::vector<RunId> runs;
    for (int index = 0; shownStudy(index) != nullptr; ++index) {
        for (const std::int64_t run : shownStudy(index)->notebook().stars) {
            runs.push_back({index, run});
        }
    }
    return runs;
}

void Workspace::select(std::vector<RunId> runs, std::optional<int> frame) {
    wantedFrame_ = frame;
    runs.resize(std::min(runs.size(), ReplaySet::maxRuns));
    selection_ = std::move(runs);
    emit selectionChanged();
}

void Workspace::toggle(RunId run) {
    std::vector<RunId> runs = selection_;
    if (std::erase(runs, run) == 0) {
        runs.push_back(run);
    }
    select(runs);
}

void Workspace::listStarred() {
    listed_ = std::make_shared<const std::vector<RunId>>(starredRuns());
    listsStarred_ = true;
    emit listedChanged();
}

void Workspace::setListed(RunIds runs) {
    if (runs != listed_) {
        listsStarred_ = false;
        listed_ = std::move(runs);
        emit listedChanged();
    }
}

} // namespace tiltlab::ui
