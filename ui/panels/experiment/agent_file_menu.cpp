#include "ui/panels/experiment/agent_file_menu.h"

#include "core/experiment/agent_files.h"
#include "core/experiment/library.h"
#include "ui/base/strings.h"
#include "ui/base/widgets.h"
#include "ui/panels/file_dialogs.h"

#include <QApplication>
#include <QMenu>
#include <QPointer>

namespace tiltlab::ui {

namespace {

QMenu* fileMenu(QWidget& parent, const QString& title, const std::string& suffix, const Names& examples,
                const std::function<void(const std::string&)>& chosen) {
    auto* menu = new QMenu(title, &parent);
    const QPointer<QMenu> alive(menu); // its panel may be rebuilt while a dialog is open
    const QStringList filters{QObject::tr("Files of this kind (*%1)").arg(qs(suffix)),
                              QObject::tr("All files (*)")};
    menu->addAction(QObject::tr("Open…"), menu, [=] {
        const QStringList files = askForFiles(QApplication::activeWindow(), QObject::tr("Open"), filters);
        if (!files.isEmpty() && !alive.isNull()) {
            chosen(files.front().toStdString());
        }
    });
    for (const std::string& example : examples) {
        menu->addSection(qs(example));
        menu->addAction(QObject::tr("Use %1").arg(qs(example)), menu, [=] { chosen(example); });
        menu->addAction(QObject::tr("New from %1…").arg(qs(example)), menu, [=] {
            QWidget* window = QApplication::activeWindow();
            const QString file =
                askWhereToSave(window, QObject::tr("New Script"), qs("mine" + suffix), filters);
            const auto write = [&] { writeFile(toPath(file), agentFileText({}, example)); };
            if (!file.isEmpty() && attempt(window, write) && !alive.isNull()) {
                chosen(file.toStdString());
            }
        });
    }
    return menu;
}

} // namespace

QMenu* measureFileMenu(QWidget& parent, const WorldInfo& world,
                       const std::function<void(const std::string&)>& chosen) {
    return fileMenu(parent, {}, world.scriptSuffix, builtInMeasures(), chosen);
}

QMenu* agentFileMenu(QWidget& parent, const AgentInfo& kind,
                     const std::function<void(const std::string&)>& chosen) {
    return fileMenu(parent, qs(kind.name), kind.fileSuffix, builtInExamples(kind.fileSuffix), chosen);
}

} // namespace tiltlab::ui
