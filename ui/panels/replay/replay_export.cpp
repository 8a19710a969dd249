#include "ui/panels/replay/replay_export.h"

#include "ui/base/number_box.h"
#include "ui/base/strings.h"
#include "ui/base/widgets.h"
#include "ui/panels/file_dialogs.h"
#include "ui/scene/replay_file.h"

#include <QDialog>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QSettings>

namespace tiltlab::ui {
namespace {

std::optional<QSize> askForSize(QWidget* parent) {
    QDialog dialog(parent);
    dialog.setWindowTitle(SceneView::tr("Export Replay"));
    auto* form = new QFormLayout(&dialog);
    form->addRow(hintLabel(SceneView::tr("A PNG shows this frame, and an MP4 the whole run.")));
    const auto side = [&](const QString& name, int pixels) {
        auto* box = named(new NumberBox, name);
        box->setDecimals(0);
        box->setRange(smallestPicture, largestPicture);
        box->setSuffix(SceneView::tr(" pixels"));
        box->setValue(pixels);
        form->addRow(name, box);
        return box;
    };
    const QSize last = QSettings().value("pictureSize", QSize(1280, 720)).toSize();
    const NumberBox* width = side(SceneView::tr("Width"), last.width());
    const NumberBox* height = side(SceneView::tr("Height"), last.height());
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    form->addRow(buttons);
    QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    if (dialog.exec() != QDialog::Accepted) {
        return std::nullopt;
    }
    const QSize size(qRound(width->value()), qRound(height->value()));
    QSettings().setValue("pictureSize", size);
    return size;
}

} // namespace

void exportReplay(SceneView& view) {
    ViewState viewState = view.viewState(); // playing goes on behind the dialogs
    const std::optional<QSize> size = askForSize(&view);
    const QString file =
        size ? askWhereToSave(&view, SceneView::tr("Export Replay"), "replay",
                              {SceneView::tr("Picture (*.png)"), SceneView::tr("Film (*.mp4)")})
             : QString();
    if (!file.isEmpty()) {
        writeWithProgress(&view, file, [&](const auto& progress) {
            writeReplayFile(view.renderer(), std::move(viewState), *size, toPath(file), progress);
        });
    }
}

} // namespace tiltlab::ui
