// Previews a CSV file, lets its columns be named, and makes a study of it.
#pragma once

#include "core/import/import.h"
#include "ui/base/job.h"
#include "ui/base/widgets.h"

#include <QDialog>

class QTableWidget;

namespace tiltlab::ui {

class ImportDialog : public QDialog {
    Q_OBJECT

public:
    ImportDialog(Path file, Worlds worlds, QWidget* parent);

signals:
    void imported(const tiltlab::Path& study);

private:
    void preview(const ImportChoice& guess);
    ImportChoice choice() const;
    void check();
    void write();

    Path file_;
    Worlds worlds_;
    std::shared_ptr<const Sheet> sheet_;
    std::shared_ptr<const Imported> result_; ///< of the present choice
    QTableWidget* table_;
    std::map<std::string, QComboBox*> roles_;
    QComboBox* decimal_ = comboBox(tr("Decimal mark"));
    QLabel* summary_ = hintLabel(tr("Reading…"));
    ErrorLabel* error_ = new ErrorLabel;
    QPushButton* import_ = nullptr;
    Job working_;
};

} // namespace tiltlab::ui
