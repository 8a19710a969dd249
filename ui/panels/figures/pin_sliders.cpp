#include "ui/panels/figures/pin_sliders.h"

#include "ui/base/strings.h"
#include "ui/base/widgets.h"

#include <QGridLayout>
#include <QSlider>

namespace tiltlab::ui {

PinSliders::PinSliders() : grid_(new QGridLayout(this)) {
    grid_->setContentsMargins({});
    grid_->setVerticalSpacing(0);
    hide();
}

void PinSliders::present(const std::vector<FreeParameter>& parameters, const Settings& pins,
                         const RunTable& table, const Titles& titles) {
    // A slider that is being dragged must outlive the figures that it causes.
    if (!std::ranges::equal(
            pins_, parameters, {}, [](const Pin& pin) { return pin.parameter.name; }, &FreeParameter::name)) {
        clearLayout(*grid_);
        pins_.clear();
        std::ranges::for_each(parameters, [this](const FreeParameter& parameter) { addPin(parameter); });
    }
    for (std::size_t i = 0; i < pins_.size(); ++i) {
        auto& [parameter, slider, label] = pins_[i];
        parameter = parameters[i];
        const auto pin = pins.find(parameter.name);
        const auto place =
            pin == pins.end() ? parameter.values.end() : std::ranges::find(parameter.values, pin->second);
        const QSignalBlocker quiet(slider);
        slider->setRange(0, static_cast<int>(parameter.values.size()));
        slider->setValue(
            place == parameter.values.end() ? 0 : static_cast<int>(place - parameter.values.begin()) + 1);
        const QString pooled = tr("%1: all").arg(plainTitle(titles.of(table[parameter.name])));
        label->setToolTip(columnTip(parameter.name, table[parameter.name].help));
        label->setText(pin == pins.end()
                           ? pooled
                           : plainTitle(titles.of(table[parameter.name]) + " = " + toText(pin->second)));
        label->setMinimumWidth(fontMetrics().horizontalAdvance(pooled + " 0.00"));
    }
    setVisible(!pins_.empty());
}

void PinSliders::addPin(const FreeParameter& parameter) {
    const std::size_t index = pins_.size();
    auto* slider = named(new QSlider(Qt::Horizontal), tr("Pin %1").arg(qs(parameter.name)));
    slider->setToolTip(tr("Pooled at the left end; elsewhere held at one value"));
    connect(slider, &QSlider::valueChanged, this, [this, index](int notch) {
        const FreeParameter& moved = pins_.at(index).parameter;
        emit pinned(moved.name, notch == 0 ? Value() : moved.values.at(notch - 1));
    });
    pins_.push_back({parameter, slider, plainLabel()});
    const auto place = static_cast<int>(index);
    grid_->addWidget(pins_.back().label, place / 3, place % 3 * 2);
    grid_->addWidget(slider, place / 3, place % 3 * 2 + 1);
}

} // namespace tiltlab::ui
