#include "ui/panels/experiment/stage_gallery.h"

#include "core/experiment/library.h"
#include "ui/base/colours.h"
#include "ui/base/strings.h"
#include "ui/base/widgets.h"
#include "ui/panels/file_dialogs.h"
#include "ui/scene/flat_painter.h"

#include <QDialogButtonBox>
#include <QListWidget>
#include <QScrollBar>
#include <QVBoxLayout>

namespace tiltlab::ui {
namespace {

constexpr QSize thumbnailSize(180, 120);

constexpr int fileRole = Qt::UserRole;
constexpr int labelRole = Qt::UserRole + 1;

} // namespace

StageGallery::StageGallery(const Worlds& worlds, QWidget* parent)
    : QDialog(parent), worlds_(worlds), list_(named(new QListWidget, tr("Stages"))) {
    setWindowTitle(tr("Add Stages"));
    setAttribute(Qt::WA_DeleteOnClose);
    resize(4 * (thumbnailSize.width() + 28) + 50, 620);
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
                std::vector<StageChoice> stages;
                for (const QString& file :
                     askForFiles(this, windowTitle(), {tr("Stages (*.toml *.sol)"), tr("All files (*)")})) {
                    stages.push_back({file.toStdString()});
                }
                if (!stages.empty()) {
                    emit chosen(stages);
                    accept();
                }
            });
    connect(buttons, &QDialogButtonBox::accepted, this, &StageGallery::chooseSelected);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);

    auto* layout = new QVBoxLayout(this);
    layout->addWidget(list_);
    layout->addWidget(hintLabel(tr("A stage file that you drop on the window is added too.")));
    layout->addWidget(buttons);

    QPixmap blank(thumbnailSize);
    blank.fill(palette().color(QPalette::AlternateBase));
    const auto addItem = [&](const std::string& file, const std::string& label) {
        auto* item = new QListWidgetItem(blank, qs(label.empty() ? file : label), list_);
        item->setData(fileRole, qs(file));
        item->setData(labelRole, qs(label));
    };
    std::ranges::for_each(builtInStages(), [&](const std::string& name) { addItem(name, ""); });
    for (const World* world : worlds) {
        std::ranges::for_each(world->installedStages(),
                              [&](const InstalledStage& level) { addItem(level.file, level.label); });
    }
    connect(list_->verticalScrollBar(), &QScrollBar::valueChanged, this, &StageGallery::pictureNext);
    connect(list_->verticalScrollBar(), &QScrollBar::rangeChanged, this, &StageGallery::pictureNext);
    pictureNext();
}

/// One at a time, and only those that are in view.
void StageGallery::pictureNext() {
    for (int position = 0; position < list_->count() && !loading_.busy(); ++position) {
        QListWidgetItem* item = list_->item(position);
        if (!item->toolTip().isEmpty() ||
            !list_->visualItemRect(item).intersects(list_->viewport()->rect())) {
            continue;
        }
        const auto picture = [file = item->data(fileRole).toString(), worlds = worlds_,
                              size = thumbnailSize * devicePixelRatioF(),
                              dark = isDark(palette())](const std::stop_token& /*stop*/) {
            try {
                const LoadedStage loaded = loadStage(file.toStdString(), worlds);
                return std::pair(stageThumbnail(loaded.stage->scene(), size, dark), qs(loaded.stage->name()));
            } catch (const InputError& error) {
                return std::pair(QImage(), qs(error.what()));
            }
        };
        loading_.start(picture, [this, item](const std::pair<QImage, QString>& made) {
            item->setIcon(QPixmap::fromImage(made.first));
            item->setToolTip(plainTip(made.second));
            pictureNext();
        });
    }
}

void StageGallery::chooseSelected() {
    std::vector<StageChoice> stages;
    for (const QListWidgetItem* item : list_->selectedItems()) {
        stages.push_back(
            {item->data(fileRole).toString().toStdString(), item->data(labelRole).toString().toStdString()});
    }
    emit chosen(stages);
    accept();
}

} // namespace tiltlab::ui
