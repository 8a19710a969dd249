#include "ui/panels/experiment/experiment_panel.h"

#include "ui/base/colours.h"
#include "ui/base/number_box.h"
#include "ui/base/strings.h"
#include "ui/editor/stage_editor.h"
#include "ui/panels/experiment/agent_card.h"
#include "ui/panels/experiment/agent_file_menu.h"
#include "ui/panels/experiment/stage_gallery.h"
#include "ui/scene/flat_painter.h"

#include <QApplication>
#include <QCheckBox>
#include <QMenu>
#include <QScrollArea>
#include <QVBoxLayout>

namespace tiltlab::ui {
namespace {

constexpr QSize rowThumbnailSize(39, 26);

/// Says which field this is, in a way that outlasts a rebuild.
QString identityOf(const QWidget* widget) {
    return widget != nullptr && widget->parent() != nullptr
               ? widget->parent()->objectName() + "/" + widget->accessibleName()
               : QString();
}

/// Renames a stage wherever an agent is limited to it. An empty name takes it out.
void renameForAgents(Experiment& experiment, const std::string& from, const std::string& to) {
    for (AgentSetup& agent : experiment.agents) {
        std::ranges::replace(agent.stages, from, to);
        std::erase(agent.stages, "");
    }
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
    if (event->type() == QEvent::PaletteChange && !thumbnails_.empty()) {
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
    addStageRows();
    addAgentCards();
    addSharedValues();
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

    std::vector<LoadedStage> stages;
    for (const StageChoice& stage : document_.experiment().stages) {
        const bool wanted =
            validation.stages.contains(stage.file) && thumbnails_[stages.size()]->pixmap().isNull();
        stages.push_back(wanted ? validation.stages.at(stage.file) : LoadedStage());
    }
    const auto picture = [stages, size = rowThumbnailSize * 2,
                          dark = isDark(palette())](const std::stop_token& /*stop*/) {
        std::vector<QImage> pictures;
        std::ranges::transform(stages, std::back_inserter(pictures), [&](const LoadedStage& loaded) {
            return loaded.stage ? stageThumbnail(loaded.stage->scene(), size, dark) : QImage();
        });
        return pictures;
    };
    picturing_.start(picture, [this](const std::vector<QImage>& pictures) {
        for (std::size_t i = 0; i < pictures.size(); ++i) {
            if (!pictures[i].isNull()) {
                thumbnails_[i]->setPixmap(QPixmap::fromImage(pictures[i]));
            }
        }
    });
}

void ExperimentPanel::addHeading(const QString& text, QToolButton* button) {
    form_->addSpacing(4);
    form_->addLayout(row({headingLabel(text), nullptr, button}));
}

void ExperimentPanel::addStageRows() {
    QToolButton* add = iconButton("add", tr("Add stages"));
    connect(add, &QToolButton::clicked, this, &ExperimentPanel::openGallery);
    addHeading(tr("Stages"), add);
    picturing_.cancel();
    thumbnails_.clear();
    for (const StageChoice& stage : document_.experiment().stages) {
        const std::size_t index = thumbnails_.size();
        QLabel* thumbnail = thumbnails_.emplace_back(new QLabel);
        thumbnail->setFixedSize(rowThumbnailSize);
        thumbnail->setScaledContents(true);
        const std::string stem = StageChoice{stage.file}.name();
        QLineEdit* label = textField(
            tr("Label of stage %1").arg(index + 1), qs(stage.name()), [=, this](const std::string& text) {
                document_.type(tr("the label of stage %1").arg(index + 1), [&](Experiment& experiment) {
                    const std::string before = experiment.stages[index].name();
                    experiment.stages[index].label = text == stem ? "" : text;
                    renameForAgents(experiment, before, experiment.stages[index].name());
                });
            });
        label->setPlaceholderText(qs(stem));
        label->setToolTip(plainTip(qs(stage.file)));
        QToolButton* remove = iconButton("remove", tr("Remove %1").arg(qs(stage.name())));
        connect(remove, &QToolButton::clicked, this, [this, index] {
            document_.edit(tr("Remove Stage"), [&](Experiment& experiment) {
                renameForAgents(experiment, experiment.stages[index].name(), "");
                experiment.stages.erase(experiment.stages.begin() + static_cast<std::ptrdiff_t>(index));
            });
        });
        QToolButton* edit = iconButton("edit", tr("Edit %1").arg(qs(stage.name())));
        edit->setEnabled(canEditStage(document_.world(), stage.file));
        connect(edit, &QToolButton::clicked, this, [this, file = stage.file] { emit editorWanted(file); });
        form_->addLayout(row({thumbnail, label, edit, remove}));
        form_->addWidget(errors_.add({"stages." + std::to_string(index)}));
    }
    form_->addWidget(errors_.add({"stages"}));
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
        form_->addWidget(new AgentCard(document_, index, errors_));
    }
    form_->addWidget(errors_.add({"agent"}));
}

void ExperimentPanel::addSharedValues() {
    auto* others = new QMenu;
    QToolButton* add = menuButton("add", tr("Set a parameter for every agent"), others);
    add->setToolButtonStyle(Qt::ToolButtonIconOnly);
    addHeading(tr("For every agent"), add);

    const Settings& set = document_.experiment().set;
    Parameters parameters = document_.world().info().parameters;
    for (const AgentSetup& agent : document_.experiment().agents) {
        addNew(parameters, document_.parameters(agent.kind, agent.file));
    }
    for (const auto& [name, value] : set) {
        addNew(parameters,
               {{.name = name, .type = ValueType::Text}}); // no agent knows it; it can still be removed
    }
    for (const Parameter& parameter : parameters) {
        const std::string& name = parameter.name;
        if (!set.contains(name)) {
            others
                ->addAction(qs(name), this,
                            [this, parameter] {
                                document_.edit(tr("Set %1").arg(qs(parameter.name)),
                                               [&](Experiment& experiment) {
                                                   experiment.set[parameter.name] = parameter.byDefault;
                                               });
                            })
                ->setToolTip(parameterTip(parameter));
            continue;
        }
        QWidget* value = valueField(parameter, set.at(name), [this, name](const Value& typed) {
            document_.type(qs(name), [&](Experiment& experiment) { experiment.set[name] = typed; });
        });
        value->setMaximumWidth(4 * fontMetrics().height());
        QToolButton* remove = iconButton("remove", tr("Unset %1").arg(qs(name)));
        connect(remove, &QToolButton::clicked, this, [this, name] {
            document_.edit(tr("Unset %1").arg(qs(name)),
                           [&](Experiment& experiment) { experiment.set.erase(name); });
        });
        form_->addLayout(row({parameterLabel(parameter), nullptr, value, remove}));
        form_->addWidget(errors_.add({"set." + name}));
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

    auto* tracks = named(new QCheckBox(tr("Keep tracks, for path maps")), tr("Keep tracks"));
    tracks->setChecked(document_.experiment().tracks);
    connect(tracks, &QCheckBox::toggled, this, [this](bool kept) {
        document_.type(tr("the tracks"), [&](Experiment& experiment) { experiment.tracks = kept; });
    });
    form_->addWidget(tracks);
}

} // namespace tiltlab::ui
