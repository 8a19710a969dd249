// The export dialog's fields: the page, which is remembered, and the words, ranges and colours of the figure.
#pragma once

#include "core/charts/chart.h"
#include "core/charts/figure_style.h"
#include "core/charts/page.h"

#include <QWidget>

class QComboBox;
class QDoubleSpinBox;
class QFormLayout;
class QLineEdit;

namespace tiltlab::ui {

class PrintForm : public QWidget {
    Q_OBJECT

public:
    explicit PrintForm(const FigureStyle& style);
    ~PrintForm() override;

    /// Empty for none.
    std::string preset() const;
    Page page() const;
    StyleTexts styleTexts() const;
    /// Offers only what this chart has.
    void suit(const Chart& chart);

signals:
    void changed();

private:
    QDoubleSpinBox* addNumber(const QString& name, const QString& unit, double least, double most);
    void addPageFields();
    void addStyleFields(const StyleTexts& texts);
    void showPage(const Page& page);

    QFormLayout* form_;
    QComboBox* preset_ = nullptr;
    QDoubleSpinBox* width_ = nullptr;
    QDoubleSpinBox* height_ = nullptr;
    QComboBox* font_ = nullptr;
    QDoubleSpinBox* fontSize_ = nullptr;
    QDoubleSpinBox* dpi_ = nullptr;
    QComboBox* colourMap_ = nullptr;
    std::map<std::string, QLineEdit*> fields_; ///< by their keys in StyleTexts
};

} // namespace tiltlab::ui
