#include "ui/base/number_box.h"

#include "core/base/value.h"

#include <QRegularExpression>
#include <cmath>

namespace tiltlab::ui {

std::optional<double> NumberBox::numberIn(QString text) const {
    if (!specialValueText().isEmpty() && text == specialValueText()) {
        return minimum();
    }
    static const QRegularExpression decimalsOrThousands(R"([1-9]\d*,\d{3}(?!\d))");
    if (text.contains(decimalsOrThousands)) {
        return std::nullopt;
    }
    const QStringList parts = text.remove(suffix().trimmed()).replace(',', '.').split('/');
    const auto partAt = [&](qsizetype index) {
        return parseNumber(parts.value(index, "1").trimmed().toStdString());
    };
    const double number = parts.size() <= 2 ? partAt(0).value_or(NAN) / partAt(1).value_or(NAN) : NAN;
    const bool fits =
        number >= minimum() && number <= maximum() && (decimals() > 0 || number == std::floor(number));
    return fits ? std::optional(number) : std::nullopt;
}

QValidator::State NumberBox::validate(QString& text, int& /*position*/) const {
    return numberIn(text) ? QValidator::Acceptable : QValidator::Intermediate;
}

double NumberBox::valueFromText(const QString& text) const {
    return numberIn(text).value_or(value());
}

} // namespace tiltlab::ui
