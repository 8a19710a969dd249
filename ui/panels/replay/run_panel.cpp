#include "ui/panels/replay/run_panel.h"

#include "ui/base/strings.h"
#include "ui/base/theme.h"
#include "ui/panels/runs/table_view.h"
#include "ui/scene/series_view.h"

#include <QAction>
#include <QBoxLayout>
#include <QListWidget>
#include <QScrollArea>
#include <QTabWidget>

namespace tiltlab::ui {
namespace {

constexpr int eventsTab = 1;
constexpr int notesTab = 2;
constexpr int valuesTab = 3;

QString withCount(const QString& name, qsizetype count) {
    return count == 0 ? name : QString("%1 (%2)").arg(name).arg(count);
}

/// Its spaces never break, so that a line ends between facts.
QString factText(const Column& column, const Value& value, const Titles& titles) {
    const auto* number = std::get_if<double>(&value);
    const std::string text =
        number != nullptr && column.role == Role::Metric ? rounded(*number) : toText(value);
    return plainTitle(titles.of(column) + " " + text + " " + column.unit).trimmed().replace(' ', QChar::Nbsp);
}

/// The values in which the run differs from the defaults, or that its study names.
QStringList settingOf(const LeadRun& lead, const Titles& titles) {
    QStringList facts;
    for (const Parameter& parameter : parametersOf(*lead.stage.stage, lead.spec)) {
        const Value& value = parameter.in(lead.spec.settings);
        if (value != parameter.byDefault || lead.values.contains(parameter.name)) {
            facts.append(factText({.name = parameter.name,
                                   .role = Role::Parameter,
                                   .unit = parameter.unit,
                                   .title = parameter.title},
                                  value, titles));
        }
    }
    return facts;
}

} // namespace

RunPanel::RunPanel(Models& models)
    : models_(models),
      star_(new QAction(icon("star"), tr("S&tar This Run"), this)),
      note_(new QAction(icon("note"), tr("Write a &Note"), this)),
      try_(new QAction(icon("options"), tr("Try &Its Values"), this)),
      race_(new QAction(icon("tiltlab"), tr("&Race This Run"), this)),
      takeOver_(new QAction(tr("Take &Over from Here"), this)),
      tabs_(named(new QTabWidget, tr("Details of the run"))),
      events_(named(new QListWidget, tr("Events"))),
      notes_(new NoteList(tr("A note on this run"))) {
    note_->setShortcut(Qt::CTRL | Qt::Key_M);
    star_->setCheckable(true);
    star_->setShortcut(Qt::CTRL | Qt::Key_D);
    try_->setShortcut(Qt::CTRL | Qt::Key_T);
    race_->setShortcut(Qt::Key_F7);
    takeOver_->setShortcut(Qt::Key_F8);
    title_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    setting_->setWordWrap(true);
    for (QLabel* label : {setting_, metrics_}) {
        label->setTextInteractionFlags(Qt::TextSelectableByMouse);
        label->setContentsMargins(8, 0, 8, 3);
    }
    addTabs();
    QBoxLayout* layout =
        stack({bar({title_, actionButton(race_), actionButton(try_), actionButton(star_)}, title_), setting_,
               metrics_, tabs_});
    layout->setStretchFactor(tabs_, 1);
    auto* content = new QWidget;
    content->setLayout(layout);
    setLayout(stack({scrolling(content)}));
    setFocusProxy(tabs_);

    connect(race_, &QAction::triggered, this, &RunPanel::raceWanted);
    connect(takeOver_, &QAction::triggered, this, &RunPanel::takeOverWanted);
    connect(try_, &QAction::triggered, this, &RunPanel::trialWanted);
    connect(star_, &QAction::triggered, this, [this](bool starred) {
        const Notebook star{{run_}};
        if (!study_.isNull()) {
            study_->changeNotebook(starred ? star : Notebook(), starred ? Notebook() : star);
        }
    });
    connect(note_, &QAction::triggered, this, [this] {
        emit wanted();
        tabs_->setCurrentIndex(notesTab);
        notes_->setFocus();
    });
    connect(&models.workspace, &Workspace::notesChanged, this, &RunPanel::showNotes);
    connect(&models.replay, &ReplayController::leadChanged, this, &RunPanel::followLead);
    followLead();
}

void RunPanel::addTabs() {
    Playback& playback = models_.replay.playback();
    const auto stopAt = [&playback](int frame) {
        playback.setPlaying(false);
        playback.seek(frame);
    };
    events_->setFrameShape(QFrame::NoFrame);
    events_->setUniformItemSizes(true);
    const auto goToEvent = [stopAt](const QListWidgetItem* item) {
        if (item != nullptr) {
            stopAt(item->data(Qt::UserRole).toInt());
        }
    };
    connect(events_, &QListWidget::itemClicked, this, goToEvent);
    connect(events_, &QListWidget::currentItemChanged, this, goToEvent);
    notes_->setContentsMargins(8, 6, 8, 6);
    notes_->offerFrames([&playback] { return playback.frame(); });
    connect(notes_, &NoteList::followed, this,
            [stopAt](const Note& note) { stopAt(note.frame.value_or(0)); });
    sides_->setParent(this);
    tabs_->setDocumentMode(true);
    tabs_->addTab(scrolling(new SeriesView(playback)), tr("Series"));
    tabs_->addTab(events_, {});
    tabs_->addTab(scrolling(notes_), {});
    tabs_->addTab(new TableView(tr("Side by side"), *sides_), tr("Values"));
    tabs_->setMinimumHeight(7 * fontMetrics().height());
}

void RunPanel::followLead() {
    const LeadRun& lead = models_.replay.lead();
    study_ = lead.id ? models_.workspace.shownStudy(lead.id->study) : nullptr;
    run_ = lead.id.value_or(RunId()).run;
    tabs_->setVisible(lead.id || lead.stage.stage);
    sides_->setTable(lead.sideBySide);
    tabs_->setTabText(valuesTab, lead.sideBySide.columns.size() > 2 ? tr("Side by side") : tr("Values"));
    tabs_->setTabVisible(valuesTab, !lead.sideBySide.rows.empty());
    for (QAction* action : {try_, race_, takeOver_}) {
        action->setEnabled(lead.stage.stage != nullptr);
    }
    showValues();
    listEvents();
    showNotes();
}

void RunPanel::listEvents() {
    const QSignalBlocker quiet(events_);
    events_->clear();
    const std::shared_ptr<const ReplaySet>& replays = models_.replay.playback().replays();
    for (const auto& [frame, text] : replays ? eventsOf(*replays) : std::vector<Event>()) {
        (new QListWidgetItem(QString("%1\t%2").arg(frame).arg(qs(text)), events_))
            ->setData(Qt::UserRole, frame);
    }
    tabs_->setTabText(eventsTab, withCount(tr("Events"), events_->count()));
}

void RunPanel::showValues() {
    const LeadRun& lead = models_.replay.lead();
    const Titles& titles = models_.workspace.snapshot().titles;
    if (!lead.stage.stage) {
        title_->setText(study_ != nullptr ? tr("Run %1").arg(run_) : tr("No run is selected"));
        setting_->clear();
        QStringList facts;
        for (const Column& declared :
             study_ != nullptr ? std::span(study_->table()->schema().columns) : std::span<const Column>()) {
            if (declared.name != column::run && !isMissing(lead.values.at(declared.name))) {
                facts.append(factText(declared, lead.values.at(declared.name), titles));
            }
        }
        metrics_->setToolTip({});
        metrics_->setText(
            study_ != nullptr
                ? facts.join(",  ")
                : tr("A run's values and time series show here, and you can star it and write a note."));
        return;
    }

    const auto wordsOf = [&](const std::string& name, const Value& value) {
        return plainTitle(titles.of(
            {name, name == column::outcome ? Role::Outcome : Role::Identity, ValueType::Text}, value));
    };
    const auto agent = lead.values.find(column::agent);
    title_->setText(
        tr("%1: %2 on %3, %4")
            .arg(lead.id ? tr("Run %1").arg(run_) : tr("Trial"),
                 wordsOf(column::agent, agent != lead.values.end() ? agent->second : lead.spec.agent),
                 wordsOf(column::stage, lead.stageName),
                 wordsOf(column::outcome, lead.values.at(column::outcome)).toLower()));
    setting_->setText(settingOf(lead, titles).join(",  "));
    QStringList headline;
    QStringList all;
    std::vector<Column> metrics = lead.stage.stage->resultColumns(lead.spec.agent).metrics;
    for (const std::shared_ptr<const AgentFile>& script : lead.spec.scripts()) {
        std::ranges::copy(script->metrics, std::back_inserter(metrics));
    }
    for (const Column& metric : metrics) {
        if (const auto value = lead.values.find(metric.name); value != lead.values.end()) {
            const QString fact = factText(metric, value->second, titles);
            all.append(qs(metric.name) + ": " + fact);
            headline << (metric.headline && !metric.rate ? QStringList{fact} : QStringList());
        }
    }
    metrics_->setText(headline.join(",  "));
    metrics_->setToolTip(plainTip(all.join('\n')));
}

void RunPanel::showNotes() {
    const Notebook own = study_.isNull() ? Notebook() : study_->notebook().ofRun(run_, run_);
    star_->setChecked(!own.stars.empty());
    star_->setIcon(icon(own.stars.empty() ? "star" : "starred"));
    star_->setEnabled(!study_.isNull() && study_->writable());
    note_->setEnabled(star_->isEnabled());
    tabs_->setTabText(notesTab, withCount(tr("Notes"), std::ssize(own.notes)));
    tabs_->setTabVisible(notesTab, !study_.isNull());
    notes_->present(study_, {.run = run_}, [run = run_](const Note& note) { return note.run == run; });
}

} // namespace tiltlab::ui
