// A slider for each parameter that is on no axis: at its left end it is pooled, and elsewhere pinned.
#pragma once

#include "core/charts/chart.h"

#include <QWidget>

class QGridLayout;
class QLabel;
class QSlider;

namespace tiltlab::ui {

class PinSliders : public QWidget {
    Q_OBJECT

public:
    PinSliders();

    void present(const std::vector<FreeParameter>& parameters, const Settings& pins, const RunTable& table,
                 const Titles& titles);

signals:
    /// A missing value pools the parameter.
    void pinned(const std::string& parameter, const tiltlab::Value& value);

private:
    struct Pin {
        FreeParameter parameter;
        QSlider* slider = nullptr;
        QLabel* label = nullptr;
    };

    void addPin(const FreeParameter& parameter);

    QGridLayout* grid_;
    std::vector<Pin> pins_;
};

} // namespace tiltlab::ui
