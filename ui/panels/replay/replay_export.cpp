#include "ui/panels/replay/replay_export.h"

#include "ui/base/number_box.h"
#include "ui/base/strings.h"
#include "ui/base/widgets.h"
#include "ui/panels/file_dialogs.h"
#include "ui/scene/replay_file.h"

#include <QCheckBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QSettings>

namespace tiltlab::ui {
namespace {

std::optional<std::pair<QSize, Film>> askForFilm(QWidget* parent, int lastFrame) {
    QDialog dialog(parent);
    dialog.setWindowTitle(SceneView::tr("Export Replay"));
    auto* form = new QFormLayout(&dialog);
    form->addRow(hintLabel(SceneView::tr("A PNG shows this frame, and an MP4 those below.")));
    const auto number = [&](const QString& name, const QString& unit, double value, double least,
                            double most) {
        auto* box = named(new NumberBox, name);
        box->setDecimals(least == std::floor(least) ? 0 : 2);
        box->setRange(least, most);
        box->setSuffix(unit);
        box->setValue(value);
        form->addRow(name, box);
        return box;
    };
    const auto side = [&](const QString& name, int pixels) {
        return number(name, SceneView::tr(" pixels"), pixels, smallestPicture, largestPicture);
    };
    const QSize last = QSettings().value("pictureSize", QSize(1280, 720)).toSize();
    const NumberBox* width = side(SceneView::tr("Width"), last.width());
    const NumberBox* height = side(SceneView::tr("Height"), last.height());
    auto* title = named(new QLineEdit, SceneView::tr("Title"));
    form->addRow(title->accessibleName(), title);
    auto* clock = new QCheckBox(SceneView::tr("Show the time and the frame"));
    form->addRow(clock);
    const NumberBox* from = number(SceneView::tr("From frame"), {}, 0, 0, lastFrame);
    const NumberBox* to = number(SceneView::tr("To frame"), {}, lastFrame, 0, lastFrame);
    const NumberBox* speed = number(SceneView::tr("Speed"), "×", 1, Film::slowest, Film::fastest);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    form->addRow(buttons);
    QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    if (dialog.exec() != QDialog::Accepted) {
        return std::nullopt;
    }
    const QSize size(qRound(width->value()), qRound(height->value()));
    QSettings().setValue("pictureSize", size);
    return std::pair(size, Film{qRound(from->value()), qRound(to->value()), speed->value(),
                                title->text().toStdString(), clock->isChecked()});
}

} // namespace

void exportReplay(SceneView& view) {
    ViewState viewState = view.viewState(); // playing goes on behind the dialogs
    const auto chosen = askForFilm(&view, viewState.replays->lastFrame());
    const QString file =
        chosen ? askWhereToSave(&view, SceneView::tr("Export Replay"), "replay",
                                {SceneView::tr("Picture (*.png)"), SceneView::tr("Film (*.mp4)")})
               : QString();
    if (!file.isEmpty()) {
        writeWithProgress(&view, file, [&](const auto& progress) {
            writeReplayFile(view.renderer(), std::move(viewState), chosen->first, chosen->second,
                            toPath(file), progress);
        });
    }
}

} // namespace tiltlab::ui
