// A button that shows some chosen columns, with a menu in which to tick others.
#pragma once

#include "core/charts/figure_spec.h"
#include "ui/panels/column_choices.h"

#include <QToolButton>
#include <optional>

namespace tiltlab::ui {

class ColumnChooser : public QToolButton {
    Q_OBJECT

public:
    static constexpr int any = FigureTraits::anyAxes;

    /// With a `count`, ticking one more drops the oldest. An `optional` choice may be none, or left to the
    /// figure.
    ColumnChooser(const QString& name, int count, bool optional);

    /// Nothing `chosen` means that it is left to the figure.
    void offer(ColumnChoices columns, std::optional<Names> chosen);

    QSize minimumSizeHint() const override;

signals:
    void chosen(const std::optional<tiltlab::Names>& columns);

private:
    void fillMenu();
    void toggle(const std::string& column);

    int count_;
    bool optional_;
    ColumnChoices columns_;
    std::optional<Names> chosen_;
};

} // namespace tiltlab::ui
