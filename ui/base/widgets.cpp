#include "ui/base/widgets.h"

#include "ui/base/colours.h"
#include "ui/base/strings.h"
#include "ui/base/theme.h"

#include <QAbstractItemView>
#include <QAction>
#include <QBoxLayout>
#include <QMenu>
#include <QMessageBox>
#include <QPainter>
#include <QScrollArea>
#include <QWheelEvent>
#include <QWidgetAction>

namespace tiltlab::ui {
namespace {

class QuietComboBox : public QComboBox {
protected:
    void wheelEvent(QWheelEvent* event) override { event->ignore(); }

    void showPopup() override {
        view()->setMinimumWidth(view()->sizeHintForColumn(0));
        QComboBox::showPopup();
    }

    QSize minimumSizeHint() const override {
        const QSize whole = QComboBox::minimumSizeHint();
        return {std::min(whole.width(), 5 * fontMetrics().height()), whole.height()};
    }
};

} // namespace

QLabel* plainLabel(const QString& text) {
    auto* label = new QLabel(text);
    label->setTextFormat(Qt::PlainText);
    return label;
}

QLabel* hintLabel(const QString& text) {
    QLabel* label = plainLabel(text);
    label->setWordWrap(true);
    label->setForegroundRole(QPalette::PlaceholderText);
    return label;
}

QLabel* headingLabel(const QString& text) {
    QLabel* label = plainLabel(text);
    QFont font = label->font();
    font.setBold(true);
    label->setFont(font);
    return label;
}

QToolButton* iconButton(const QString& iconName, const QString& name) {
    auto* button = named(new QToolButton, name);
    button->setIcon(icon(iconName));
    button->setToolTip(plainTip(name));
    button->setAutoRaise(true);
    return button;
}

QToolButton* menuButton(const QString& iconName, const QString& text, QMenu* menu) {
    QToolButton* button = iconButton(iconName, text);
    button->setText(text);
    button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    button->setPopupMode(QToolButton::InstantPopup);
    menu->setParent(button, menu->windowFlags());
    menu->setToolTipsVisible(true);
    button->setMenu(menu);
    return button;
}

QMenu* menuOf(QWidget* content) {
    auto* menu = new QMenu;
    auto* holder = new QWidgetAction(menu);
    holder->setDefaultWidget(content);
    menu->addAction(holder);
    return menu;
}

QToolButton* actionButton(QAction* action) {
    auto* button = named(new QToolButton, action->iconText());
    button->setDefaultAction(action);
    button->setAutoRaise(true);
    return button;
}

QPushButton* pushButton(QAction& action) {
    auto* button = new QPushButton;
    const auto follow = [button, &action] {
        button->setText(action.iconText());
        button->setAccessibleName(action.iconText());
        button->setIcon(action.icon());
        button->setEnabled(action.isEnabled());
        button->setToolTip(QString("%1 (%2)").arg(action.statusTip(), action.shortcut().toString()));
    };
    follow();
    QObject::connect(&action, &QAction::changed, button, follow);
    QObject::connect(button, &QPushButton::clicked, &action, &QAction::trigger);
    button->setMinimumHeight(30);
    return button;
}

QComboBox* comboBox(const QString& name) {
    auto* box = named(new QuietComboBox, name);
    box->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    box->setFocusPolicy(Qt::StrongFocus);
    box->setToolTip(plainTip(name));
    return box;
}

QBoxLayout* row(std::initializer_list<QWidget*> widgets) {
    auto* layout = new QHBoxLayout;
    layout->setContentsMargins({});
    layout->setSpacing(4);
    for (QWidget* widget : widgets) {
        if (widget != nullptr) {
            layout->addWidget(widget);
        } else {
            layout->addStretch(1);
        }
    }
    return layout;
}

QWidget* bar(std::initializer_list<QWidget*> widgets, QWidget* wide) {
    QBoxLayout* layout = row(widgets);
    layout->setContentsMargins(8, 3, 6, 3);
    layout->setStretchFactor(wide, 1);
    auto* holder = new QWidget;
    holder->setLayout(layout);
    return holder;
}

QBoxLayout* stack(std::initializer_list<QWidget*> widgets) {
    QBoxLayout* layout = row(widgets);
    layout->setDirection(QBoxLayout::TopToBottom);
    layout->setSpacing(0);
    return layout;
}

QScrollArea* scrolling(QWidget* content) {
    auto* area = new QScrollArea;
    area->setWidget(content);
    area->setWidgetResizable(true);
    area->setFrameShape(QFrame::NoFrame);
    area->setFocusPolicy(Qt::NoFocus);
    return area;
}

QWidgetList widgetsIn(const QLayout& layout) {
    QWidgetList widgets;
    for (int i = 0; i < layout.count(); ++i) {
        QWidget* widget = layout.itemAt(i)->widget();
        if (widget != nullptr) {
            widgets.append(widget);
        }
        if (const QLayout* inner = widget != nullptr ? widget->layout() : layout.itemAt(i)->layout()) {
            widgets.append(widgetsIn(*inner));
        }
    }
    return widgets;
}

void clearLayout(QLayout& layout) {
    while (QLayoutItem* item = layout.takeAt(0)) {
        if (QWidget* widget = item->widget()) {
            widget->hide();
            widget->deleteLater();
        } else if (item->layout() != nullptr) {
            clearLayout(*item->layout());
        }
        delete item;
    }
}

ErrorLabel::ErrorLabel() {
    setTextFormat(Qt::PlainText);
    setWordWrap(true);
    setForegroundRole(QPalette::BrightText);
    hide();
}

void ErrorLabel::setMessage(const QString& message) {
    setText(message.isEmpty() ? message : sentence(message));
    setVisible(!message.isEmpty());
}

Banner::Banner() : label_(plainLabel()) {
    label_->setWordWrap(true);
    QBoxLayout* layout = row({label_});
    layout->setStretch(0, 1);
    layout->setContentsMargins(10, 4, 4, 4);
    setLayout(layout);
    hide();
}

void Banner::setMessage(const QString& message) {
    label_->setText(message);
    setVisible(!message.isEmpty());
}

QPushButton* Banner::addButton(const QString& text, const std::function<void()>& pressed) {
    auto* button = new QPushButton(text);
    connect(button, &QPushButton::clicked, this, pressed);
    layout()->addWidget(button);
    return button;
}

void Banner::paintEvent(QPaintEvent* /*event*/) {
    const QColor amber = seriesColour(1);
    QPainter painter(this);
    painter.fillRect(rect(), mixed(palette().color(QPalette::Base), amber, 0.16));
    painter.fillRect(0, 0, 3, height(), amber);
}

QPointF arrowDirection(const QKeyEvent& event) {
    static const QHash<int, QPointF> directions{
        {Qt::Key_Left, {-1, 0}}, {Qt::Key_Right, {1, 0}}, {Qt::Key_Up, {0, -1}}, {Qt::Key_Down, {0, 1}}};
    return directions.value(event.key());
}

void showError(QWidget* parent, const QString& message) {
    auto* box = new QMessageBox(QMessageBox::Warning, "Tiltlab", sentence(message), QMessageBox::Ok, parent);
    box->setTextFormat(Qt::PlainText);
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->open();
}

bool confirms(QWidget* parent, const QString& question) {
    QMessageBox box(QMessageBox::Question, QObject::tr("Tiltlab"), question,
                    QMessageBox::Yes | QMessageBox::Cancel, parent);
    box.setTextFormat(Qt::PlainText);
    box.setDefaultButton(QMessageBox::Cancel);
    return box.exec() == QMessageBox::Yes;
}

bool mayLoseChanges(QWidget* parent, const QString& what, const std::function<bool()>& save) {
    const auto answer = QMessageBox::question(
        parent, QObject::tr("Unsaved Changes"),
        QObject::tr("%1 has changes that are not saved. Save them?").arg(what),
        QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, QMessageBox::Save);
    return answer == QMessageBox::Discard || (answer == QMessageBox::Save && save());
}

bool attempt(QWidget* parent, const std::function<void()>& action) {
    try {
        action();
        return true;
    } catch (const std::exception& error) {
        showError(parent, QString::fromUtf8(error.what()));
        return false;
    }
}

} // namespace tiltlab::ui
