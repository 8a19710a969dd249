#include "tests/support/driver.h"

#include "tests/support/samples.h"
#include "ui/base/application.h"
#include "ui/base/strings.h"
#include "ui/base/theme.h"

#include <QAbstractItemView>
#include <QFileDialog>
#include <QLineEdit>
#include <QMenuBar>
#include <QMessageBox>
#include <QScreen>
#include <QScrollArea>
#include <QSettings>
#include <QTest>

namespace tiltlab::test {
namespace {

QAction* entryOf(QWidget& menu, const QString& text) {
    if (auto* popup = qobject_cast<QMenu*>(&menu)) {
        emit popup->aboutToShow();
    }
    for (QAction* action : menu.actions()) {
        QAction* found = action->menu() != nullptr ? entryOf(*action->menu(), text) : nullptr;
        if (found != nullptr ||
            (!action->isSeparator() && action->text().remove('&').split('\t').contains(text))) {
            return found != nullptr ? found : action;
        }
    }
    return nullptr;
}

/// There is no window manager to do this.
QWindow* activate(QWidget& widget) {
    widget.activateWindow();
    waitUntil([&] { return widget.isActiveWindow(); }, "the window to be active");
    return widget.window()->windowHandle();
}

const Worlds& worldsAfterForgetting(bool remembers) {
    if (!remembers) {
        QSettings().clear();
        std::filesystem::remove_all(ui::Sweeper::folder());
    }
    return worlds();
}

} // namespace

int inApplication(const std::function<int()>& body) {
    const Folder home;
    for (const char* variable : {"HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME", "XDG_RUNTIME_DIR"}) {
        qputenv(variable, home.path().c_str());
    }
    QCoreApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    const ui::Application application(ui::Application::Display::Needed);
    return body();
}

void picture(QWidget& widget, const QString& name) {
    if (const QString folder = qEnvironmentVariable("TILTLAB_PICTURES");
        !folder.isEmpty() && !widget.grab().save(folder + "/" + name + ".png")) {
        throw std::runtime_error("cannot save the picture " + name.toStdString());
    }
}

void waitUntil(const std::function<bool()>& condition, const std::string& what) {
    for (const QDeadlineTimer deadline(60'000); !condition(); QTest::qWait(1)) {
        if (deadline.hasExpired()) {
            throw std::runtime_error("waited in vain for " + what);
        }
    }
}

Driver::Driver(const Names& files, bool remembers) : models(worldsAfterForgetting(remembers)) {
    QObject::connect(&watching_, &QTimer::timeout, [this] { answerDialog(); });
    watching_.start(20);
    if (qEnvironmentVariableIsSet("TILTLAB_PICTURES")) { // the manual shows nobody's name
        QSettings().setValue("name", "");
    }
    window.resize(1366, 768);
    window.show();
    activate(window);
    window.start(ui::qs(files));
    settle();
    openedOnOverview = figures().overview().isVisible();
    figures().showFigure(0);
    settle();
}

Driver::~Driver() {
    ui::applyTheme(ui::Theme::System);
}

QWidget& Driver::findWidget(const QString& name, const QMetaObject& type) {
    QWidget* found = nullptr;
    const auto search = [&] {
        const QWidget* top =
            QApplication::activeModalWidget() != nullptr ? QApplication::activeModalWidget() : &window;
        for (QWidget* widget : top->findChildren<QWidget*>()) {
            const auto* button = qobject_cast<QAbstractButton*>(widget);
            const bool named =
                widget->accessibleName() == name || (button != nullptr && button->text().remove('&') == name);
            found = named && widget->isVisible() && type.cast(widget) != nullptr ? widget : found;
        }
        return found != nullptr;
    };
    waitUntil(search, name.toStdString());
    return *found;
}

bool Driver::says(const QString& text) const {
    return std::ranges::any_of(window.findChildren<QLabel*>(), [&](const QLabel* label) {
        return label->isVisible() && label->text().contains(text);
    });
}

void Driver::click(QWidget& widget, std::optional<QPointF> at, Qt::KeyboardModifiers modifiers) {
    QTest::qWait(1); // for layouts
    for (QScrollArea* area : widget.window()->findChildren<QScrollArea*>()) {
        area->ensureWidgetVisible(&widget);
    }
    const QPointF centre = QRectF(widget.rect()).center();
    QTest::mouseClick(activate(widget), Qt::LeftButton, modifiers,
                      widget.mapTo(widget.window(), at.value_or(centre)).toPoint());
}

void Driver::drag(QWidget& widget, const QPolygonF& path, Qt::KeyboardModifiers modifiers) {
    QWindow* handle = activate(widget);
    const auto inWindow = [&](QPointF point) { return widget.mapTo(widget.window(), point).toPoint(); };
    QTest::mousePress(handle, Qt::LeftButton, modifiers, inWindow(path.first()));
    for (const QPointF point : path) {
        QTest::mouseEvent(QTest::MouseMove, handle, Qt::NoButton, modifiers, inWindow(point));
    }
    QTest::mouseRelease(handle, Qt::LeftButton, modifiers, inWindow(path.last()));
}

void Driver::press(const QKeySequence& keys) {
    QWidget* front = QApplication::activeModalWidget() != nullptr ? QApplication::activeModalWidget()
                                                                  : QApplication::activeWindow();
    QTest::keySequence(activate(front != nullptr ? *front : window), keys);
}

void Driver::type(const QString& field, const QString& text) {
    QWidget& widget = find(field);
    QWindow* handle = widget.window()->windowHandle();
    click(widget, QPointF(12, widget.height() / 2.0));
    press(QKeySequence::SelectAll);
    for (const char letter : text.toStdString()) {
        QTest::keyClick(handle, letter);
    }
}

void Driver::pick(const QString& comboBox, const QString& item) {
    auto& box = find<QComboBox>(comboBox);
    const int index = std::max(box.findText(item), box.findData(item)); // a title or an identifier
    if (index < 0) {
        throw std::runtime_error("there is no choice " + item.toStdString());
    }
    box.showPopup();
    box.view()->setCurrentIndex(box.model()->index(index, 0));
    QTest::keyClick(box.view(), Qt::Key_Return);
}

void Driver::choose(const QString& entry, const QString& button) {
    QWidget* menu = window.menuBar();
    if (!button.isEmpty()) {
        menu = find<QAbstractButton>(button).findChild<QMenu*>();
    }
    QAction* action = entryOf(*menu, entry);
    if (action == nullptr || !action->isEnabled()) {
        throw std::runtime_error("cannot choose " + entry.toStdString());
    }
    action->trigger();
}

void Driver::answerDialog() {
    auto* dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget());
    // Dialogs that delete themselves do not block, and tests work those directly; but errors are among them.
    const bool blocks = dialog != nullptr &&
                        (!dialog->testAttribute(Qt::WA_DeleteOnClose) || dialog->inherits("QMessageBox"));
    if (blocks && !answers_.empty()) {
        const auto answer = std::move(answers_.front());
        answers_.pop_front();
        answer(*dialog);
    }
}

void Driver::expectFile(const std::string& file) {
    expect([file](QDialog& dialog) {
        dialog.findChild<QLineEdit*>("fileNameEdit")->setText(ui::qs(file));
        dialog.accept();
    });
}

void Driver::expectMessage(const QString& button) {
    expect([this, button](QDialog& dialog) {
        lastMessage = dynamic_cast<QMessageBox&>(dialog).text().toStdString();
        find<QAbstractButton>(button).click();
    });
}

ui::FigurePage& Driver::page() {
    if (figures().page() == nullptr) {
        figures().showFigure(0);
        settle();
    }
    return *figures().page();
}

void Driver::settle() {
    waitUntil([this] { return answers_.empty() && !ui::Job::anyBusy(); }, "the window to settle");
    QTest::qWait(1);
}

void Driver::sweep() {
    settle();
    click("Run");
    waitUntil([this] { return models.sweeper.state() == ui::Sweeper::State::Idle; }, "the sweep's end");
    settle();
}

QPointF Driver::markOf(std::int64_t run) {
    const ui::Picker picker{*page().view().chart(), page().view().frames()};
    return picker.centreOf(
        picker.holding({models.workspace.snapshot().table->rowOf({0, run}).value()}).at(0));
}

QImage Driver::pixelsOf(QWidget& widget) {
    widget.repaint();
    const QPoint corner = widget.mapTo(&window, QPoint());
    return window.screen()
        ->grabWindow(window.winId(), corner.x(), corner.y(), widget.width(), widget.height())
        .toImage();
}

} // namespace tiltlab::test
