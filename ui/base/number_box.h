// A spin box that takes a number as people type it. Qt's own drops each letter that it does not expect, so
// that 4/2 becomes 42.
#pragma once

#include <QDoubleSpinBox>
#include <optional>

namespace tiltlab::ui {

/// It reads fractions and a decimal comma. Text that is no number within its range stays while it is typed,
/// and then gives way to the last that was one.
class NumberBox : public QDoubleSpinBox {
protected:
    QValidator::State validate(QString& text, int& position) const override;
    double valueFromText(const QString& text) const override;
    void fixup(QString& /*text*/) const override {}

private:
    std::optional<double> numberIn(QString text) const;
};

} // namespace tiltlab::ui
