// The whole manual, with a list of its pages and a search through all their sections.
#pragma once

#include <QWidget>

class QLineEdit;
class QListWidget;

namespace tiltlab::ui {

class ManualView;

class ManualWindow : public QWidget {
    Q_OBJECT

public:
    explicit ManualWindow(QWidget* parent);

    /// `link` is as between the manual's pages.
    void open(const QString& link);

private:
    struct Section {
        QString link;
        QString title;
        QString text;
        bool beginsPage = false;
    };

    void readSections();
    void listSections();

    std::vector<Section> sections_;
    QLineEdit* search_;
    QListWidget* list_;
    ManualView* view_;
};

/// Says which part of the manual is about a widget, and all within it.
void setManualPage(QWidget& widget, const QString& link);
/// That of the widget, or of the nearest around it that has one; else the tour.
QString manualPageOf(const QWidget* widget);

} // namespace tiltlab::ui
