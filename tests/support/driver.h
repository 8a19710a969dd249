// Works the real window as a user does, with clicks and keys that go through the window system.
#pragma once

#include "tests/support/folder.h"
#include "ui/panels/figures/figure_tabs.h"
#include "ui/panels/main_window.h"
#include "ui/scene/scene_view.h"

#include <QDialog>
#include <QMenu>
#include <QTimer>
#include <deque>

namespace tiltlab::test {

/// Runs `body` in an application whose home folder is a temporary one.
int inApplication(const std::function<int()>& body);

/// Throws if the condition does not come true. It is patient, since no test depends on speed.
void waitUntil(const std::function<bool()>& condition, const std::string& what);

/// With TILTLAB_PICTURES=docs/images, takes one of the manual's pictures.
void picture(QWidget& widget, const QString& name);

/// Its methods throw when what they look for is not there.
class Driver {
public:
    /// A new user's window, unless it `remembers` the last one's settings.
    explicit Driver(const Names& files = {}, bool remembers = false);
    ~Driver();

    ui::Models models;
    ui::MainWindow window{models};
    bool openedOnOverview = false; ///< from where it has gone on to the first figure

    /// The last visible widget with this accessible name, or button with this text.
    template <class Widget = QWidget>
    Widget& find(const QString& name) {
        return dynamic_cast<Widget&>(findWidget(name, Widget::staticMetaObject));
    }
    ui::FigureTabs& figures() { return *window.findChild<ui::FigureTabs*>(); }
    /// From the overview, it goes on to the first figure.
    ui::FigurePage& page();
    ui::SceneView& scene() { return *window.findChild<ui::SceneView*>(); }
    /// Whether a visible label holds this text.
    bool says(const QString& text) const;

    void click(QWidget& widget, std::optional<QPointF> at = {}, Qt::KeyboardModifiers modifiers = {});
    void click(const QString& name) { click(find(name)); }
    void drag(QWidget& widget, const QPolygonF& path, Qt::KeyboardModifiers modifiers = {});
    void press(const QKeySequence& keys);
    void type(const QString& field, const QString& text);
    void pick(const QString& comboBox, const QString& item);
    /// An entry of the menu of a button, or without one, of the menu bar.
    void choose(const QString& entry, const QString& button = {});

    /// What to do in the next dialog that blocks.
    void expect(std::function<void(QDialog&)> answer) { answers_.push_back(std::move(answer)); }
    void expectFile(const std::string& file);
    /// Presses the button with this text in the next message box, whose own text goes to `lastMessage`.
    void expectMessage(const QString& button);
    std::string lastMessage;

    /// Waits until all dialogs are answered, and all that is on screen is up to date.
    void settle();
    /// Presses Run, and waits for the sweep's end.
    void sweep();

    /// Where a run's mark is in the present figure.
    QPointF markOf(std::int64_t run);
    /// A widget as the X server has it.
    QImage pixelsOf(QWidget& widget);

private:
    QWidget& findWidget(const QString& name, const QMetaObject& type);
    void answerDialog();

    std::deque<std::function<void(QDialog&)>> answers_;
    QTimer watching_;
};

} // namespace tiltlab::test
