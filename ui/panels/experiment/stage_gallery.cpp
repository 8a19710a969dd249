#include "ui/panels/experiment/stage_gallery.h"

#include "core/experiment/library.h"
#include "ui/base/colours.h"
#include "ui/base/strings.h"
#include "ui/base/widgets.h"
#include "ui/panels/file_dialogs.h"
#include "ui/scene/flat_painter.h"

#include <QDialogButtonBox>
#include <QListWidget>
#include <QVBoxLayout>

namespace tiltlab::ui {
namespace {

constexpr QSize thumbnailSize(180, 120);

struct Entry {
    QString file;
    QString title;
    QImage thumbnail;
};

} // namespace

StageGallery::StageGallery(const Worlds& worlds, QWidget* parent)
    : QDialog(parent), list_(named(new QListWidget, tr("Stages"))) {
    setWindowTitle(tr("Add Stages"));
    setAttribute(Qt::WA_DeleteOnClose);
    resize(3 * (thumbnailSize.width() + 32) + 30, 300);
    list_->setViewMode(QListView::IconMode);
    list_->setMovement(QListView::Static);
    list_->setResizeMode(QListView::Adjust);
    list_->setSelectionMode(QAbstractItemView::ExtendedSelection);
    list_->setIconSize(thumbnailSize);
    list_->setSpacing(10);
    connect(list_, &QListWidget::itemDoubleClicked, this, &StageGallery::chooseSelected);

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    QPushButton* add = buttons->addButton(tr("Add"), QDialogButtonBox::AcceptRole);
    add->setEnabled(false);
    add->setDefault(true);
    connect(list_, &QListWidget::itemSelectionChanged, add,
            [this, add] { add->setEnabled(!list_->selectedItems().isEmpty()); });
    connect(buttons->addButton(tr("From a File…"), QDialogButtonBox::ResetRole), &QPushButton::clicked, this,
            [this] {
                if (const QStringList files = askForFiles(this, windowTitle(), {tr("Stages (*.toml)")});
                    !files.isEmpty()) {
                    emit chosen(files);
                    accept();
                }
            });
    connect(buttons, &QDialogButtonBox::accepted, this, &StageGallery::chooseSelected);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);

    auto* layout = new QVBoxLayout(this);
    layout->addWidget(list_);
    layout->addWidget(hintLabel(tr("A stage file that you drop on the window is added too.")));
    layout->addWidget(buttons);

    const auto load = [worlds, size = thumbnailSize * devicePixelRatioF(),
                       dark = isDark(palette())](const std::stop_token& /*stop*/) {
        std::vector<Entry> entries;
        for (const std::string& name : builtInStages()) {
            const LoadedStage loaded = loadStage(name, worlds);
            entries.push_back(
                {qs(name), qs(loaded.stage->name()), stageThumbnail(loaded.stage->scene(), size, dark)});
        }
        return entries;
    };
    loading_.start(load, [this](const std::vector<Entry>& entries) {
        for (const auto& [file, title, thumbnail] : entries) {
            (new QListWidgetItem(QPixmap::fromImage(thumbnail), title, list_))->setData(Qt::UserRole, file);
        }
    });
}

void StageGallery::chooseSelected() {
    QStringList stages;
    for (const QListWidgetItem* item : list_->selectedItems()) {
        stages.append(item->data(Qt::UserRole).toString());
    }
    emit chosen(stages);
    accept();
}

} // namespace tiltlab::ui
