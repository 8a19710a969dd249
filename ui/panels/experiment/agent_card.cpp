#include "ui/panels/experiment/agent_card.h"

#include "ui/base/strings.h"
#include "ui/base/theme.h"
#include "ui/panels/experiment/agent_file_menu.h"
#include "ui/panels/experiment/search_form.h"

#include <QMenu>
#include <QVBoxLayout>
#include <cmath>

namespace tiltlab::ui {

AgentCard::AgentCard(ExperimentDocument& document, std::size_t index, FieldErrors& errors)
    : document_(document), index_(index), errors_(errors), layout_(new QVBoxLayout(this)), more_(new QMenu) {
    setObjectName(qs(field("")));
    setFrameShape(QFrame::StyledPanel);
    setBackgroundRole(QPalette::AlternateBase);
    setAutoFillBackground(true);
    layout_->setContentsMargins(6, 4, 4, 4);
    layout_->setSpacing(3);
    addHeader();

    const AgentInfo* kind = findNamed(document.world().info().agents, agent().kind);
    std::size_t weightsToCome = agent().simplex ? agent().simplex->of.size() : 0;
    for (const Parameter& parameter : document.parameters(agent().kind, agent().file)) {
        const Variation variation = variationOf(agent(), parameter.name);
        if (variation != Variation::Default) {
            addParameter(parameter);
            if (variation == Variation::Simplex && --weightsToCome == 0) {
                addSimplexStep();
            }
            continue;
        }
        if (kind != nullptr && parameter.name == document.world().info().parameters.front().name) {
            more_->addSeparator(); // the agent's own stand above it
        }
        more_
            ->addAction(qs(parameter.name), this,
                        [this, parameter] {
                            edit(tr("Set %1").arg(qs(parameter.name)), [&](AgentSetup& setup) {
                                setVariation(setup, parameter, Variation::Fixed);
                            });
                        })
            ->setToolTip(parameterTip(parameter));
    }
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
        QBoxLayout* line = row({name, files});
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

QComboBox* AgentCard::variationBox(const Parameter& parameter) {
    QComboBox* box = comboBox(tr("How %1 varies").arg(qs(parameter.name)));
    const std::map<Variation, QString> names{
        {Variation::Default, tr("Default")}, {Variation::Fixed, tr("Fixed")},
        {Variation::List, tr("List")},       {Variation::Range, tr("Range")},
        {Variation::Simplex, tr("Simplex")}, {Variation::ParameterBounds, tr("Between")},
        {Variation::Mixture, tr("Any mix")}};
    for (const auto& [variation, name] : names) {
        if (allows(parameter, variation)) {
            box->addItem(name, static_cast<int>(variation));
        }
    }
    box->setCurrentText(names.at(variationOf(agent(), parameter.name)));
    connect(box, &QComboBox::activated, this, [this, box, parameter] {
        edit(tr("Vary %1").arg(qs(parameter.name)), [&](AgentSetup& setup) {
            setVariation(setup, parameter, static_cast<Variation>(box->currentData().toInt()));
        });
    });
    return box;
}

void AgentCard::addParameter(const Parameter& parameter) {
    const std::string& name = parameter.name;
    const Variation variation = variationOf(agent(), name);
    QBoxLayout* line = row({parameterLabel(parameter), nullptr});
    layout_->addLayout(line);
    if (variation == Variation::Simplex) {
        line->addWidget(boundField(name, false));
        line->addWidget(boundField(name, true));
    }
    line->addWidget(variationBox(parameter));

    if (variation == Variation::Fixed) {
        QWidget* value = valueField(parameter, agent().set.at(name), [this, name](const Value& typed) {
            type(qs(name), [&](AgentSetup& setup) { setup.set[name] = typed; });
        });
        value->setMaximumWidth(3 * fontMetrics().height() + 6);
        line->insertWidget(2, value);
    } else if (variation == Variation::Range) {
        layout_->addLayout(rangeFields(name, std::get<Range>(findNamed(agent().sweep, name)->values)));
    } else if (variation == Variation::ParameterBounds) {
        layout_->addLayout(betweenFields(name));
    } else if (variation == Variation::List) {
        Names texts;
        std::ranges::transform(std::get<std::vector<Value>>(findNamed(agent().sweep, name)->values),
                               std::back_inserter(texts), toText);
        QLineEdit* list = textField(
            tr("Values of %1").arg(qs(name)), qs(joined(texts)), [this, parameter](const std::string& text) {
                type(qs(parameter.name), [&](AgentSetup& setup) {
                    axisOf(setup, parameter.name).values = parseList(text, parameter.type);
                });
            });
        list->setPlaceholderText(tr("Values, with commas between"));
        layout_->addWidget(list);
    }
    layout_->addWidget(errors_.add({field(".set." + name), field(".sweep." + name),
                                    field(".simplex.min." + name), field(".simplex.max." + name),
                                    field(".sample.between." + name), field(".search.between." + name)}));
}

QLayout* AgentCard::betweenFields(const std::string& name) {
    const auto part = [&](const QString& what, double ParameterBounds::* member) {
        return numberField(what.arg(qs(name)), agent().searchSpec->between.at(name).*member,
                           [this, name, member](double typed) {
                               type(qs(name), [&](AgentSetup& setup) {
                                   setup.searchSpec->between.at(name).*member = typed;
                               });
                           });
    };
    return row({part(tr("%1 from"), &ParameterBounds::from), plainLabel(tr("and")),
                part(tr("%1 to"), &ParameterBounds::to)});
}

QLayout* AgentCard::rangeFields(const std::string& name, const Range& range) {
    const auto part = [&](const QString& what, double Range::* member) {
        return numberField(what.arg(qs(name)), range.*member, [this, name, member](double typed) {
            type(qs(name),
                 [&](AgentSetup& setup) { std::get<Range>(axisOf(setup, name).values).*member = typed; });
        });
    };
    return row({part(tr("%1 from"), &Range::from), plainLabel(tr("to")), part(tr("%1 to"), &Range::to),
                plainLabel(tr("by")), part(tr("%1 step"), &Range::step)});
}

QWidget* AgentCard::boundField(const std::string& name, bool upper) {
    const auto bounds = upper ? &Simplex::max : &Simplex::min;
    const std::map<std::string, double>& known = *agent().simplex.*bounds;
    const QString title = (upper ? tr("Most %1") : tr("Least %1")).arg(qs(name));
    QLineEdit* bound = textField(title, known.contains(name) ? qs(toText(known.at(name))) : QString(),
                                 [=, this](const std::string& text) {
                                     type(title, [&](AgentSetup& setup) {
                                         (*setup.simplex.*bounds).erase(name);
                                         if (!text.empty()) {
                                             (*setup.simplex.*bounds)[name] = parseNumber(text).value_or(NAN);
                                         }
                                     });
                                 });
    bound->setPlaceholderText(upper ? tr("to 1") : tr("from 0"));
    bound->setToolTip(plainTip(title));
    bound->setMaximumWidth(3 * fontMetrics().height() + 6);
    return bound;
}

void AgentCard::addSimplexStep() {
    QLineEdit* step = numberField(tr("Simplex step"), agent().simplex->step, [this](double typed) {
        type(tr("the step"), [&](AgentSetup& setup) { setup.simplex->step = typed; });
    });
    step->setMaximumWidth(4 * fontMetrics().height());
    QLabel* label = hintLabel(tr("They sum to 1, in steps of"));
    label->setWordWrap(false);
    layout_->addLayout(row({label, nullptr, step}));
    layout_->addWidget(errors_.add({field(".simplex")}));
}

void AgentCard::addPoints() {
    if (!agent().points.empty()) {
        QToolButton* remove = iconButton("remove", tr("Remove the listed settings"));
        connect(remove, &QToolButton::clicked, this,
                [this] { edit(tr("Remove Settings"), [](AgentSetup& setup) { setup.points.clear(); }); });
        layout_->addLayout(
            row({plainLabel(tr("Listed settings: %1").arg(agent().points.size())), nullptr, remove}));
    }
}

} // namespace tiltlab::ui
