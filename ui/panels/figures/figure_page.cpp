#include "ui/panels/figures/figure_page.h"

#include "core/analysis/side_by_side.h"
#include "ui/base/strings.h"
#include "ui/panels/figures/export_dialog.h"

#include <QBoxLayout>
#include <QScrollArea>
#include <cmath>

namespace tiltlab::ui {

FigurePage::FigurePage(Workspace& workspace, FigureSpec spec)
    : workspace_(workspace), spec_(std::move(spec)), controls_(new FigureControls(spec_.kind)) {
    setBackgroundRole(QPalette::Base);
    setAutoFillBackground(true);
    QToolButton* exportButton = iconButton("export", tr("Export the figure"));
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(8, 6, 8, 6);
    layout->setSpacing(4);
    layout->addLayout(row({controls_, notesButton_, exportButton}));
    layout->addWidget(view_, 1);
    layout->addWidget(pins_);
    layout->addWidget(note_);
    QScrollArea* notes = scrolling(notes_);
    notes->setMaximumHeight(10 * fontMetrics().height());
    layout->addWidget(notes);
    notesButton_->setCheckable(true);
    notesButton_->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    connect(notesButton_, &QToolButton::toggled, this, [this] {
        if (spec_.id == 0) {
            emit idWanted();
        }
        showNotes();
    });
    const auto markStars = [this] {
        view_->setStarred(workspace_.listsStarred() ? *workspace_.listed() : std::vector<RunId>());
    };
    connect(&workspace, &Workspace::listedChanged, this, markStars);
    connect(&workspace, &Workspace::notesChanged, this, &FigurePage::showNotes);
    connect(&workspace, &Workspace::studiesChanged, this, &FigurePage::showNotes);
    markStars();
    showNotes();
    view_->setRotatable(spec_.kind == FigureKind::Scatter3d);
    view_->setSelection(workspace.selection());
    view_->setStatusTip(
        spec_.kind == FigureKind::Scatter3d
            ? tr("Click a dot to replay it. Drag to turn the figure, and with Shift to filter.")
            : tr("Click a mark to replay it, and with Ctrl to add a ghost. Drag to filter. Arrow keys "
                 "step."));

    connect(exportButton, &QToolButton::clicked, this, &FigurePage::openExportDialog);
    connect(controls_, &FigureControls::changed, this, [this](const FigureSpec& changed) {
        const bool sameMetric = changed.metric == withDefaultAxes(spec_, *workspace_.snapshot().table).metric;
        setSpec(sameMetric ? changed : withMetric(changed, changed.metric, *view_->chart()));
    });
    connect(view_, &FigureView::textDoubleClicked, this, &FigurePage::editText);

    connect(pins_, &PinSliders::pinned, this, [this](const std::string& parameter, const Value& value) {
        FigureSpec pinned = spec_;
        pinned.pins.erase(parameter);
        if (!isMissing(value)) {
            pinned.pins[parameter] = value;
        }
        setSpec(pinned, Job::Earlier::Finishes);
    });
    connect(view_, &FigureView::markChosen, this, &FigurePage::chooseMark);
    connect(view_, &FigureView::lassoed, &workspace, &Workspace::keepOnly);
    connect(view_, &FigureView::turned, this, &FigurePage::turn);
    connect(&workspace, &Workspace::snapshotChanged, this, &FigurePage::refresh);
    connect(&workspace, &Workspace::selectionChanged, this,
            [this] { view_->setSelection(workspace_.selection()); });
    connect(&charting_, &Job::failed, this, [this](const QString& message) {
        view_->setChart(std::make_shared<Chart>(Chart{.message = sentence(message).toStdString()}), {});
        note_->clear();
    });
}

void FigurePage::setSpec(const FigureSpec& spec, Job::Earlier earlier) {
    spec_ = spec;
    refresh(earlier);
    emit edited();
}

void FigurePage::showEvent(QShowEvent* /*event*/) {
    if (outdated_) {
        refresh(Job::Earlier::Dropped);
    }
}

void FigurePage::refresh(Job::Earlier earlier) {
    const Snapshot& snapshot = workspace_.snapshot();
    outdated_ = !isVisible() || snapshot.empty();
    if (outdated_) {
        return;
    }
    const FigureSpec whole = withDefaultAxes(spec_, *snapshot.table);
    controls_->present(whole, snapshot);
    const auto make = [whole, snapshot, worlds = workspace_.worlds()](const std::stop_token& stop) {
        return std::make_shared<const Chart>(makeChart(whole, snapshot.chartSource(worlds, stop)));
    };
    const auto take = [this, table = snapshot.table, earlier](const std::shared_ptr<const Chart>& chart) {
        view_->setChart(chart, table, earlier);
        pins_->present(chart->freeParameters, spec_.pins, *table, chart->titles);
        note_->setText(plainTitle(chart->note));
    };
    charting_.start(make, take, earlier);
}

void FigurePage::chooseMark(RunId typical, const std::vector<RunId>& runs, bool adding) {
    if (adding) {
        workspace_.toggle(ghostAmong(runs).value_or(typical));
    } else {
        workspace_.setListed(runs.size() > 1 ? std::make_shared<const std::vector<RunId>>(runs) : nullptr);
        workspace_.select({typical});
    }
}

/// The run with the lead's seed, so that the two meet the same noise.
std::optional<RunId> FigurePage::ghostAmong(const std::vector<RunId>& runs) const {
    const RunTable& table = *workspace_.snapshot().table;
    const std::optional<Row> lead =
        workspace_.selection().empty() ? std::nullopt : table.rowOf(workspace_.selection().front());
    Rows rows;
    for (const RunId run : runs) {
        if (const std::optional<Row> row = table.rowOf(run)) {
            rows.push_back(*row);
        }
    }
    const std::optional<Row> ghost = lead ? counterpartOf(table, *lead, rows) : std::nullopt;
    return ghost ? std::optional(table.id(*ghost)) : std::nullopt;
}

void FigurePage::showNotes() {
    OpenStudy* study = workspace_.shownStudy();
    notes_->present(study, {.figure = spec_.id},
                    [id = spec_.id](const Note& note) { return id != 0 && note.figure == id; });
    const auto count = study == nullptr || spec_.id == 0
                           ? 0
                           : std::ranges::count(study->notebook().notes, spec_.id, &Note::figure);
    notesButton_->setText(count > 0 ? QString::number(count) : QString());
    notes_->parentWidget()->parentWidget()->setVisible(notesButton_->isChecked());
}

void FigurePage::turn(QPointF degrees) {
    FigureSpec turned = spec_;
    turned.azimuth = std::remainder(turned.azimuth + degrees.x(), 360.0);
    turned.elevation = std::clamp(turned.elevation + degrees.y(), -90.0, 90.0);
    setSpec(turned, Job::Earlier::Finishes);
}

/// What names a column or a value is its title in the study, unless this figure has words of its own there.
void FigurePage::editText(const PlacedText& text) {
    const auto keep = [this, option = text.option, subject = text.label.subject](const QString& typed) {
        FigureSpec changed = spec_;
        if (subject.empty() || changed.style.contains(option)) {
            changed.style[option] = typed.toStdString();
        } else {
            QStringList renames = qs(changed.style["rename"]).split('\n');
            renames.removeIf([&](const QString& line) { return line.startsWith(qs(subject + "=")); });
            changed.style["rename"] = renames.join('\n').toStdString();
            workspace_.setTitle(subject, typed.toStdString());
        }
        std::erase_if(changed.style, [](const auto& entry) { return entry.second.empty(); });
        if (changed != spec_) {
            setSpec(changed);
        }
    };
    view_->editText(text.bounds(), qs(text.label.text), keep);
}

void FigurePage::openExportDialog() {
    if (view_->chart()->panels.empty()) {
        showError(this, tr("There is no figure to export. %1").arg(qs(view_->chart()->message)));
        return;
    }
    const Snapshot& snapshot = workspace_.snapshot();
    // Not the page's child: a sweep's new runs can replace the page while the dialog asks for a file.
    auto* dialog =
        new ExportDialog(withDefaultAxes(spec_, *snapshot.table), snapshot, workspace_.worlds(), window());
    connect(dialog, &QDialog::finished, this, [this, dialog] {
        if (FigureSpec styled = spec_;
            std::exchange(styled.style, dialog->keptStyle()) != dialog->keptStyle()) {
            setSpec(styled);
        }
    });
    dialog->open();
}

} // namespace tiltlab::ui
