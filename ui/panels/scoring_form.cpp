#include "ui/panels/scoring_form.h"

#include "ui/base/strings.h"
#include "ui/base/widgets.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>
#include <QLineEdit>

namespace tiltlab::ui {

ScoringForm::ScoringForm(QFormLayout& form, bool ranks) : QObject(&form) {
    if (ranks) {
        addRanking(form);
    }
    higher_ = addColumns(form, tr("More is better"), directions_.higher);
    lower_ = addColumns(form, tr("Less is better"), directions_.lower);
}

ColumnChooser* ScoringForm::addColumns(QFormLayout& form, const QString& name, Names& columns) {
    auto* chooser = new ColumnChooser(name, ColumnChooser::any, true);
    chooser->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    form.addRow(name, chooser);
    connect(chooser, &ColumnChooser::chosen, this, [this, &columns](const std::optional<Names>& chosen) {
        columns = chosen.value_or(Names());
        emit changed(scoring_, directions_);
    });
    return chooser;
}

void ScoringForm::addRanking(QFormLayout& form) {
    by_ = addColumns(form, tr("Rank"), scoring_.by);
    over_ = addColumns(form, tr("Over"), scoring_.over);

    yardstick_ = comboBox(tr("Yardstick"));
    form.addRow(tr("Yardstick"), yardstick_);
    connect(yardstick_, &QComboBox::activated, this, [this] {
        scoring_.yardstick = chosenIn(*yardstick_);
        emit changed(scoring_, directions_);
    });
    failure_ = named(new QLineEdit, tr("A failure counts as"));
    failure_->setPlaceholderText(tr("Twice the worst success"));
    form.addRow(failure_->accessibleName(), failure_);
    connect(failure_, &QLineEdit::editingFinished, this, [this] {
        scoring_.failure = parseNumber(failure_->text().trimmed().toStdString());
        failure_->setText(scoring_.failure ? qs(toText(*scoring_.failure)) : QString());
        emit changed(scoring_, directions_);
    });
    const auto addFlag = [&](const QString& name, bool& flag) {
        auto* box = named(new QCheckBox(name), name);
        form.addRow(box);
        connect(box, &QCheckBox::clicked, this, [this, &flag](bool ticked) {
            flag = ticked;
            emit changed(scoring_, directions_);
        });
        return box;
    };
    byRange_ = addFlag(tr("Scale each unit's scores from 0 to 1"), scoring_.byRange);
    interquartile_ = addFlag(tr("Interquartile mean"), scoring_.interquartile);
}

void ScoringForm::present(const ScoreOptions& scoring, const Directions& directions,
                          const Snapshot& snapshot) {
    scoring_ = scoring;
    directions_ = directions;
    const auto orAutomatic = [](const Names& names) {
        return names.empty() ? std::nullopt : std::optional(names);
    };
    const ColumnChoices metrics = columnChoices(snapshot, {Role::Metric}, true);
    higher_->offer(metrics, orAutomatic(directions.higher));
    lower_->offer(metrics, orAutomatic(directions.lower));
    if (by_ == nullptr) {
        return;
    }
    const ColumnChoices factors = columnChoices(snapshot, {Role::Identity, Role::Parameter});
    by_->offer(factors, orAutomatic(scoring.by));
    over_->offer(factors, orAutomatic(scoring.over));
    offer(*yardstick_,
          valueChoices(snapshot, scoring.by.empty() ? column::agent : joined(scoring.by), tr("None")));
    choose(*yardstick_, scoring.yardstick);
    if (!failure_->hasFocus()) {
        failure_->setText(scoring.failure ? qs(toText(*scoring.failure)) : QString());
    }
    byRange_->setChecked(scoring.byRange);
    interquartile_->setChecked(scoring.interquartile);
}

} // namespace tiltlab::ui
