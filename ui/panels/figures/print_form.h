// The export dialog's fields for the page, which is remembered.
#pragma once

#include "core/charts/chart.h"
#include "core/charts/page.h"

#include <QWidget>

class QComboBox;
class QDoubleSpinBox;
class QFormLayout;

namespace tiltlab::ui {

class PrintForm : public QWidget {
    Q_OBJECT

public:
    PrintForm();
    ~PrintForm() override;

    /// Empty for none.
    std::string preset() const;
    Page page() const;

signals:
    void changed();

private:
    QDoubleSpinBox* addNumber(const QString& name, const QString& unit, double least, double most);
    void addPageFields();

    void showPage(const Page& page);

    QFormLayout* form_;
    QComboBox* preset_ = nullptr;
    QDoubleSpinBox* width_ = nullptr;
    QDoubleSpinBox* height_ = nullptr;
    QComboBox* font_ = nullptr;
    QDoubleSpinBox* fontSize_ = nullptr;
    QDoubleSpinBox* dpi_ = nullptr;
};

} // namespace tiltlab::ui
