#include "ui/panels/experiment/search_form.h"

#include "ui/base/strings.h"
#include "ui/models/variation.h"

#include <QFormLayout>
#include <cmath>

namespace tiltlab::ui {
namespace {

using Method = SearchSpec::Method;
using Change = std::function<void(SearchSpec&)>;

class Form {
public:
    Form(ExperimentDocument& document, std::size_t agent) : document_(&document), agent_(agent) {}

    QFormLayout* build() const {
        auto* form = new QFormLayout;
        form->addRow(QObject::tr("By"), methodBox());
        const QString count = shown().searches() ? QObject::tr("Budget of runs") : QObject::tr("Settings");
        form->addRow(count, wholeField(count, &SearchSpec::count));
        if (shown().searches()) {
            addObjectives(*form);
            form->addRow(QObject::tr("Fresh repeats"),
                         wholeField(QObject::tr("Fresh repeats"), &SearchSpec::freshRepeats));
            const Experiment& experiment = document_->experiment();
            Names variables = namesOf(shown().freshSweep);
            for (const std::vector<Axis>* sweep : {&experiment.sweep, &experiment.agents[agent_].sweep}) {
                for (const Axis& axis : *sweep) {
                    if (isStageVariable(axis.name)) {
                        addOnce(variables, axis.name);
                    }
                }
            }
            for (const std::string& name : variables) {
                form->addRow(QObject::tr("Fresh %1").arg(qs(name)), freshField(name));
            }
        }
        return form;
    }

private:
    /// "Objective" for the first, and then "Objective 2".
    static QString numbered(const QString& name, std::size_t objective) {
        return objective == 0 ? name : QString("%1 %2").arg(name).arg(objective + 1);
    }

    void addObjectives(QFormLayout& form) const {
        for (std::size_t i = 0; i < shown().objectives.size(); ++i) {
            form.addRow(row({directionBox(i), metricBox(i)}));
            form.addRow(QObject::tr("A failure counts as"), failureField(i));
        }
        form.addRow(QObject::tr("Objectives"), countBox());
        if (shown().hasFront()) {
            const QString name = QObject::tr("Front's settings");
            form.addRow(name, wholeField(name, &SearchSpec::front));
        }
    }

    /// The evolutionary method is the one that suits the number of objectives.
    static void keepObjectives(SearchSpec& search, std::size_t count, const std::vector<Column>& known) {
        for (const Column& metric : known) {
            if (metric.better != Better::Neither &&
                std::ranges::count(search.objectives, metric.name, &Objective::metric) == 0) {
                search.objectives.push_back({metric.name, metric.better == Better::Higher});
            }
        }
        search.objectives.resize(count);
        if (search.method == Method::Cmaes || search.method == Method::Nsga2) {
            search.method = search.hasFront() ? Method::Nsga2 : Method::Cmaes;
        }
    }

    QComboBox* countBox() const {
        QComboBox* box = comboBox(QObject::tr("Number of objectives"));
        for (std::size_t count = 1; count <= SearchSpec::mostObjectives; ++count) {
            box->addItem(QString::number(count));
        }
        box->setCurrentIndex(static_cast<int>(shown().objectives.size()) - 1);
        QObject::connect(box, &QComboBox::activated, box, [*this](int index) {
            const std::vector<Column> known = metrics();
            edit(QObject::tr("Choose the Number of Objectives"),
                 [&](SearchSpec& search) { keepObjectives(search, index + 1, known); });
        });
        return box;
    }

    const SearchSpec& shown() const { return *document_->experiment().agents[agent_].searchSpec; }

    void edit(const QString& what, const Change& change) const {
        document_->edit(what, [&](Experiment& experiment) { change(*experiment.agents[agent_].searchSpec); });
    }
    void type(const QString& what, const Change& change) const {
        document_->type(QObject::tr("%1 of agent %2").arg(what).arg(agent_ + 1),
                        [&](Experiment& experiment) { change(*experiment.agents[agent_].searchSpec); });
    }

    std::vector<Column> metrics() const {
        std::vector<Column> all = document_->metrics(document_->experiment().agents[agent_]);
        std::erase_if(all, [](const Column& metric) { return !metric.isNumeric(); });
        return all;
    }

    QComboBox* methodBox() const {
        struct Way {
            QString name;
            Method method;
            bool searches;
        };
        const std::vector<Way> ways{{QObject::tr("Sobol sample"), Method::Sobol, false},
                                    {QObject::tr("Random sample"), Method::Random, false},
                                    {QObject::tr("CMA-ES search"), Method::Cmaes, true},
                                    {QObject::tr("NSGA-II search"), Method::Nsga2, true},
                                    {QObject::tr("Sobol search"), Method::Sobol, true},
                                    {QObject::tr("Random search"), Method::Random, true}};
        QComboBox* box = comboBox(QObject::tr("How settings are chosen"));
        for (const auto& [name, method, searches] : ways) {
            box->addItem(name);
            if (method == shown().method && searches == shown().searches()) {
                box->setCurrentText(name);
            }
        }
        QObject::connect(box, &QComboBox::activated, box, [*this, ways](int index) {
            const std::vector<Column> known = metrics();
            const Way& way = ways[index];
            edit(QObject::tr("Choose a Method"), [&](SearchSpec& search) {
                const std::size_t least = way.method == Method::Nsga2 ? 2 : 1;
                const std::size_t count =
                    way.method == Method::Cmaes ? 1 : std::max(least, search.objectives.size());
                search.method = way.method;
                keepObjectives(search, way.searches ? count : 0, known);
            });
        });
        return box;
    }

    QLineEdit* wholeField(const QString& name, std::int64_t SearchSpec::* member) const {
        return numberField(name, static_cast<double>(shown().*member), [*this, name, member](double typed) {
            const bool usable = typed == std::floor(typed) && std::abs(typed) < 1e15; // 0 is then refused
            type(name, [&](SearchSpec& searchSpec) {
                searchSpec.*member = usable ? static_cast<std::int64_t>(typed) : 0;
            });
        });
    }

    QComboBox* directionBox(std::size_t objective) const {
        QComboBox* box = comboBox(numbered(QObject::tr("Direction of the search"), objective));
        box->addItems({QObject::tr("Minimize"), QObject::tr("Maximize")});
        box->setCurrentIndex(shown().objectives[objective].maximize ? 1 : 0);
        QObject::connect(box, &QComboBox::activated, box, [*this, objective](int index) {
            type(numbered(QObject::tr("the direction"), objective),
                 [&](SearchSpec& search) { search.objectives[objective].maximize = index == 1; });
        });
        return box;
    }

    QComboBox* metricBox(std::size_t objective) const {
        QComboBox* box = comboBox(numbered(QObject::tr("Objective"), objective));
        Names names = namesOf(metrics());
        addOnce(names, shown().objectives[objective].metric);
        box->addItems(qs(names));
        box->setCurrentText(qs(shown().objectives[objective].metric));
        QObject::connect(box, &QComboBox::activated, box, [*this, names, objective](int index) {
            const std::vector<Column> known = metrics();
            edit(QObject::tr("Choose an Objective"), [&](SearchSpec& search) {
                search.objectives[objective].metric = names[index];
                if (const Column* metric = findNamed(known, names[index]);
                    metric != nullptr && metric->better != Better::Neither) {
                    search.objectives[objective].maximize = metric->better == Better::Higher;
                }
            });
        });
        return box;
    }

    /// The values of a stage's variable on which the winner is scored.
    QLineEdit* freshField(const std::string& variable) const {
        const QString name = QObject::tr("Fresh %1").arg(qs(variable));
        const Axis* axis = findNamed(shown().freshSweep, variable);
        QLineEdit* field = textField(
            name, axis != nullptr ? qs(valuesText(*axis)) : QString(),
            [*this, name, variable](const std::string& text) {
                type(name, [&](SearchSpec& search) {
                    std::erase_if(search.freshSweep, [&](const Axis& old) { return old.name == variable; });
                    if (!text.empty()) {
                        search.freshSweep.push_back(parseAxis(variable, text));
                    }
                });
            });
        field->setPlaceholderText(QObject::tr("the same"));
        field->setToolTip(QObject::tr("Where the winner is scored: a list, or a range such as 101 to 130"));
        return field;
    }

    QLineEdit* failureField(std::size_t objective) const {
        const std::optional<double>& failure = shown().objectives[objective].failure;
        const QString name = numbered(QObject::tr("A failure counts as"), objective);
        return textField(name, failure ? qs(toText(*failure)) : QString(),
                         [*this, name, objective](const std::string& text) {
                             type(name, [&](SearchSpec& search) {
                                 search.objectives[objective].failure =
                                     text.empty() ? std::nullopt
                                                  : std::optional(parseNumber(text).value_or(NAN));
                             });
                         });
    }

    ExperimentDocument* document_;
    std::size_t agent_;
};

} // namespace

QLayout* searchForm(ExperimentDocument& document, std::size_t agent, FieldErrors& errors) {
    QFormLayout* form = Form(document, agent).build();
    const std::string field = "agent." + std::to_string(agent);
    form->addRow(errors.add({field + ".sample", field + ".search"}));
    return form;
}

} // namespace tiltlab::ui
