#include "ui/panels/figures/print_form.h"

#include "ui/base/number_box.h"
#include "ui/base/strings.h"
#include "ui/base/widgets.h"

#include <QFontDatabase>
#include <QFormLayout>
#include <QSettings>

namespace tiltlab::ui {

PrintForm::PrintForm() : form_(new QFormLayout(this)) {
    form_->setContentsMargins(0, 0, 8, 0);

    addPageFields();

    const QVariantMap last = QSettings().value("page").toMap();
    preset_->setCurrentText(last.value("preset").toString());
    const Page usual = presetPage(preset());
    showPage({.width = last.value("width", usual.width).toDouble(),
              .fontSize = last.value("fontSize", usual.fontSize).toDouble(),
              .font = last.value("font", qs(usual.font)).toString().toStdString(),
              .dpi = last.value("dpi", usual.dpi).toDouble()});
}

PrintForm::~PrintForm() {
    const Page last = page();
    QSettings().setValue("page", QVariantMap{{"preset", qs(preset())},
                                             {"width", last.width},
                                             {"fontSize", last.fontSize},
                                             {"font", qs(last.font)},
                                             {"dpi", last.dpi}});
}

QDoubleSpinBox* PrintForm::addNumber(const QString& name, const QString& unit, double least, double most) {
    auto* box = named(new NumberBox, name);
    box->setDecimals(1);
    box->setRange(least, most);
    box->setSuffix(" " + unit);
    form_->addRow(name, box);
    connect(box, &QDoubleSpinBox::valueChanged, this, &PrintForm::changed);
    return box;
}

void PrintForm::addPageFields() {
    form_->addRow(headingLabel(tr("Page")));
    preset_ = comboBox(tr("Preset"));
    preset_->addItem(tr("None"));
    preset_->addItems(qs(namesOf(presets())));
    form_->addRow(tr("Preset"), preset_);
    connect(preset_, &QComboBox::activated, this, [this] {
        Page chosen = presetPage(preset());

        chosen.dpi = page().dpi;
        showPage(chosen);
        emit changed();
    });
    width_ = addNumber(tr("Width"), tr("mm"), Page::leastWidth, Page::mostSize);
    height_ = addNumber(tr("Height"), tr("mm"), 0, Page::mostSize);
    height_->setSpecialValueText(tr("To suit the figure"));
    height_->setSingleStep(Page::leastHeight);
    font_ = comboBox(tr("Font"));
    font_->addItems(QFontDatabase::families());
    form_->addRow(tr("Font"), font_);
    connect(font_, &QComboBox::activated, this, &PrintForm::changed);
    fontSize_ = addNumber(tr("Text size"), tr("pt"), Page::leastFontSize, Page::mostFontSize);
    dpi_ = addNumber(tr("As PNG"), tr("dpi"), Page::leastDpi, Page::mostDpi);
    dpi_->setDecimals(0);
    dpi_->setSingleStep(50);
}

void PrintForm::showPage(const Page& page) {
    const QSignalBlocker quiet(this);
    width_->setValue(page.width);
    height_->setValue(page.height);
    if (font_->findText(qs(page.font)) < 0 && page.font == presetPage(preset()).font) {
        font_->addItem(qs(page.font)); // the preview then says that it is missing
    }
    font_->setCurrentText(qs(page.font));
    fontSize_->setValue(page.fontSize);
    dpi_->setValue(page.dpi);
}

std::string PrintForm::preset() const {
    return preset_->currentIndex() == 0 ? "" : preset_->currentText().toStdString();
}

Page PrintForm::page() const {
    Page page = presetPage(preset());
    page.width = width_->value();
    page.height = height_->value() == 0 ? 0 : std::max(height_->value(), Page::leastHeight);
    page.font = font_->currentText().toStdString();
    page.fontSize = fontSize_->value();
    page.dpi = dpi_->value();
    return page;
}

} // namespace tiltlab::ui
