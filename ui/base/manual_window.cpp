#include "ui/base/manual_window.h"

#include "ui/base/manual_view.h"
#include "ui/base/search_menu.h"
#include "ui/base/widgets.h"

#include <QBoxLayout>
#include <QDir>
#include <QLineEdit>
#include <QListWidget>

namespace tiltlab::ui {

ManualWindow::ManualWindow(QWidget* parent)
    : QWidget(parent, Qt::Window),
      search_(named(new QLineEdit, tr("Search the manual"))),
      list_(named(new QListWidget, tr("Pages of the manual"))),
      view_(new ManualView) {
    setWindowTitle(tr("Tiltlab's Manual"));
    resize(1040, 720);
    search_->setPlaceholderText(search_->accessibleName());
    search_->setClearButtonEnabled(true);
    list_->setWordWrap(true);
    list_->setSpacing(2);
    list_->setFrameShape(QFrame::NoFrame);
    auto* side = new QWidget;
    side->setLayout(stack({bar({search_}, search_), list_}));
    side->setFixedWidth(19 * fontMetrics().height());
    setLayout(row({side, view_}));
    addAction({}, QKeySequence::Find, search_, qOverload<>(&QWidget::setFocus));
    addAction({}, Qt::Key_Escape, this, &QWidget::close);

    connect(search_, &QLineEdit::textChanged, this, &ManualWindow::listSections);
    connect(search_, &QLineEdit::returnPressed, this, [this] { list_->setCurrentRow(0); });
    connect(list_, &QListWidget::currentItemChanged, this, [this](const QListWidgetItem* item) {
        if (item != nullptr) {
            view_->showPage(item->data(Qt::UserRole).toString());
            view_->highlight(search_->text().split(' ', Qt::SkipEmptyParts));
        }
    });
    readSections();
    listSections();
}

void ManualWindow::readSections() {
    QStringList pages = QDir(":/docs").entryList({"*.md"});
    pages.move(pages.indexOf("tour.md"), 0);
    for (const QString& page : std::as_const(pages)) {
        QFile file(":/docs/" + page);
        const QString text = file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
        const QString pageTitle = text.section('\n', 0, 0).mid(2);
        sections_.push_back({page, pageTitle, {}, true});
        bool isInCode = false;
        for (const QString& line : text.split('\n')) {
            isInCode = isInCode != line.startsWith("```");
            if (!isInCode && line.startsWith("##")) {
                const QString heading = line.section(' ', 1).remove('`');
                sections_.push_back(
                    {page + "#" + ManualView::anchorOf(heading), pageTitle + " › " + heading});
            }
            sections_.back().text += line + ' ';
        }
    }
}

void ManualWindow::listSections() {
    const QString wanted = search_->text().trimmed();
    list_->clear();
    // Those with the words in their headings come first.
    for (const bool inTitle : {true, false}) {
        for (const Section& section : sections_) {
            const bool isFound = wanted.isEmpty() ? section.beginsPage && inTitle
                                                  : matchesSearch(section.title + section.text, wanted) &&
                                                        matchesSearch(section.title, wanted) == inTitle;
            if (isFound) {
                (new QListWidgetItem(section.title, list_))->setData(Qt::UserRole, section.link);
            }
        }
    }
}

void ManualWindow::open(const QString& link) {
    view_->showPage(link);
    show();
    raise();
    activateWindow();
    search_->setFocus();
}

void setManualPage(QWidget& widget, const QString& link) {
    widget.setProperty("manualPage", link);
}

QString manualPageOf(const QWidget* widget) {
    while (widget != nullptr && !widget->property("manualPage").isValid()) {
        widget = widget->parentWidget();
    }
    return widget != nullptr ? widget->property("manualPage").toString() : "tour.md";
}

} // namespace tiltlab::ui
