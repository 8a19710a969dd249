#include "ui/editor/stage/stage_editor.h"

#include "core/experiment/variable_stage.h"
#include "ui/base/job.h"
#include "ui/base/strings.h"
#include "ui/base/theme.h"
#include "ui/base/widgets.h"
#include "ui/editor/board/board_editor.h"
#include "ui/editor/rolling/rolling_editor.h"
#include "ui/editor/stage/part_commands.h"
#include "ui/editor/stage/table_form.h"
#include "ui/editor/stage/variables_panel.h"
#include "ui/editor/stage/view_guides.h"
#include "ui/scene/time_views.h"

#include <QApplication>
#include <QClipboard>
#include <QCloseEvent>
#include <QLineEdit>
#include <QListWidget>
#include <QMainWindow>
#include <QMenuBar>
#include <QScreen>
#include <QScrollArea>
#include <QSplitter>
#include <QStatusBar>
#include <QToolBar>
#include <set>

namespace tiltlab::ui {

class StageEditor : public QMainWindow {
    Q_OBJECT

public:
    StageEditor(QWidget& parent, std::unique_ptr<StageDocument> document, EditorHost host)
        : QMainWindow(&parent), document_(std::move(document)), host_(std::move(host)) {
        setAttribute(Qt::WA_DeleteOnClose);
        setAccessibleName(tr("Stage editor"));
        resize((screen()->availableSize() * 0.9).boundedTo({1360, 860}));
        if (document_->textAt({"world"}) == "tactics") {
            world_ = std::make_unique<BoardEditor>(*document_, *view_);
        } else {
            world_ = std::make_unique<RollingEditor>(*document_, *view_, playback_, host_.askForMeshes);
        }
        QToolBar* tools = addToolBar(tr("Tools"));
        tools->setMovable(false);
        tools->toggleViewAction()->setVisible(false);
        tools->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
        tools->setIconSize({16, 16});
        addStageMenu(*tools);
        addEditMenu(*tools);
        world_->addTools(*tools);
        addViewMenu(*tools);
        addPanes();
        connect(document_.get(), &StageDocument::changed, this, &StageEditor::listParts);
        connect(document_.get(), &StageDocument::reshaped, this, &StageEditor::showSelection);
        connect(&document_->undoStack(), &QUndoStack::cleanChanged, this,
                [this](bool clean) { setWindowModified(!clean); });
        connect(parts_, &QListWidget::itemSelectionChanged, this, &StageEditor::selectFromList);
        connect(world_.get(), &WorldEditor::previewed, this, &StageEditor::showPreview);
        connect(world_.get(), &WorldEditor::tried, this, [this](const QString& verdict, const Guide& route) {
            verdict_->setText(verdict);
            route_ = route;
            showGuides();
        });
        connect(view_, &SceneView::painting, this,
                [this](QPainter& painter) { paintAxes(painter, view_->projection()); });
        listParts();
        showSelection();
        view_->setFocus();
    }

    ~StageEditor() override {
        document_->undoStack().disconnect(this);
        parts_->disconnect(this);
        world_.reset();
        delete centralWidget(); // its widgets refer to the playback and the document
    }

protected:
    void closeEvent(QCloseEvent* event) override {
        event->setAccepted(!isWindowModified() ||
                           mayLoseChanges(this, tr("The stage"), [this] { return save(document_->file()); }));
    }

private:
    void addStageMenu(QToolBar& tools) {
        QMenu* menu = menuBar()->addMenu(tr("&Stage"));
        tools.addAction(menu->addAction(icon("save"), tr("&Save"), QKeySequence::Save, this,
                                        [this] { save(document_->file()); }));
        menu->addAction(tr("Save &As…"), Qt::CTRL | Qt::SHIFT | Qt::Key_S, this, [this] { save({}); });
        tools.addAction(menu->addAction(icon("play"), tr("&Play"), Qt::Key_F5, this, [this] {
            host_.play(document_->stem(), document_->loader(host_.worlds));
        }));
        tools.addAction(menu->addAction(icon("edit"), tr("Edit as &Text"), this, [this] {
            if ((!isWindowModified() && !document_->file().empty()) || save(document_->file())) {
                host_.editAsText(document_->file());
                close();
            }
        }));
        menu->addAction(tr("&Close"), Qt::CTRL | Qt::Key_W, this, &QWidget::close);
        tools.addSeparator();
    }

    void addEditMenu(QToolBar& tools) {
        QMenu* menu = menuBar()->addMenu(tr("&Edit"));
        // In the middle of a drag, the text is not that of any step.
        const auto add = [&](const QString& text, const QList<QKeySequence>& keys,
                             const std::function<void()>& act) {
            QAction* action = menu->addAction(text, this, [this, act] {
                if (QApplication::mouseButtons() == Qt::NoButton || !document_->isDragging()) {
                    attempt(this, act);
                }
            });
            action->setShortcuts(keys);
            return action;
        };
        QUndoStack* stack = &document_->undoStack();
        QAction* undo = add(tr("&Undo"), {QKeySequence::Undo}, [stack] { stack->undo(); });
        QAction* redo = add(tr("&Redo"), {Qt::CTRL | Qt::SHIFT | Qt::Key_Z, Qt::CTRL | Qt::Key_Y},
                            [stack] { stack->redo(); });
        for (const auto& [action, name, signal] : {std::tuple(undo, "undo", &QUndoStack::canUndoChanged),
                                                   {redo, "redo", &QUndoStack::canRedoChanged}}) {
            action->setIcon(icon(name));
            action->setEnabled(false);
            connect(stack, signal, action, &QAction::setEnabled);
            tools.addAction(action);
        }
        menu->addSeparator();
        const auto copy = [this] { QApplication::clipboard()->setText(qs(textOfSelection(*document_))); };
        const auto remove = [this] { deleteSelection(*document_, *world_); };
        needingParts_ << add(tr("Cu&t"), {QKeySequence::Cut}, [=] {
            copy();
            remove();
        }) << add(tr("&Copy"), {QKeySequence::Copy}, copy);
        add(tr("&Paste"), {QKeySequence::Paste}, [this] {
            pasteParts(*document_, *world_, QApplication::clipboard()->text().toStdString(), tr("Paste"));
        });
        needingParts_ << add(tr("&Duplicate"), {Qt::CTRL | Qt::Key_D, Qt::SHIFT | Qt::Key_D}, [this] {
            pasteParts(*document_, *world_, textOfSelection(*document_), tr("Duplicate"));
        });
        add(tr("De&lete"), {Qt::Key_Delete, Qt::Key_Backspace}, remove);
        add(tr("Select &All"), {QKeySequence::SelectAll}, [this] { parts_->selectAll(); });
        tools.addSeparator();
    }

    void addViewMenu(QToolBar& tools) {
        QMenu* menu = menuBar()->addMenu(tr("&View"));
        QComboBox* views = comboBox(tr("View"));
        for (const auto& [title, mode, key] : {std::tuple(tr("Perspective"), CameraMode::Orbit, Qt::Key_5),
                                               {tr("Top"), CameraMode::Top, Qt::Key_7},
                                               {tr("Front"), CameraMode::Front, Qt::Key_1},
                                               {tr("Side"), CameraMode::Side, Qt::Key_3}}) {
            menu->addAction(title, key, this,
                            [views, index = views->count()] { views->setCurrentIndex(index); })
                ->setEnabled(view_->renderer().isSolid());
            views->addItem(title, static_cast<int>(mode));
        }
        connect(views, &QComboBox::currentIndexChanged, this, [this, views] {
            view_->setCameraMode(static_cast<CameraMode>(views->currentData().toInt()));
            view_->setFocus();
            showGuides();
        });
        views->setEnabled(view_->renderer().isSolid());
        menu->addSeparator();
        menu->addAction(tr("&Frame the Selection"), Qt::Key_F, this,
                        [this] { frame(world_->boundsOfSelection()); });
        menu->addAction(tr("Frame &All"), Qt::Key_Home, this, [this] { frame({}); });
        grid_ = menu->addAction(tr("&Grid"), this, &StageEditor::showGuides);
        grid_->setCheckable(true);
        grid_->setChecked(true);
        tools.addSeparator();
        tools.addWidget(views);
    }

    void addPanes() {
        view_->keepCamera();
        view_->setHint(tr("Loading…"));
        view_->setAccessibleName(tr("Stage"));
        view_->setAccessibleDescription(world_->hint());
        view_->setStatusTip({});
        view_->setContextMenuPolicy(Qt::PreventContextMenu);
        parts_->setSelectionMode(QAbstractItemView::ExtendedSelection);
        parts_->setUniformItemSizes(true);
        QToolButton* play = iconButton("play", tr("Play the motion"));
        connect(play, &QToolButton::clicked, this, [this] { playback_.setPlaying(!playback_.playing()); });
        connect(&playback_, &Playback::playingChanged, play,
                [this, play] { play->setIcon(icon(playback_.playing() ? "pause" : "play")); });
        playback_.setLooping(true);
        auto* timeline = new Timeline(playback_);
        clock_ = bar({play, timeline}, timeline);

        auto* left = new QSplitter(Qt::Vertical);
        left->addWidget(parts_);
        left->addWidget(form_);
        left->setSizes({180, 520});
        auto* side = new QWidget;
        side->setLayout(stack({left, new VariablesPanel(*document_)}));
        left->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Expanding);
        auto* right = new QWidget;
        right->setLayout(stack({view_, clock_}));
        view_->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
        QBoxLayout* overView = stack({warnings_}); // so that the view keeps its size in the middle of a drag
        overView->addStretch();
        view_->setLayout(overView);
        warnings_->setAttribute(Qt::WA_TransparentForMouseEvents);
        auto* panes = new QSplitter;
        panes->addWidget(side);
        panes->addWidget(right);
        panes->setSizes({380, 980});
        panes->setStretchFactor(1, 1);
        setCentralWidget(panes);
        QLabel* hint = hintLabel(world_->hint());
        hint->setWordWrap(false);
        hint->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        statusBar()->addWidget(hint, 1);
        statusBar()->addPermanentWidget(verdict_);
    }

    void listParts() {
        entries_ = world_->entries();
        const QSignalBlocker quiet(parts_);
        while (parts_->count() > std::ssize(entries_)) {
            delete parts_->item(parts_->count() - 1);
        }
        for (int row = 0; const WorldEditor::Entry& entry : entries_) {
            (row < parts_->count() ? parts_->item(row) : new QListWidgetItem(parts_))->setText(entry.title);
            ++row;
        }
        const std::string name = document_->textAt({"name"});
        setWindowTitle(tr("%1[*] – Stage Editor").arg(qs(name.empty() ? document_->stem() : name)));
    }

    void selectFromList() {
        Selection selection;
        for (const QModelIndex& index : parts_->selectionModel()->selectedIndexes()) {
            selection.push_back(entries_[index.row()].path);
        }
        document_->select(std::move(selection));
    }

    void showSelection() {
        const Selection& selection = document_->selection();
        const std::set<TomlPath> selected(selection.begin(), selection.end());
        const QSignalBlocker quiet(parts_);
        for (int row = 0; row < parts_->count(); ++row) {
            parts_->item(row)->setSelected(selected.contains(entries_[row].path));
        }
        if (selection.size() == 1 && !parts_->selectedItems().isEmpty()) {
            parts_->scrollToItem(parts_->selectedItems().first());
        }
        for (QAction* action : std::as_const(needingParts_)) {
            action->setEnabled(!textOfSelection(*document_).empty());
        }
        const QString focused =
            form_->isAncestorOf(focusWidget()) ? focusWidget()->accessibleName() : QString();
        if (QWidget* old = form_->takeWidget()) {
            old->deleteLater(); // one of its widgets may be at work
        }
        form_->setWidget(selection.size() > 1
                             ? bar({hintLabel(tr("%1 parts are selected.").arg(selection.size()))})
                             : makeForm(selection.empty() ? TomlPath() : selection.front()));
        for (QLineEdit* field : form_->widget()->findChildren<QLineEdit*>()) {
            if (!focused.isEmpty() && field->accessibleName() == focused) {
                field->setFocus();
            }
        }
        view_->update();
    }

    /// Of the table that holds the part.
    QWidget* makeForm(TomlPath table) {
        while (document_->at(table) == nullptr || !document_->at(table)->isTable()) {
            table.pop_back();
        }
        if (!table.empty() && table.front() == "variable") {
            return new TableForm(*document_, table, variableFields(), {});
        }
        auto* form = new TableForm(*document_, table, world_->fieldsOf(table), world_->mentionsOf(table));
        world_->extendForm(*form, table);
        return form;
    }

    void showPreview(const std::shared_ptr<const ReplaySet>& replays, QStringList messages) {
        std::ranges::transform(messages, messages.begin(), sentence);
        warnings_->setMessage(messages.join('\n'));
        if (!replays) {
            view_->setHint({});
            return view_->update();
        }
        const int frameShown = playback_.frame();
        const bool isFirst = playback_.replays() == nullptr;
        const auto extent = [](const Bounds& bounds) { return distance(bounds.min, bounds.max); };
        const float growth = isFirst ? 0 : extent(replays->bounds()) / extent(playback_.replays()->bounds());
        playback_.setReplays(replays);
        playback_.seek(frameShown);
        clock_->setVisible(playback_.lastFrame() > 0);
        if (!document_->isDragging() && (growth < 0.2 || growth > 5)) { // as after a mesh's scale is mended
            frame({});
        }
        showGuides();
    }

    void showGuides() {
        std::vector<Guide> guides;
        if (grid_->isChecked() && playback_.replays()) {
            guides = gridAbout(playback_.replays()->bounds(), view_->viewState().camera.mode);
        }
        guides.push_back(route_);
        view_->setGuides(std::move(guides));
    }

    /// Empty bounds stand for the whole stage.
    void frame(Bounds bounds) {
        if (!playback_.replays()) {
            return;
        }
        bounds = bounds.empty() ? playback_.replays()->bounds() : bounds;
        const QVector3D room = QVector3D(1, 1, 1) * (0.5F + 0.04F * distance(bounds.min, bounds.max));
        const Camera& now = view_->viewState().camera;
        view_->setCamera(
            {.mode = now.mode,
             .yaw = now.yaw,
             .pitch = now.pitch,
             .framed = {toPoint(toVector(bounds.min) - room), toPoint(toVector(bounds.max) + room)}});
    }

    std::vector<TomlPath> fileReferences() const {
        std::vector<TomlPath> references;
        for (const WorldEditor::Entry& entry : entries_) {
            const TomlPath table = entry.path.size() < 2 ? TomlPath() : entry.path;
            for (const FieldInfo& field : world_->fieldsOf(table)) {
                if (field.type == FieldInfo::Type::File) {
                    references.push_back(table / field.key);
                }
            }
        }
        return references;
    }

    /// Asks for a name if `file` is empty. A stage that is not finished is saved too, but joins no
    /// experiment.
    bool save(Path file) {
        if (file.empty()) {
            const std::string name = document_->textAt({"name"});
            file = toPath(
                host_.askWhereToSave(this, qs(fileStem(name.empty() ? document_->stem() : name) + ".toml")));
        } else if (document_->changedOnDisk() &&
                   !confirms(
                       this,
                       tr("Another program has changed the file since it was opened here. Replace it?"))) {
            return false;
        }
        if (file.empty() || !attempt(this, [&] { document_->save(file, fileReferences()); })) {
            return false;
        }
        QString message =
            tr("Saved %1, which is now a stage of the experiment").arg(qs(file.filename().string()));
        try {
            loadStage(document_->file().string(), host_.worlds);
            host_.saved(document_->file());
        } catch (const InputError& error) {
            message =
                tr("Saved %1, which cannot run yet: %2").arg(qs(file.filename().string()), qs(error.cause()));
        }
        statusBar()->showMessage(message, 10'000);
        return true;
    }

    std::unique_ptr<StageDocument> document_;
    EditorHost host_;
    Playback playback_;
    SceneView* view_ = new SceneView(playback_);
    std::unique_ptr<WorldEditor> world_;
    std::vector<WorldEditor::Entry> entries_;
    QListWidget* parts_ = named(new QListWidget, tr("Parts"));
    QScrollArea* form_ = scrolling(new QWidget);
    Banner* warnings_ = new Banner;
    QLabel* verdict_ = plainLabel();
    QWidget* clock_ = nullptr;
    QAction* grid_ = nullptr;
    QList<QAction*> needingParts_;
    Guide route_;
};

void openStageEditor(QWidget& parent, StageDraft draft, EditorHost host) {
    auto document = std::make_unique<StageDocument>(std::move(draft));
    (new StageEditor(parent, std::move(document), std::move(host)))->show();
}

} // namespace tiltlab::ui

#include "stage_editor.moc"
