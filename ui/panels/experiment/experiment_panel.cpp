#include "ui/panels/experiment/experiment_panel.h"

#include "ui/base/number_box.h"
#include "ui/base/strings.h"
#include "ui/base/text_box.h"
#include "ui/panels/experiment/agent_card.h"
#include "ui/panels/experiment/agent_file_menu.h"
#include "ui/panels/experiment/parameter_rows.h"
#include "ui/panels/experiment/stage_gallery.h"
#include "ui/panels/experiment/stage_list.h"

#include <QApplication>
#include <QCheckBox>
#include <QMenu>
#include <QScrollArea>
#include <QVBoxLayout>

namespace tiltlab::ui {
namespace {

/// Says which field this is, in a way that outlasts a rebuild.
QString identityOf(const QWidget* widget) {
    return widget != nullptr && widget->parent() != nullptr
               ? widget->parent()->objectName() + "/" + widget->accessibleName()
               : QString();
}

} // namespace

ExperimentPanel::ExperimentPanel(Models& models)
    : document_(models.document),
      form_(new QVBoxLayout(new QWidget)),
      scroller_(scrolling(form_->parentWidget())),
      sweepBar_(new SweepBar(models)) {
    form_->setContentsMargins(8, 6, 8, 6);
    form_->setSpacing(4);
    auto* line = new QFrame;
    line->setFrameStyle(QFrame::HLine | QFrame::Plain);
    line->setForegroundRole(QPalette::Mid);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    for (QWidget* part : std::initializer_list<QWidget*>{scroller_, warnings_, line, sweepBar_}) {
        layout->addWidget(part);
    }
    connect(&document_, &ExperimentDocument::reshaped, this, &ExperimentPanel::rebuild);
    connect(&document_, &ExperimentDocument::validationChanged, this, &ExperimentPanel::showValidation);
}

void ExperimentPanel::changeEvent(QEvent* event) {
    if (event->type() == QEvent::PaletteChange && stages_ != nullptr) {
        rebuild();
        showValidation();
    }
}

void ExperimentPanel::addStages(const std::vector<StageChoice>& stages) {
    const World& world = worldOfStage(stages.at(0).file, document_.worlds());
    const bool sameWorld = &world == &document_.world();
    document_.edit(sameWorld ? tr("Add Stages") : tr("Change to the %1 World").arg(qs(world.info().name)),
                   [&](Experiment& experiment) {
                       if (!sameWorld) { // nothing of one world's experiment means anything in another's
                           experiment = {.name = tr("New experiment").toStdString(),
                                         .agents = {{.kind = world.info().agents.front().name}}};
                       }
                       for (StageChoice stage : stages) {
                           const std::string stem = stage.name();
                           for (int number = 2;
                                std::ranges::count(experiment.stages, stage.name(), &StageChoice::name) > 0;
                                ++number) {
                               stage.label = stem + " " + std::to_string(number);
                           }
                           experiment.stages.push_back(stage);
                       }
                   });
}

void ExperimentPanel::openGallery() {
    auto* gallery = new StageGallery(document_.worlds(), this);
    connect(gallery, &StageGallery::chosen, this, &ExperimentPanel::addStages);
    connect(gallery, &StageGallery::playWanted, this, &ExperimentPanel::playWanted);
    connect(gallery, &StageGallery::solveWanted, this, &ExperimentPanel::solveWanted);
    gallery->open();
}

void ExperimentPanel::rebuild() {
    const QString focused =
        isAncestorOf(QApplication::focusWidget()) ? identityOf(QApplication::focusWidget()) : QString();
    errors_.clear();
    clearLayout(*form_);

    QLineEdit* name = textField(
        tr("Name of the experiment"), qs(document_.experiment().name), [this](const std::string& text) {
            document_.type(tr("the name"), [&](Experiment& experiment) { experiment.name = text; });
        });
    name->setPlaceholderText(name->accessibleName());
    form_->addWidget(name);
    addWords();
    addStageList();
    addAgentCards();
    addSharedValues();
    addMeasures();
    addRepeats();
    form_->addStretch();

    QWidget* previous = name;
    for (QWidget* widget : widgetsIn(*form_)) {
        if (widget != name && (widget->focusPolicy() & Qt::TabFocus) != 0) {
            setTabOrder(std::exchange(previous, widget), widget);
        }
        if (identityOf(widget) == focused) {
            widget->setFocus();
        }
    }
}

void ExperimentPanel::showValidation() {
    const Validation& validation = document_.validation();
    if (const ErrorLabel* label = errors_.show(validation);
        label != nullptr && !isAncestorOf(QApplication::focusWidget())) {
        scroller_->ensureWidgetVisible(label->parentWidget());
    }
    warnings_->setMessage(qs(joined(validation.warnings, "\n")));

    if (stages_ != nullptr) {
        stages_->showPictures();
    }
}

void ExperimentPanel::addHeading(const QString& text, QToolButton* button) {
    form_->addSpacing(4);
    form_->addLayout(row({headingLabel(text), nullptr, button}));
}

void ExperimentPanel::addWords() {
    auto* description = new TextBox(tr("What does it ask?"), 3);
    description->setPlainText(qs(document_.experiment().description));
    connect(description, &TextBox::textChanged, this, [this, description] {
        document_.type(tr("the description"), [&](Experiment& experiment) {
            experiment.description = description->toPlainText().toStdString();
        });
    });
    form_->addWidget(description);
    QLineEdit* author =
        textField(tr("Author"), qs(document_.experiment().author), [this](const std::string& text) {
            document_.type(tr("the author"), [&](Experiment& experiment) { experiment.author = text; });
        });
    author->setPlaceholderText(author->accessibleName());
    form_->addWidget(author);
}

void ExperimentPanel::addStageList() {
    stages_ = new StageList(document_, errors_, stagesFolded_);
    connect(stages_, &StageList::galleryWanted, this, &ExperimentPanel::openGallery);
    connect(stages_, &StageList::playWanted, this, &ExperimentPanel::playWanted);
    connect(stages_, &StageList::solveWanted, this, &ExperimentPanel::solveWanted);
    connect(stages_, &StageList::editorWanted, this, &ExperimentPanel::editorWanted);
    connect(stages_, &StageList::foldingChanged, this, [this] {
        rebuild();
        showValidation();
    });
    form_->addSpacing(4);
    form_->addWidget(stages_);
}

void ExperimentPanel::addAgentCards() {
    auto* kinds = new QMenu;
    for (const AgentInfo& kind : document_.world().info().agents) {
        const auto add = [this, &kind](const std::string& file) {
            document_.edit(tr("Add Agent"), [&](Experiment& experiment) {
                const std::string name = file.empty() ? kind.name : stemOf(file);
                const std::string label = freeLabel(experiment, name);
                experiment.agents.push_back({.kind = kind.name,
                                             .label = label.empty() && !file.empty() ? name : label,
                                             .file = file});
            });
        };
        QAction* action = kind.fileSuffix.empty() ? kinds->addAction(qs(kind.name), this, [add] { add({}); })
                                                  : kinds->addMenu(agentFileMenu(*kinds, kind, add));
        action->setToolTip(plainTip(qs(kind.help)));
    }
    QToolButton* add = menuButton("add", tr("Add an agent"), kinds);
    add->setToolButtonStyle(Qt::ToolButtonIconOnly);
    addHeading(tr("Agents"), add);
    for (std::size_t index = 0; index < document_.experiment().agents.size(); ++index) {
        auto* card = new AgentCard(document_, index, errors_);
        connect(card, &AgentCard::editorWanted, this, &ExperimentPanel::scriptEditorWanted);
        form_->addWidget(card);
    }
    form_->addWidget(errors_.add({"agent"}));
}

void ExperimentPanel::addSharedValues() {
    auto* others = new SearchMenu;
    QToolButton* add = menuButton("add", tr("Set or sweep a parameter for every agent"), others);
    add->setToolButtonStyle(Qt::ToolButtonIconOnly);
    addHeading(tr("For every agent"), add);

    form_->addWidget(new ParameterRows(document_, std::nullopt, errors_, *others));
}

void ExperimentPanel::addMeasures() {
    const WorldInfo& world = document_.world().info();
    if (world.scriptSuffix.empty() && document_.experiment().measures.empty()) {
        return;
    }
    const auto choose = [this](const std::string& file) {
        document_.edit(tr("Add Measure"),
                       [&](Experiment& experiment) { addOnce(experiment.measures, file); });
    };
    QToolButton* add =
        menuButton("add", tr("Add a script that measures every run"), measureFileMenu(*this, world, choose));
    add->setToolButtonStyle(Qt::ToolButtonIconOnly);
    addHeading(tr("Measures"), add);
    for (int index = 0; const std::string& file : document_.experiment().measures) {
        const QString name = qs(Path(file).filename().string());
        QLabel* label = plainLabel(name);
        if (const auto& known = document_.validation().agentFiles; known.contains(file)) {
            label->setToolTip(plainTip(qs(joined(namesOf(known.at(file)->metrics), "\n"))));
        }
        QToolButton* edit = iconButton("edit", tr("Edit %1").arg(name));
        connect(edit, &QToolButton::clicked, this, [this, file] { emit scriptEditorWanted(file); });
        QToolButton* remove = iconButton("remove", tr("Remove %1").arg(name));
        connect(remove, &QToolButton::clicked, this, [this, file] {
            document_.edit(tr("Remove Measure"),
                           [&](Experiment& experiment) { std::erase(experiment.measures, file); });
        });
        form_->addLayout(row({label, nullptr, edit, remove}));
        form_->addWidget(errors_.add({"measures." + std::to_string(index++)}));
    }
}

void ExperimentPanel::addRepeats() {
    const auto wholeNumber = [this](const QString& name, std::int64_t Experiment::* member,
                                    std::int64_t least, std::int64_t most) {
        auto* box = named(new NumberBox, name);
        box->setDecimals(0);
        box->setRange(static_cast<double>(least), static_cast<double>(most));
        box->setValue(static_cast<double>(document_.experiment().*member));
        box->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        connect(box, &QDoubleSpinBox::valueChanged, this, [=, this](double value) {
            document_.type(
                name, [&](Experiment& experiment) { experiment.*member = static_cast<std::int64_t>(value); });
        });
        return box;
    };
    form_->addSpacing(4);
    QBoxLayout* line =
        row({plainLabel(tr("Repeats")), wholeNumber(tr("Repeats"), &Experiment::repeats, 1, maxRuns),
             plainLabel(tr("Seed")), wholeNumber(tr("Seed"), &Experiment::seed, 0, maxExperimentSeed)});
    line->setStretch(1, 1);
    line->setStretch(3, 1);
    form_->addLayout(line);
    form_->addWidget(errors_.add({"repeats", "seed"}));

    const auto addKept = [this](const QString& text, const QString& name, bool Experiment::* member) {
        auto* box = named(new QCheckBox(text), name);
        box->setChecked(document_.experiment().*member);
        connect(box, &QCheckBox::toggled, this, [=, this](bool kept) {
            document_.type(name, [&](Experiment& experiment) { experiment.*member = kept; });
        });
        form_->addWidget(box);
    };
    addKept(tr("Keep tracks, for path maps"), tr("Keep tracks"), &Experiment::tracks);
    addKept(tr("Keep the stages' textures"), tr("Keep textures"), &Experiment::textures);
}

} // namespace tiltlab::ui
