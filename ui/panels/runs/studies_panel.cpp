#include "ui/panels/runs/studies_panel.h"

#include "core/study/changes.h"
#include "ui/base/strings.h"
#include "ui/base/theme.h"
#include "ui/base/widgets.h"

#include <QAction>
#include <QBoxLayout>
#include <QDateTime>
#include <QHeaderView>
#include <QTreeWidget>

namespace tiltlab::ui {

StudiesPanel::StudiesPanel(Models& models)
    : models_(models),
      list_(named(new QTreeWidget, tr("Studies"))),
      resume_(new QAction(icon("play"), tr("Resume"), this)),
      edit_(new QAction(icon("copy"), tr("Edit Its Experiment"), this)),
      close_(new QAction(icon("remove"), tr("Close"), this)) {
    list_->setFrameShape(QFrame::NoFrame);
    list_->setRootIsDecorated(false);
    list_->setHeaderLabels({tr("Study"), tr("Runs"), tr("Date"), tr("Differs from the one before")});
    list_->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    list_->setTextElideMode(Qt::ElideRight);

    QLabel* hint = hintLabel(tr("Tick several to draw them together."));
    QWidget* buttons = bar({hint}, hint);
    for (QAction* action : {resume_, edit_, close_}) {
        QToolButton* button = actionButton(action);
        button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
        buttons->layout()->addWidget(button);
    }
    setLayout(stack({buttons, list_}));
    setFocusProxy(list_);

    Workspace& workspace = models.workspace;
    connect(resume_, &QAction::triggered, this, [this] { models_.sweeper.resume(current()->path()); });
    connect(edit_, &QAction::triggered, this, [this] { emit experimentWanted(current()->path()); });
    connect(close_, &QAction::triggered, this, [this] {
        if (OpenStudy& study = *current(); mayClose(study, this)) {
            models_.workspace.close(study);
        }
    });
    connect(list_, &QTreeWidget::itemChanged, this, [&, this](QTreeWidgetItem* item) {
        workspace.setShown(*workspace.studies().at(list_->indexOfTopLevelItem(item)),
                           item->checkState(0) == Qt::Checked);
    });
    connect(list_, &QTreeWidget::currentItemChanged, this, &StudiesPanel::enableActions);
    connect(&models.sweeper, &Sweeper::changed, this, &StudiesPanel::enableActions);
    connect(&workspace, &Workspace::studiesChanged, this, &StudiesPanel::refresh);
    enableActions();
}

OpenStudy* StudiesPanel::current() const {
    const int index = list_->currentIndex().row();
    const auto& studies = models_.workspace.studies();
    return index >= 0 && index < std::ssize(studies) ? studies[index].get() : nullptr;
}

void StudiesPanel::refresh() {
    const auto& studies = models_.workspace.studies();
    const QSignalBlocker quiet(list_);
    while (list_->topLevelItemCount() > std::ssize(studies)) {
        delete list_->topLevelItem(list_->topLevelItemCount() - 1);
    }
    while (list_->topLevelItemCount() < std::ssize(studies)) {
        list_->setCurrentItem(new QTreeWidgetItem(list_));
    }
    for (int index = 0; const auto& study : studies) {
        QTreeWidgetItem* item = list_->topLevelItem(index++);
        const QString runs = qs(withThousands(study->table()->size()));
        item->setText(0, study->writable() ? study->name() : tr("%1 (read-only)").arg(study->name()));
        item->setText(
            1, study->complete()
                   ? runs
                   : tr("%1 of %2").arg(runs, qs(withThousands(study->table()->schema().plannedRuns()))));
        item->setToolTip(0, plainTip(qs(study->path().string())));
        item->setCheckState(0, models_.workspace.isShown(*study) ? Qt::Checked : Qt::Unchecked);
    }
    describeChanges();
    enableActions();
}

void StudiesPanel::describeChanges() {
    std::vector<Path> paths;
    std::ranges::transform(models_.workspace.studies(), std::back_inserter(paths), &OpenStudy::path);
    if (std::exchange(described_, paths) == paths) {
        return;
    }
    const auto describe = [paths](const std::stop_token& /*stop*/) {
        std::vector<std::pair<QDateTime, Names>> facts(paths.size());
        for (std::size_t i = 0; i < paths.size(); ++i) {
            try {
                const StudyReader study(paths[i]);
                facts[i].first = QDateTime::fromSecsSinceEpoch(study.created());
                facts[i].second = i > 0 ? changesBetween(StudyReader(paths[i - 1]), study) : Names{""};
            } catch (const InputError& error) {
                facts[i].second = {error.what()};
            }
        }
        return facts;
    };
    describing_.start(describe, [this](const std::vector<std::pair<QDateTime, Names>>& facts) {
        const QSignalBlocker quiet(list_);
        for (int index = 0; const auto& [date, changes] : facts) {
            QTreeWidgetItem* item = list_->topLevelItem(index++);
            item->setText(2, date.toString("yyyy-MM-dd HH:mm"));
            item->setText(3, changes.empty() ? tr("in nothing") : qs(joined(changes, "; ")));
            item->setToolTip(3, plainTip(qs(changes).join('\n')));
        }
    });
}

void StudiesPanel::enableActions() {
    const OpenStudy* study = current();
    resume_->setEnabled(study != nullptr && !study->complete() && study->writable() &&
                        models_.sweeper.state() == Sweeper::State::Idle);
    edit_->setEnabled(study != nullptr);
    close_->setEnabled(study != nullptr && !models_.sweeper.isSweeping(*study));
}

bool mayClose(OpenStudy& study, QWidget* parent) {
    return study.storeNotes() ||
           confirms(parent, StudiesPanel::tr(
                                "Some stars or notes could not be stored in %1. Close it, and lose them?")
                                .arg(study.name()));
}

} // namespace tiltlab::ui
