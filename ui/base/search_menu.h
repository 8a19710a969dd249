// A long menu, in groups, with a field at its top that leaves only the entries that hold what is typed.
#pragma once

#include <QMenu>
#include <functional>

class QLineEdit;

namespace tiltlab::ui {

class SearchMenu : public QMenu {
    Q_OBJECT

public:
    SearchMenu();

    /// Groups stand in the order in which they are first named. `help` is searched too.
    QAction* addEntry(const QString& group, const QString& text, const QString& help,
                      const std::function<void()>& chosen);

private:
    struct Group {
        QAction* heading = nullptr;
        QList<QAction*> entries;
    };

    void filter();

    QLineEdit* search_;
    std::vector<Group> groups_;
};

/// Whether each word of the search is somewhere in the text, in any case.
bool matchesSearch(const QString& text, const QString& search);

} // namespace tiltlab::ui
