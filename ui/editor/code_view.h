// Text in a fixed font, with its lines numbered, and one of them marked as faulty.
#pragma once

#include "ui/editor/highlighter.h"

#include <QPlainTextEdit>

namespace tiltlab::ui {

class CodeView : public QPlainTextEdit {
    Q_OBJECT

public:
    explicit CodeView(Language language);

    /// From 1; 0 for none.
    void markLine(int line);
    int markedLine() const { return marked_; }
    void goToLine(int line);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void changeEvent(QEvent* event) override;

private:
    void fitMargin();
    void paintMargin();

    QWidget* margin_ = new QWidget(this);
    Highlighter* highlighter_;
    int marked_ = 0;
};

} // namespace tiltlab::ui
