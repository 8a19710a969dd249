#include "ui/panels/experiment/stage_gallery.h"

#include "core/experiment/library.h"
#include "ui/base/colours.h"
#include "ui/base/search_menu.h"
#include "ui/base/strings.h"
#include "ui/base/widgets.h"
#include "ui/panels/file_dialogs.h"
#include "ui/scene/flat_painter.h"

#include <QDialogButtonBox>
#include <QLineEdit>
#include <QListWidget>
#include <QScrollBar>
#include <QVBoxLayout>

namespace tiltlab::ui {
namespace {

constexpr QSize thumbnailSize(180, 120);

constexpr int fileRole = Qt::UserRole;
constexpr int labelRole = Qt::UserRole + 1;
constexpr int setRole = Qt::UserRole + 2;

StageChoice choiceOf(const QListWidgetItem& item) {
    return {item.data(fileRole).toString().toStdString(), item.data(labelRole).toString().toStdString()};
}

} // namespace

StageGallery::StageGallery(Worlds worlds, QWidget* parent)
    : QDialog(parent),
      worlds_(std::move(worlds)),
      list_(named(new QListWidget, tr("Stages"))),
      sets_(named(new QListWidget, tr("Sets of stages"))),
      search_(named(new QLineEdit, tr("Search the stages"))) {
    setWindowTitle(tr("Add Stages"));
    setAttribute(Qt::WA_DeleteOnClose);
    resize(4 * (thumbnailSize.width() + 28) + 240, 640);
    list_->setViewMode(QListView::IconMode);
    list_->setMovement(QListView::Static);
    list_->setResizeMode(QListView::Adjust);
    list_->setSelectionMode(QAbstractItemView::ExtendedSelection);
    list_->setIconSize(thumbnailSize);
    list_->setSpacing(10);
    connect(list_, &QListWidget::itemDoubleClicked, this, [this] { choose(false); });
    sets_->setFixedWidth(11 * fontMetrics().height());
    search_->setPlaceholderText(tr("Search"));
    search_->setClearButtonEnabled(true);

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    QPushButton* add = buttons->addButton(tr("Add"), QDialogButtonBox::AcceptRole);
    add->setEnabled(false);
    add->setDefault(true);
    connect(list_, &QListWidget::itemSelectionChanged, add,
            [=, this] { add->setEnabled(!list_->selectedItems().isEmpty()); });
    for (const auto& [title, wanted] :
         {std::pair(tr("Play"), &StageGallery::playWanted), {tr("Solve"), &StageGallery::solveWanted}}) {
        QPushButton* button = buttons->addButton(title, QDialogButtonBox::ResetRole);
        button->setEnabled(false);
        connect(button, &QPushButton::clicked, this, [this, signal = wanted] {
            emit(this->*signal)(choiceOf(*list_->selectedItems().first()));
            accept();
        });
        connect(list_, &QListWidget::itemSelectionChanged, button,
                [=, this] { button->setEnabled(list_->selectedItems().size() == 1); });
    }
    connect(buttons->addButton(tr("From a File…"), QDialogButtonBox::ResetRole), &QPushButton::clicked, this,
            [this] {
                std::vector<StageChoice> stages;
                for (const QString& file : askForFiles(
                         this, windowTitle(), {tr("Stages (*.toml *.lua *.sol)"), tr("All files (*)")})) {
                    stages.push_back({file.toStdString()});
                }
                if (!stages.empty()) {
                    emit chosen(stages);
                    accept();
                }
            });
    addAll_ =
        named(buttons->addButton(QString(), QDialogButtonBox::ActionRole), tr("Add all that are shown"));
    connect(addAll_, &QPushButton::clicked, this, [this] { choose(true); });
    connect(buttons, &QDialogButtonBox::accepted, this, [this] { choose(false); });
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);

    auto* layout = new QVBoxLayout(this);
    layout->addWidget(search_);
    layout->addLayout(row({sets_, list_}));
    layout->addWidget(hintLabel(tr("A stage file that you drop on the window is added too.")));
    layout->addWidget(buttons);

    addItems();
    connect(search_, &QLineEdit::textChanged, this, &StageGallery::filter);
    connect(sets_, &QListWidget::currentRowChanged, this, &StageGallery::filter);
    connect(list_->verticalScrollBar(), &QScrollBar::valueChanged, this, &StageGallery::pictureNext);
    connect(list_->verticalScrollBar(), &QScrollBar::rangeChanged, this, &StageGallery::pictureNext);
    sets_->setCurrentRow(0);
}

void StageGallery::addItems() {
    QPixmap blank(thumbnailSize);
    blank.fill(palette().color(QPalette::AlternateBase));
    sets_->addItem(tr("All"));
    const auto addItem = [&](const std::string& file, const std::string& label, const QString& set) {
        auto* item = new QListWidgetItem(blank, qs(label.empty() ? file : label), list_);
        item->setData(fileRole, qs(file));
        item->setData(labelRole, qs(label));
        item->setData(setRole, set);
        if (sets_->findItems(set, Qt::MatchExactly).isEmpty()) {
            sets_->addItem(set);
        }
    };
    for (const World* world : worlds_) {
        for (const std::string& name : builtInStages()) {
            if (&worldOfStage(name, worlds_) == world) {
                addItem(name, "", tr("Built in: %1").arg(qs(world->info().name)));
            }
        }
    }
    for (const World* world : worlds_) {
        for (const auto& [file, label, set] : world->installedStages()) {
            addItem(file, label, qs(set));
        }
    }
}

void StageGallery::filter() {
    int shown = 0;
    for (int position = 0; position < list_->count(); ++position) {
        QListWidgetItem* item = list_->item(position);
        const QString set = item->data(setRole).toString();
        item->setHidden((sets_->currentRow() > 0 && set != sets_->currentItem()->text()) ||
                        !matchesSearch(set + " " + item->text(), search_->text()));
        item->setSelected(item->isSelected() && !item->isHidden());
        shown += item->isHidden() ? 0 : 1;
    }
    addAll_->setText(tr("Add All %1").arg(shown));
    addAll_->setEnabled(shown > 0 && shown < list_->count()); // all of them are of several worlds
    pictureNext();
}

/// One at a time, and only those that are in view.
void StageGallery::pictureNext() {
    for (int position = 0; position < list_->count() && !loading_.busy(); ++position) {
        QListWidgetItem* item = list_->item(position);
        if (!item->toolTip().isEmpty() || item->isHidden() ||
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

void StageGallery::choose(bool all) {
    std::vector<StageChoice> stages;
    for (int position = 0; position < list_->count(); ++position) {
        if (const QListWidgetItem* item = list_->item(position);
            all ? !item->isHidden() : item->isSelected()) {
            stages.push_back(choiceOf(*item));
        }
    }
    emit chosen(stages);
    accept();
}

} // namespace tiltlab::ui
