#include "ui/panels/experiment/agent_card.h"

#include "ui/base/strings.h"
#include "ui/base/theme.h"
#include "ui/panels/experiment/agent_file_menu.h"
#include "ui/panels/experiment/parameter_rows.h"
#include "ui/panels/experiment/search_form.h"

#include <QMenu>
#include <QVBoxLayout>

namespace tiltlab::ui {

AgentCard::AgentCard(ExperimentDocument& document, std::size_t index, FieldErrors& errors)
    : document_(document), index_(index), layout_(new QVBoxLayout(this)) {
    setObjectName(qs(field("")));
    setFrameShape(QFrame::StyledPanel);
    setBackgroundRole(QPalette::AlternateBase);
    setAutoFillBackground(true);
    layout_->setContentsMargins(6, 4, 4, 4);
    layout_->setSpacing(3);
    addHeader();

    layout_->addWidget(new ParameterRows(document, index, errors, *more_));
    addPoints();
    if (agent().searchSpec) {
        layout_->addLayout(searchForm(document, index, errors));
    }
    layout_->addWidget(errors.add({field("")}));
}

void AgentCard::edit(const QString& description, const Change& change) {
    document_.edit(description, [&](Experiment& experiment) { change(experiment.agents[index_]); });
}

void AgentCard::type(const QString& what, const Change& change) {
    document_.type(tr("%1 of agent %2").arg(what).arg(index_ + 1),
                   [&](Experiment& experiment) { change(experiment.agents[index_]); });
}

void AgentCard::addHeader() {
    QLineEdit* label = textField(tr("Label"), qs(agent().name()), [this](const std::string& text) {
        type(tr("the label"), [&](AgentSetup& setup) { setup.label = text == setup.kind ? "" : text; });
    });
    label->setPlaceholderText(qs(agent().kind));
    label->setFrame(false);
    QFont bold = font();
    bold.setBold(true);
    label->setFont(bold);
    label->setStyleSheet("background: transparent");
    const AgentInfo* kind = findNamed(document_.world().info().agents, agent().kind);
    label->setToolTip(plainTip(tr("%1: %2.\nType to give it a label.")
                                   .arg(qs(agent().kind), kind != nullptr ? qs(kind->help) : tr("unknown"))));

    auto* menu = new QMenu;
    menu->addAction(icon("copy"), tr("Copy Agent"), this, [this] {
        document_.edit(tr("Copy Agent"), [&](Experiment& experiment) {
            AgentSetup copy = experiment.agents[index_];
            copy.label = freeLabel(experiment, copy.kind);
            experiment.agents.insert(experiment.agents.begin() + static_cast<std::ptrdiff_t>(index_) + 1,
                                     copy);
        });
    });
    menu->addMenu(stagesMenu());
    menu->addAction(icon("remove"), tr("Remove Agent"), this, [this] {
        document_.edit(tr("Remove Agent"), [&](Experiment& experiment) {
            experiment.agents.erase(experiment.agents.begin() + static_cast<std::ptrdiff_t>(index_));
        });
    });
    QToolButton* add = menuButton("add", tr("Set or sweep a parameter"), more_);
    QToolButton* actions = menuButton("more", tr("Agent actions"), menu);
    add->setToolButtonStyle(Qt::ToolButtonIconOnly);
    actions->setToolButtonStyle(Qt::ToolButtonIconOnly);
    layout_->addLayout(row({label, add, actions}));
    if (kind != nullptr && !kind->fileSuffix.empty()) {
        const auto choose = [this](const std::string& file) {
            edit(tr("Change File"), [&](AgentSetup& setup) { setup.file = file; });
        };
        QToolButton* files =
            menuButton("open", tr("Choose the agent's file"), agentFileMenu(*this, *kind, choose));
        files->setToolButtonStyle(Qt::ToolButtonIconOnly);
        QLabel* name = hintLabel(qs(Path(agent().file).filename().string()));
        name->setToolTip(plainTip(qs(agent().file)));
        QToolButton* write = iconButton("edit", tr("Edit the file of %1").arg(qs(agent().name())));
        connect(write, &QToolButton::clicked, this, [this] { emit editorWanted(agent().file); });
        QBoxLayout* line = row({name, write, files});
        line->setStretchFactor(name, 1);
        layout_->addLayout(line);
    }
    if (!agent().stages.empty()) {
        layout_->addWidget(hintLabel(tr("Only on %1").arg(qs(joined(agent().stages)))));
    }
}

QMenu* AgentCard::stagesMenu() {
    auto* menu = new QMenu(tr("Only On"), this);
    for (const StageChoice& stage : document_.experiment().stages) {
        QAction* action =
            menu->addAction(withoutMnemonic(qs(stage.name())), this, [this, name = stage.name()] {
                edit(tr("Choose an Agent's Stages"), [&](AgentSetup& setup) {
                    if (std::erase(setup.stages, name) == 0) {
                        setup.stages.push_back(name);
                    }
                });
            });
        action->setCheckable(true);
        action->setChecked(contains(agent().stages, stage.name()));
    }
    return menu;
}

void AgentCard::addPoints() {
    if (!agent().points.empty()) {
        QToolButton* remove = iconButton("remove", tr("Remove the listed settings"));
        connect(remove, &QToolButton::clicked, this,
                [this] { edit(tr("Remove Settings"), [](AgentSetup& setup) { setup.points.clear(); }); });
        layout_->addLayout(
            row({plainLabel(tr("Listed settings: %1").arg(agent().points.size())), nullptr, remove}));
    }
    if (!agent().episodes.empty()) {
        layout_->addWidget(
            plainLabel(tr("Listed episodes, in place of repeats: %1").arg(agent().episodes.size())));
    }
}

} // namespace tiltlab::ui
