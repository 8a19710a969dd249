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

QMenu* agentFileMenu(QWidget& parent, const AgentInfo& kind,
                     const std::function<void(const std::string&)>& chosen) {
    auto* menu = new QMenu(qs(kind.name), &parent);
    const QPointer<QMenu> alive(menu); // its panel may be rebuilt while a dialog is open
    const QStringList filters{
        QObject::tr("Files of the agent %1 (*%2)").arg(qs(kind.name), qs(kind.fileSuffix))};
    menu->addAction(QObject::tr("Open…"), menu, [=] {
        const QStringList files =
            askForFiles(QApplication::activeWindow(), QObject::tr("Open Agent's File"), filters);
        if (!files.isEmpty() && !alive.isNull()) {
            chosen(files.front().toStdString());
        }
    });
    for (const std::string& example : builtInExamples(kind.fileSuffix)) {
        menu->addSection(qs(example));
        menu->addAction(QObject::tr("Use %1").arg(qs(example)), menu, [=] { chosen(example); });
        menu->addAction(QObject::tr("New from %1…").arg(qs(example)), menu, [=, suffix = kind.fileSuffix] {
            QWidget* window = QApplication::activeWindow();
            const QString file =
                askWhereToSave(window, QObject::tr("New Script"), qs("mine" + suffix), filters);
            const auto write = [&] {
                writeFile(toPath(file), builtInFiles().at((Path("scripts") / (example + suffix)).string()));
            };
            if (!file.isEmpty() && attempt(window, write) && !alive.isNull()) {
                chosen(file.toStdString());
            }
        });
    }
    return menu;
}

} // namespace tiltlab::ui
