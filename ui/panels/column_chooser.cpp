#include "ui/panels/column_chooser.h"

#include "ui/base/strings.h"

#include <QMenu>

namespace tiltlab::ui {

ColumnChooser::ColumnChooser(const QString& name, int count, bool optional)
    : count_(count), optional_(optional) {
    setAccessibleName(name);
    setPopupMode(InstantPopup);
    setMenu(new QMenu(this));
    connect(menu(), &QMenu::aboutToShow, this, &ColumnChooser::fillMenu);
}

void ColumnChooser::offer(ColumnChoices columns, std::optional<Names> chosen) {
    columns_ = std::move(columns);
    chosen_ = std::move(chosen);
    QString text = tr("Automatic");
    QStringList titles;
    for (const std::string& name : chosen_.value_or(Names())) {
        const ColumnChoice* choice = findNamed(columns_, name);
        titles.append(choice != nullptr ? choice->title : qs(name));
    }
    if (chosen_) {
        text = titles.isEmpty() ? tr("None") : titles.join(", ");
    }
    setToolTip(plainTip(accessibleName() + ": " + (titles.isEmpty() ? text : qs(joined(*chosen_)))));
    setText(withoutMnemonic(fontMetrics().elidedText(text, Qt::ElideRight, 11 * fontMetrics().height())) +
            "  ");
}

QSize ColumnChooser::minimumSizeHint() const {
    return sizeHint().boundedTo({3 * fontMetrics().height(), sizeHint().height()});
}

void ColumnChooser::fillMenu() {
    menu()->clear();
    const auto add = [this](const QString& text, bool ticked, const std::function<void()>& choose) {
        QAction* action = menu()->addAction(text, this, choose);
        action->setCheckable(true);
        action->setChecked(ticked);
    };
    if (optional_) {
        add(tr("Automatic"), !chosen_, [this] { emit chosen(std::nullopt); });
        add(tr("None"), chosen_ == Names(), [this] { emit chosen(Names()); });
        menu()->addSeparator();
    }
    for (const ColumnChoice& column : columns_) {
        add(withoutMnemonic(column.title + "\t" + qs(column.name)),
            chosen_ && contains(*chosen_, column.name), [this, name = column.name] { toggle(name); });
    }
}

void ColumnChooser::toggle(const std::string& column) {
    Names columns = chosen_.value_or(Names());
    const bool needed = count_ != any || (columns.size() == 1 && !optional_);
    if (std::erase(columns, column) > 0) {
        if (needed) {
            return;
        }
    } else {
        columns.push_back(column);
    }
    if (count_ != any && std::ssize(columns) > count_) {
        columns.erase(columns.begin());
    }
    emit chosen(columns);
}

} // namespace tiltlab::ui
