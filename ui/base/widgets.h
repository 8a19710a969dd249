// Small widgets that several panels share. Each shows text as it stands, never as markup.
#pragma once

#include <QBoxLayout>
#include <QComboBox>
#include <QFrame>
#include <QLabel>
#include <QPushButton>
#include <QToolButton>
#include <functional>

class QScrollArea;

namespace tiltlab::ui {

QLabel* plainLabel(const QString& text = {});
/// Wrapped and muted.
QLabel* hintLabel(const QString& text = {});
QLabel* headingLabel(const QString& text);

/// A flat button whose `name` is its tooltip and its accessible name.
QToolButton* iconButton(const QString& iconName, const QString& name);
/// A button that opens a menu.
QToolButton* menuButton(const QString& iconName, const QString& text, QMenu* menu);
/// A menu that holds this widget alone.
QMenu* menuOf(QWidget* content);
QToolButton* actionButton(QAction* action);
/// A large button that stands for an action.
QPushButton* pushButton(QAction& action);

/// A box that is only as wide as there is room for, and that lets the wheel scroll the panel that it is in.
QComboBox* comboBox(const QString& name);

/// A box layout without margins. A null widget is a stretch.
QBoxLayout* row(std::initializer_list<QWidget*> widgets);
/// The same with small margins, for the top or the foot of a panel. The `wide` widget takes the spare room.
QWidget* bar(std::initializer_list<QWidget*> widgets, QWidget* wide = nullptr);
/// One under the other, with no gaps.
QBoxLayout* stack(std::initializer_list<QWidget*> widgets);
QScrollArea* scrolling(QWidget* content);
/// All widgets in the layout and within those, in reading order.
QWidgetList widgetsIn(const QLayout& layout);
/// Deletes all that the layout holds, once control returns to the event loop.
void clearLayout(QLayout& layout);

/// Names a widget for screen readers, and for keeping the focus when a panel is rebuilt.
template <class Widget>
Widget* named(Widget* widget, const QString& name) {
    widget->setAccessibleName(name);
    return widget;
}

/// Hidden while there is nothing wrong.
class ErrorLabel : public QLabel {
public:
    ErrorLabel();
    void setMessage(const QString& message);
};

/// A tinted strip with a message and perhaps buttons. Hidden while it has no message.
class Banner : public QFrame {
public:
    Banner();
    void setMessage(const QString& message);
    QString message() const { return label_->text(); }
    QPushButton* addButton(const QString& text, const std::function<void()>& pressed);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QLabel* label_;
};

/// A step on screen for an arrow key, and none for any other.
QPointF arrowDirection(const QKeyEvent& event);

/// Opens a box with the message, and returns at once.
void showError(QWidget* parent, const QString& message);

/// Asks a question to which Cancel is the safe answer.
bool confirms(QWidget* parent, const QString& question);
/// Asks what is to become of the unsaved changes of `what`, such as "The stage". Returns false to stay.
bool mayLoseChanges(QWidget* parent, const QString& what, const std::function<bool()>& save);

/// Does something that may throw, and shows the error if it does. Returns whether it went well.
bool attempt(QWidget* parent, const std::function<void()>& action);

} // namespace tiltlab::ui
