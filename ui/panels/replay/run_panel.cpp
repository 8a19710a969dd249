#include "ui/panels/replay/run_panel.h"

#include "ui/base/strings.h"
#include "ui/base/theme.h"
#include "ui/scene/time_views.h"

#include <QAction>
#include <QBoxLayout>
#include <QLineEdit>
#include <QScrollArea>

namespace tiltlab::ui {
namespace {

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
      try_(new QAction(icon("options"), tr("Try &Its Values"), this)),
      note_(named(new QLineEdit, tr("Note"))) {
    star_->setCheckable(true);
    star_->setShortcut(Qt::CTRL | Qt::Key_D);
    try_->setShortcut(Qt::CTRL | Qt::Key_T);
    title_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    setting_->setWordWrap(true);
    for (QLabel* label : {setting_, metrics_}) {
        label->setTextInteractionFlags(Qt::TextSelectableByMouse);
        label->setContentsMargins(8, 0, 8, 3);
    }
    auto* series = new SeriesView(models.replay.playback());
    auto* content = new QWidget;
    QBoxLayout* layout = stack({bar({title_, actionButton(try_), actionButton(star_)}, title_), setting_,
                                metrics_, bar({note_}), series});
    layout->setStretchFactor(series, 1);
    content->setLayout(layout);
    setLayout(stack({scrolling(content)}));
    setFocusProxy(note_);

    connect(try_, &QAction::triggered, this, &RunPanel::trialWanted);
    connect(star_, &QAction::triggered, this, &RunPanel::storeNote);
    connect(note_, &QLineEdit::textEdited, this, &RunPanel::storeNote);
    connect(&models.replay, &ReplayController::leadChanged, this, &RunPanel::followLead);
    followLead();
}

void RunPanel::followLead() {
    const LeadRun& lead = models_.replay.lead();
    study_ = lead.id ? models_.workspace.shownStudy(lead.id->study) : nullptr;
    run_ = lead.id.value_or(RunId()).run;
    const Titles& titles = models_.workspace.snapshot().titles;
    showNote();
    try_->setEnabled(lead.stage.stage != nullptr);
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

    const auto agent = lead.values.find(column::agent);
    title_->setText(tr("%1: %2 on %3, %4")
                        .arg(lead.id ? tr("Run %1").arg(run_) : tr("Trial"),
                             qs(agent != lead.values.end() ? toText(agent->second) : lead.spec.agent),
                             qs(lead.stageName), qs(toText(lead.values.at(column::outcome)))));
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

void RunPanel::showNote() {
    const RunNote note = study_ != nullptr ? study_->note(run_) : RunNote();
    const bool writable = study_ != nullptr && study_->writable();
    star_->setChecked(note.starred);
    star_->setIcon(icon(note.starred ? "starred" : "star"));
    star_->setEnabled(writable);
    note_->parentWidget()->setVisible(study_ != nullptr);
    note_->setReadOnly(!writable);
    note_->setPlaceholderText(writable ? tr("A note on this run") : tr("The study is read-only"));
    note_->setToolTip(note.text.empty() ? QString() : plainTip(qs(note.text)));
    if (note_->text() != qs(note.text)) {
        note_->setText(qs(note.text));
        note_->setCursorPosition(0);
    }
}

void RunPanel::storeNote() {
    if (study_ != nullptr) {
        study_->setNote(run_, {star_->isChecked(), note_->text().toStdString()});
    }
    showNote();
}

} // namespace tiltlab::ui
