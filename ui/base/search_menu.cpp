#include "ui/base/search_menu.h"

#include "ui/base/strings.h"
#include "ui/base/widgets.h"

#include <QLineEdit>
#include <QWidgetAction>

namespace tiltlab::ui {

bool matchesSearch(const QString& text, const QString& search) {
    return std::ranges::all_of(search.split(' ', Qt::SkipEmptyParts),
                               [&](const QString& word) { return text.contains(word, Qt::CaseInsensitive); });
}

SearchMenu::SearchMenu() : search_(named(new QLineEdit, tr("Search the menu"))) {
    setStyleSheet("QMenu { menu-scrollable: 1; }");
    search_->setPlaceholderText(tr("Search"));
    auto* holder = new QWidgetAction(this);
    holder->setDefaultWidget(bar({search_}, search_));
    addAction(holder);
    connect(search_, &QLineEdit::textChanged, this, &SearchMenu::filter);
    connect(search_, &QLineEdit::returnPressed, this, [this] {
        const auto shown =
            std::ranges::find_if(groups_, [](const Group& group) { return group.heading->isVisible(); });
        if (shown != groups_.end() && !search_->text().isEmpty()) {
            close();
            (*std::ranges::find_if(shown->entries, &QAction::isVisible))->trigger();
        }
    });
    connect(this, &QMenu::aboutToShow, search_, [this] {
        search_->clear();
        search_->setFocus();
    });
}

QAction* SearchMenu::addEntry(const QString& group, const QString& text, const QString& help,
                              const std::function<void()>& chosen) {
    auto own = std::ranges::find(groups_, withoutMnemonic(group),
                                 [](const Group& one) { return one.heading->text(); });
    if (own == groups_.end()) {
        own = groups_.insert(own, {addSection(withoutMnemonic(group))});
    }
    auto* entry = new QAction(withoutMnemonic(text), this);
    entry->setData(QStringList{group, text, help}.join(' '));
    connect(entry, &QAction::triggered, this, chosen);
    insertAction(own + 1 == groups_.end() ? nullptr : (own + 1)->heading, entry);
    own->entries.append(entry);
    return entry;
}

void SearchMenu::filter() {
    for (const auto& [heading, entries] : groups_) {
        for (QAction* entry : entries) {
            entry->setVisible(matchesSearch(entry->data().toString(), search_->text()));
        }
        heading->setVisible(std::ranges::any_of(entries, &QAction::isVisible));
    }
}

} // namespace tiltlab::ui
