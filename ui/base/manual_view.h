// A page of the manual, which is compiled into the program without its pictures.
#pragma once

#include <QTextBrowser>

namespace tiltlab::ui {

class ManualView : public QTextBrowser {
    Q_OBJECT

public:
    ManualView();

    /// `link` is as between the manual's pages: "scripts.md" or "scripts.md#reference".
    void showPage(const QString& link);

    /// Marks these words wherever the page has them.
    void highlight(const QStringList& words);

    /// "own-metrics" for "Own metrics".
    static QString anchorOf(const QString& heading);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void scrollToHeading();

    QString page_;
    QString heading_;
};

} // namespace tiltlab::ui
