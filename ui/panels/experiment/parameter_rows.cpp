#include "ui/panels/experiment/parameter_rows.h"

#include "core/world/titles.h"
#include "ui/base/strings.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <cmath>
#include <ranges>

namespace tiltlab::ui {

ParameterRows::ParameterRows(ExperimentDocument& document, std::optional<std::size_t> agent,
                             FieldErrors& errors, SearchMenu& menu)
    : document_(document),
      agent_(agent),
      shown_(agent ? document.experiment().agents[*agent]
                   : AgentSetup{.set = document.experiment().set, .sweep = document.experiment().sweep}),
      errors_(errors),
      layout_(stack({})) {
    setObjectName(qs(field("rows")));
    setLayout(layout_);
    layout_->setSpacing(3);
    std::size_t weightsToCome = shown_.simplex ? shown_.simplex->of.size() : 0;
    for (const Parameter& parameter : parameters()) {
        if (const Variation variation = variationOf(shown_, parameter.name);
            variation != Variation::Default) {
            addParameter(parameter);
            if (variation == Variation::Simplex && --weightsToCome == 0) {
                addSimplexStep();
            }
            continue;
        }
        const auto fix = [this, parameter] {
            edit(tr("Set %1").arg(qs(parameter.name)),
                 [&](AgentSetup& setup) { setVariation(setup, parameter, Variation::Fixed); });
        };
        menu.addEntry(qs(parameter.group), plainTitle(titleOf(parameter)) + "\t" + qs(parameter.name),
                      qs(parameter.help), fix)
            ->setToolTip(parameterTip(parameter));
    }
}

std::string ParameterRows::field(const std::string& key) const {
    return agent_ ? "agent." + std::to_string(*agent_) + "." + key : key;
}

Parameters ParameterRows::parameters() const {
    Parameters all = agent_ ? document_.parameters(shown_.kind, shown_.file) : document_.parameters({});
    for (const AgentSetup& other :
         std::span(document_.experiment().agents).first(agent_ ? 0 : document_.experiment().agents.size())) {
        addNew(all, document_.parameters(other.kind, other.file));
    }
    // A stage or a script may have lost one, which can then still be removed.
    Names mentioned = namesOf(shown_.sweep);
    std::ranges::copy(std::views::keys(shown_.set), std::back_inserter(mentioned));
    if (shown_.searchSpec) {
        std::ranges::copy(shown_.searchSpec->names(), std::back_inserter(mentioned));
    }
    for (const std::string& name : mentioned) {
        addNew(all, {{.name = name, .type = ValueType::Text}});
    }
    return all;
}

void ParameterRows::apply(Experiment& experiment, const Change& change) const {
    if (agent_) {
        change(experiment.agents[*agent_]);
        return;
    }
    AgentSetup shared{.set = experiment.set, .sweep = experiment.sweep};
    change(shared);
    experiment.set = shared.set;
    experiment.sweep = shared.sweep;
}

void ParameterRows::edit(const QString& description, const Change& change) {
    document_.edit(description, [&](Experiment& experiment) { apply(experiment, change); });
}

void ParameterRows::type(const QString& what, const Change& change) {
    document_.type(agent_ ? tr("%1 of agent %2").arg(what).arg(*agent_ + 1) : what,
                   [&](Experiment& experiment) { apply(experiment, change); });
}

QComboBox* ParameterRows::variationBox(const Parameter& parameter) {
    QComboBox* box = comboBox(tr("How %1 varies").arg(qs(parameter.name)));
    const std::map<Variation, QString> names{
        {Variation::Default, tr("Default")}, {Variation::Fixed, tr("Fixed")},
        {Variation::List, tr("List")},       {Variation::Range, tr("Range")},
        {Variation::Simplex, tr("Simplex")}, {Variation::ParameterBounds, tr("Between")},
        {Variation::Mixture, tr("Any mix")}, {Variation::Among, tr("Any of")}};
    for (const auto& [variation, name] : names) {
        if (variation == variationOf(shown_, parameter.name) ||
            (allows(parameter, variation) && (agent_ || variation <= Variation::Range))) {
            box->addItem(name, static_cast<int>(variation));
        }
    }
    box->setCurrentText(names.at(variationOf(shown_, parameter.name)));
    connect(box, &QComboBox::activated, this, [this, box, parameter] {
        edit(tr("Vary %1").arg(qs(parameter.name)), [&](AgentSetup& setup) {
            setVariation(setup, parameter, static_cast<Variation>(box->currentData().toInt()));
        });
    });
    return box;
}

void ParameterRows::addParameter(const Parameter& parameter) {
    const std::string& name = parameter.name;
    const Variation variation = variationOf(shown_, name);
    QLabel* label = parameterLabel(parameter);
    label->setWordWrap(true);
    QBoxLayout* line = row({label, nullptr});
    line->setStretch(0, 100);
    layout_->addLayout(line);
    if (variation == Variation::Simplex) {
        line = row({nullptr, boundField(name, false), boundField(name, true)});
        layout_->addLayout(line);
    }
    line->addWidget(variationBox(parameter));

    if (variation == Variation::Fixed) {
        QWidget* value = valueField(parameter, shown_.set.at(name), [this, name](const Value& typed) {
            type(qs(name), [&](AgentSetup& setup) { setup.set[name] = typed; });
        });
        value->setMaximumWidth(3 * fontMetrics().height() + 6);
        line->insertWidget(2, value);
    } else if (variation == Variation::Range) {
        layout_->addLayout(rangeFields(name, std::get<Range>(findNamed(shown_.sweep, name)->values)));
    } else if (variation == Variation::ParameterBounds) {
        layout_->addLayout(betweenFields(name));
    } else if (variation == Variation::List || variation == Variation::Among) {
        layout_->addWidget(listField(parameter, variation == Variation::Among));
    }
    layout_->addWidget(errors_.add({field("set." + name), field("sweep." + name),
                                    field("simplex.min." + name), field("simplex.max." + name),
                                    field("sample.between." + name), field("search.between." + name),
                                    field("sample.among." + name), field("search.among." + name)}));
}

QWidget* ParameterRows::listField(const Parameter& parameter, bool isDrawn) {
    const std::string& name = parameter.name;
    const Axis shown = isDrawn ? Axis{name, shown_.searchSpec->among.at(name)} : axisOf(shown_, name);
    QLineEdit* list = textField(
        tr("Values of %1").arg(qs(name)), qs(valuesText(shown)), [=, this](const std::string& text) {
            type(qs(parameter.name), [&](AgentSetup& setup) {
                (isDrawn ? setup.searchSpec->among.at(parameter.name)
                         : std::get<std::vector<Value>>(axisOf(setup, parameter.name).values)) =
                    parseList(text, parameter.type);
            });
        });
    list->setPlaceholderText(tr("Values, with commas between"));
    return list;
}

QLayout* ParameterRows::betweenFields(const std::string& name) {
    const auto part = [&](const QString& what, double ParameterBounds::* member) {
        return numberField(what.arg(qs(name)), shown_.searchSpec->between.at(name).*member,
                           [this, name, member](double typed) {
                               type(qs(name), [&](AgentSetup& setup) {
                                   setup.searchSpec->between.at(name).*member = typed;
                               });
                           });
    };
    auto* logarithmic = named(new QCheckBox(tr("log")), tr("%1 is logarithmic").arg(qs(name)));
    logarithmic->setToolTip(tr("Each decade is drawn equally often"));
    logarithmic->setChecked(shown_.searchSpec->between.at(name).isLogarithmic);
    connect(logarithmic, &QCheckBox::clicked, this, [this, name](bool on) {
        type(tr("the scale of %1").arg(qs(name)),
             [&](AgentSetup& setup) { setup.searchSpec->between.at(name).isLogarithmic = on; });
    });
    return row({part(tr("%1 from"), &ParameterBounds::from), plainLabel(tr("and")),
                part(tr("%1 to"), &ParameterBounds::to), logarithmic});
}

QLayout* ParameterRows::rangeFields(const std::string& name, const Range& range) {
    const auto part = [&](const QString& what, double Range::* member) {
        return numberField(what.arg(qs(name)), range.*member, [this, name, member](double typed) {
            type(qs(name),
                 [&](AgentSetup& setup) { std::get<Range>(axisOf(setup, name).values).*member = typed; });
        });
    };
    return row({part(tr("%1 from"), &Range::from), plainLabel(tr("to")), part(tr("%1 to"), &Range::to),
                plainLabel(tr("by")), part(tr("%1 step"), &Range::step)});
}

QWidget* ParameterRows::boundField(const std::string& name, bool upper) {
    const auto bounds = upper ? &Simplex::max : &Simplex::min;
    const std::map<std::string, double>& known = *shown_.simplex.*bounds;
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

void ParameterRows::addSimplexStep() {
    QLineEdit* step = numberField(tr("Simplex step"), shown_.simplex->step, [this](double typed) {
        type(tr("the step"), [&](AgentSetup& setup) { setup.simplex->step = typed; });
    });
    step->setMaximumWidth(4 * fontMetrics().height());
    QLabel* label = hintLabel(tr("They sum to 1, in steps of"));
    label->setWordWrap(false);
    layout_->addLayout(row({label, nullptr, step}));
    layout_->addWidget(errors_.add({field("simplex")}));
}

} // namespace tiltlab::ui
