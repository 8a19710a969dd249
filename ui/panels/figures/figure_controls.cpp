#include "ui/panels/figures/figure_controls.h"

#include "ui/base/number_box.h"
#include "ui/base/strings.h"
#include "ui/base/widgets.h"
#include "ui/panels/column_chooser.h"
#include "ui/panels/scoring_form.h"

#include <QCheckBox>
#include <QFormLayout>
#include <QMenu>

namespace tiltlab::ui {

FigureControls::FigureControls(FigureKind kind) {
    const FigureTraits& traits = traitsOf(kind);
    QBoxLayout* line = row({});
    setLayout(line);
    addMetric(*line, traits);
    addAxes(*line, traits);
    line->addStretch(1);

    auto* form = new QFormLayout(new QWidget);
    addOptions(*form, traits);
    line->addWidget(menuButton("options", tr("Options"), menuOf(form->parentWidget())));
}

void FigureControls::present(const FigureSpec& spec, const Snapshot& snapshot) {
    spec_ = spec;
    for (const Presenter& presenter : presenters_) {
        presenter(snapshot);
    }
}

void FigureControls::change(const std::function<void(FigureSpec&)>& edit) {
    FigureSpec spec = spec_;
    edit(spec);
    if (spec != spec_) {
        emit changed(spec);
    }
}

void FigureControls::addMetric(QBoxLayout& line, const FigureTraits& traits) {
    if (!traits.has(Option::Metric)) {
        return;
    }
    QComboBox* box = comboBox(tr("Metric"));
    line.addWidget(plainLabel(tr("Show")));
    line.addWidget(box);
    connect(box, &QComboBox::activated, this,
            [this, box] { change([&](FigureSpec& spec) { spec.metric = chosenIn(*box); }); });
    presenters_.emplace_back([this, box, outcome = traits.has(Option::Outcome)](const Snapshot& snapshot) {
        ColumnChoices metrics =
            columnChoices(snapshot, outcome ? std::vector{Role::Outcome} : std::vector<Role>());
        std::ranges::copy(columnChoices(snapshot, {Role::Metric}, true), std::back_inserter(metrics));
        offer(*box, metrics);
        choose(*box, spec_.metric);
    });
}

void FigureControls::addAxes(QBoxLayout& line, const FigureTraits& traits) {
    const auto choicesIn = [numbersOnly = !traits.has(Option::TextAxes),
                            ofMetrics = traits.has(Option::Directions)](const Snapshot& snapshot) {
        return ofMetrics ? columnChoices(snapshot, {Role::Metric}, true) : axisChoices(snapshot, numbersOnly);
    };
    if (traits.axes != 0) {
        auto* x = new ColumnChooser(tr("Axes"), traits.axes, false);
        line.addWidget(plainLabel(traits.has(Option::Metric) ? tr("by") : tr("Axes")));
        line.addWidget(x);
        connect(x, &ColumnChooser::chosen, this, [this](const std::optional<Names>& columns) {
            change([&](FigureSpec& spec) {
                spec.y = contains(*columns, spec.y) && !spec.x.empty() ? spec.x.front() : spec.y;
                spec.x = *columns;
            });
        });
        presenters_.emplace_back(
            [=, this](const Snapshot& snapshot) { x->offer(choicesIn(snapshot), spec_.x); });
    }
    if (traits.has(Option::Y)) {
        auto* y = new ColumnChooser(tr("Upright axis"), 1, false);
        line.addWidget(plainLabel(tr("and")));
        line.addWidget(y);
        connect(y, &ColumnChooser::chosen, this, [this](const std::optional<Names>& columns) {
            change([&](FigureSpec& spec) {
                spec.x = spec.x == columns ? Names{spec.y} : spec.x;
                spec.y = columns->front();
            });
        });
        presenters_.emplace_back([=, this](const Snapshot& snapshot) {
            y->offer(choicesIn(snapshot), spec_.y.empty() ? Names() : Names{spec_.y});
        });
    }
}

void FigureControls::addOptions(QFormLayout& form, const FigureTraits& traits) {
    addSplit(form, tr("Panels"), &FigureSpec::panel);
    addFacets(form, tr("Rows of panels"), &FigureSpec::rows);
    addFacets(form, tr("Columns of panels"), &FigureSpec::columns);
    if (traits.has(Option::Series)) {
        addSplit(form, tr("Series"), &FigureSpec::series);
    }
    if (traits.has(Option::Statistic)) {
        addChoice(form, tr("Statistic"), {tr("Mean"), tr("Median")}, &FigureSpec::statistic);
    }
    if (traits.has(Option::Scale)) {
        addChoice(form, tr("Colour scales"), {tr("Separate"), tr("Shared"), tr("Clipped to percentiles")},
                  &FigureSpec::scale);
    }
    addNumbers(form, traits);
    if (traits.has(Option::Directions)) {
        addScoring(form, traits.has(Option::Scoring));
    }
    if (traits.has(Option::Counts)) {
        addFlag(form, tr("A strip with n"), &FigureSpec::counts);
    }
    if (traits.has(Option::Falls)) {
        addFlag(form, tr("Where runs fall out"), &FigureSpec::falls);
    }
    addFlag(form, tr("Successful runs only"), &FigureSpec::successOnly);
}

void FigureControls::addSplit(QFormLayout& form, const QString& name,
                              std::optional<Names> FigureSpec::* columns) {
    auto* chooser = new ColumnChooser(name, ColumnChooser::any, true);
    chooser->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    form.addRow(name, chooser);
    connect(chooser, &ColumnChooser::chosen, this, [this, columns](const std::optional<Names>& chosen) {
        change([&](FigureSpec& spec) { spec.*columns = chosen; });
    });
    presenters_.emplace_back(
        [=, this](const Snapshot& snapshot) { chooser->offer(axisChoices(snapshot), spec_.*columns); });
}

void FigureControls::addFacets(QFormLayout& form, const QString& name, Names FigureSpec::* columns) {
    auto* chooser = new ColumnChooser(name, ColumnChooser::any, true);
    chooser->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    form.addRow(name, chooser);
    connect(chooser, &ColumnChooser::chosen, this, [this, columns](const std::optional<Names>& chosen) {
        change([&](FigureSpec& spec) { spec.*columns = chosen.value_or(Names()); });
    });
    presenters_.emplace_back([=, this](const Snapshot& snapshot) {
        chooser->offer(columnChoices(snapshot, {Role::Parameter, Role::Identity}), spec_.*columns);
    });
}

void FigureControls::addScoring(QFormLayout& form, bool ranks) {
    auto* fields = new ScoringForm(form, ranks);
    connect(fields, &ScoringForm::changed, this,
            [this](const ScoreOptions& scoring, const Directions& directions) {
                change([&](FigureSpec& spec) {
                    std::tie(spec.scoring, spec.directions) = std::tie(scoring, directions);
                });
            });
    presenters_.emplace_back(
        [=, this](const Snapshot& snapshot) { fields->present(spec_.scoring, spec_.directions, snapshot); });
}

void FigureControls::addFlag(QFormLayout& form, const QString& name, bool FigureSpec::* flag) {
    auto* box = named(new QCheckBox(name), name);
    form.addRow(box);
    connect(box, &QCheckBox::clicked, this,
            [this, flag](bool ticked) { change([&](FigureSpec& spec) { spec.*flag = ticked; }); });
    presenters_.emplace_back([=, this](const Snapshot& /*snapshot*/) { box->setChecked(spec_.*flag); });
}

template <class Enum>
void FigureControls::addChoice(QFormLayout& form, const QString& name, const QStringList& choices,
                               Enum FigureSpec::* choice) {
    QComboBox* box = comboBox(name);
    box->addItems(choices);
    form.addRow(name, box);
    connect(box, &QComboBox::activated, this, [this, choice](int index) {
        change([&](FigureSpec& spec) { spec.*choice = static_cast<Enum>(index); });
    });
    presenters_.emplace_back(
        [=, this](const Snapshot& /*snapshot*/) { box->setCurrentIndex(static_cast<int>(spec_.*choice)); });
}

void FigureControls::addNumbers(QFormLayout& form, const FigureTraits& traits) {
    const auto spinBox = [&](const QString& name, double most, const QString& zero) {
        auto* box = named(new NumberBox, name);
        box->setRange(0, most);
        box->setSpecialValueText(zero);
        box->setKeyboardTracking(false);
        form.addRow(name, box);
        return box;
    };
    const auto display = [](QDoubleSpinBox* box, double value) {
        if (const QSignalBlocker quiet(box); !box->hasFocus()) {
            box->setValue(value);
        }
    };
    if (traits.has(Option::Bins)) {
        QDoubleSpinBox* bins = spinBox(tr("Bins"), maxBins, tr("Automatic"));
        bins->setDecimals(0);
        bins->setSingleStep(5);
        connect(bins, &QDoubleSpinBox::valueChanged, this,
                [this](double count) { change([&](FigureSpec& spec) { spec.bins = qRound(count); }); });
        presenters_.emplace_back([=, this](const Snapshot& /*snapshot*/) { display(bins, spec_.bins); });
    }
    if (traits.has(Option::Intervals)) {
        QDoubleSpinBox* level = spinBox(tr("Intervals"), 99.9, tr("None"));
        level->setDecimals(1);
        level->setSuffix("%");
        connect(level, &QDoubleSpinBox::valueChanged, this, [this](double percent) {
            change([&](FigureSpec& spec) { spec.level = tidied(percent / 100); });
        });
        presenters_.emplace_back(
            [=, this](const Snapshot& /*snapshot*/) { display(level, spec_.level * 100); });
    }
}

} // namespace tiltlab::ui
