// Sets a figure up for print, shows it at its true size, and saves or copies it, its numbers or its caption.
#pragma once

#include "core/charts/page.h"
#include "ui/base/widgets.h"
#include "ui/models/workspace.h"
#include "ui/panels/figures/print_form.h"
#include "ui/panels/figures/style_form.h"

#include <QDialog>
#include <QTimer>

class QPlainTextEdit;

namespace tiltlab::ui {

class ExportDialog : public QDialog {
    Q_OBJECT

public:
    ExportDialog(FigureSpec spec, Snapshot snapshot, Worlds worlds, QWidget* parent);

    /// The last one that could be drawn.
    const FigureStyle& keptStyle() const { return spec_.style; }

private:
    struct Preview {
        FigureSpec spec;
        std::shared_ptr<const Chart> chart;
        QImage picture;
        QSizeF millimetres;
        Names warnings;
    };

    QLayout* makeButtons();
    void remake();
    void preview(const Preview& made);
    QString suggestedName(const QString& suffix) const;
    void save();
    void saveData();

    FigureSpec spec_;
    Snapshot snapshot_;
    Worlds worlds_;
    std::shared_ptr<const Chart> chart_; ///< the last that could be made; null at first
    PrintForm* form_ = new PrintForm;
    StyleForm* styleForm_;
    QLabel* picture_ = named(new QLabel, tr("Preview"));
    QLabel* size_ = hintLabel();
    ErrorLabel* error_ = new ErrorLabel;
    Banner* warnings_ = new Banner;
    QPlainTextEdit* caption_;
    QWidget* outputs_ = new QWidget;
    QTimer typing_;
    Job charting_;
    Job writing_;
};

} // namespace tiltlab::ui
