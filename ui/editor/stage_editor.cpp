#include "ui/editor/stage_editor.h"

#include "core/rolling/stage/parameters.h"
#include "core/rolling/stage/stage_checks.h"
#include "core/rolling/world/rolling_world.h"
#include "ui/base/strings.h"
#include "ui/base/theme.h"
#include "ui/base/widgets.h"
#include "ui/editor/drive.h"
#include "ui/editor/part_form.h"
#include "ui/scene/time_views.h"

#include <QBoxLayout>
#include <QCloseEvent>
#include <QListWidget>
#include <QMainWindow>
#include <QMenu>
#include <QMessageBox>
#include <QScreen>
#include <QScrollArea>
#include <QSplitter>
#include <QStatusBar>
#include <QToolBar>

namespace tiltlab::ui {

using namespace rolling;

class StageEditor : public QMainWindow {
    Q_OBJECT

public:
    StageEditor(QWidget& parent, std::unique_ptr<StageDocument> document, EditorHost host)
        : QMainWindow(&parent), document_(std::move(document)), host_(std::move(host)) {
        setAttribute(Qt::WA_DeleteOnClose);
        setAccessibleName(tr("Stage editor"));
        resize((screen()->availableSize() * 0.9).boundedTo({1280, 800}));
        addTools();
        addPanes();
        connect(document_.get(), &StageDocument::reshaped, this, &StageEditor::listParts);
        connect(document_.get(), &StageDocument::previewChanged, this, &StageEditor::showPreview);
        connect(&document_->undoStack(), &QUndoStack::cleanChanged, this,
                [this](bool clean) { setWindowModified(!clean); });
        connect(parts_, &QListWidget::currentRowChanged, this, &StageEditor::showForm);
        connect(view_, &SceneView::clicked, this, &StageEditor::place);
        listParts();
    }

    ~StageEditor() override {
        drive_.reset();
        document_->undoStack().disconnect(this);
        delete centralWidget(); // its widgets refer to the playback and the document
    }

protected:
    void closeEvent(QCloseEvent* event) override {
        event->setAccepted(!isWindowModified() ||
                           mayLoseChanges(this, tr("The stage"), [this] { return save(document_->file()); }));
    }

private:
    Part part() const { return {parts_->currentRow()}; }

    void addTools() {
        QToolBar* tools = addToolBar(tr("Tools"));
        tools->setMovable(false);
        tools->toggleViewAction()->setVisible(false);
        tools->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
        tools->setIconSize({16, 16});
        tools->addAction(icon("save"), tr("Save"), QKeySequence::Save, this,
                         [this] { save(document_->file()); });
        tools->addAction(tr("Save As…"), Qt::CTRL | Qt::SHIFT | Qt::Key_S, this, [this] { save({}); });
        QUndoStack* stack = &document_->undoStack();
        QAction* undo =
            tools->addAction(icon("undo"), tr("Undo"), QKeySequence::Undo, stack, &QUndoStack::undo);
        QAction* redo = tools->addAction(icon("redo"), tr("Redo"), Qt::CTRL | Qt::SHIFT | Qt::Key_Z, stack,
                                         &QUndoStack::redo);
        connect(stack, &QUndoStack::canUndoChanged, undo, &QAction::setEnabled);
        connect(stack, &QUndoStack::canRedoChanged, redo, &QAction::setEnabled);
        undo->setEnabled(false);
        redo->setEnabled(false);
        tools->addSeparator();
        tools->addWidget(menuButton("add", tr("Add"), makeAddMenu()));
        remove_ = tools->addAction(icon("remove"), tr("Remove"), this, [this] {
            document_->edit(tr("Remove"), [this](StageSpec& spec) {
                if (const BodySpec* body = part().body(spec)) {
                    spec.bodies.erase(spec.bodies.begin() + (body - spec.bodies.data()));
                } else if (const SpotSpec* spot = part().spot(spec)) {
                    std::erase_if(spec.edges, [&](const EdgeSpec& edge) {
                        return spot->kind == SpotSpec::Kind::Waypoint &&
                               (edge.from == spot->name || edge.to == spot->name);
                    });
                    spec.spots.erase(spec.spots.begin() + (spot - spec.spots.data()));
                }
            });
        });
        tools->addSeparator();
        driving_ = tools->addAction(icon("tiltlab"), tr("Drive"), Qt::Key_F5);
        driving_->setCheckable(true);
        connect(driving_, &QAction::toggled, this, &StageEditor::setDriving);
        QAction* asText = tools->addAction(icon("edit"), tr("Edit as Text"), this, [this] {
            if ((!isWindowModified() && !document_->file().empty()) || save(document_->file())) {
                host_.editAsText(document_->file());
                close();
            }
        });
        asText->setToolTip(tr("Save the stage, and open its file, where it can be given variables"));
        QAction* stop = addAction(tr("Stop Driving"), Qt::Key_Escape);
        connect(stop, &QAction::triggered, this, [this] { driving_->setChecked(false); });
    }

    QMenu* makeAddMenu() {
        auto* menu = new QMenu;
        const auto offer = [&](const QString& name, const BodySpec& body) {
            menu->addAction(name, this, [=, this] { addBody(body); });
        };
        offer(tr("Box"), {.shape = "box", .size = {4, 4, 0.5}});
        offer(tr("Cylinder"), {.shape = "cylinder", .size = {3, 3, 1}});
        offer(tr("Ramp"), {.shape = "ramp", .size = {3, 4, 1}});
        offer(tr("Sliding Platform"), {.name = "platform",
                                       .shape = "box",
                                       .size = {4, 4, 0.5},
                                       .path = {{.seconds = 3}, {.offset = {0, 6, 0}, .seconds = 3}}});
        offer(tr("Turning Platform"),
              {.name = "turntable", .shape = "box", .size = {8, 2, 0.5}, .spin = {0, 0, 20}});
        menu->addAction(tr("Mesh…"), this, [this] {
            for (const QString& file : host_.askForMeshes(this)) {
                addBody({.mesh = file.toStdString()});
            }
        });
        menu->addSeparator();
        for (int kind = 0; const QString& name : spotTitles()) {
            menu->addAction(name, this, [this, kind] { addSpot(static_cast<SpotSpec::Kind>(kind)); });
            ++kind;
        }
        return menu;
    }

    static QStringList spotTitles() {
        return {tr("Goal"),     tr("Switch"), tr("Teleporter"), tr("Jump Pad"), tr("Coin"),    tr("Ball"),
                tr("Waypoint"), tr("Post"),   tr("Range"),      tr("Intruder"), tr("Obstacle")};
    }

    void addPanes() {
        view_->keepCamera();
        view_->setHint(tr("Loading…"));
        view_->setAccessibleName(tr("Stage"));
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
        left->setSizes({200, 500});
        auto* right = new QWidget;
        QBoxLayout* layout = stack({view_, warnings_, clock_});
        layout->setStretchFactor(view_, 1);
        right->setLayout(layout);
        auto* panes = new QSplitter;
        panes->addWidget(left);
        panes->addWidget(right);
        panes->setSizes({330, 950});
        panes->setStretchFactor(1, 1);
        setCentralWidget(panes);
        statusBar()->addWidget(
            hintLabel(tr("Click a surface to put the selected part there. Drag to turn the view.")), 1);
    }

    /// New parts come to lie beside the start, where they can be seen.
    Triple nearStart() const {
        const Point start = document_->preview().layout ? document_->preview().layout->start : Point();
        return {tidied(start.x), std::round(start.y) + 4, std::round(start.z * 100) / 100.0};
    }

    void addBody(BodySpec body) {
        body.placement.position = body.mesh.empty() ? nearStart() : Triple();
        document_->edit(tr("Add"), [&](StageSpec& spec) { spec.bodies.push_back(body); });
        parts_->setCurrentRow(static_cast<int>(document_->spec().bodies.size()));
    }

    void addSpot(SpotSpec::Kind kind) {
        SpotSpec spot{.kind = kind, .position = nearStart()};
        const std::vector<BodySpec>& bodies = document_->spec().bodies;
        if (kind == SpotSpec::Kind::Switch) {
            const auto named = std::ranges::find_if(
                bodies, [](const BodySpec& body) { return body.moves() && !body.name.empty(); });
            spot.body = named == bodies.end() ? "" : named->name;
        } else if (kind == SpotSpec::Kind::Teleporter || kind == SpotSpec::Kind::JumpPad) {
            spot.target = kind == SpotSpec::Kind::JumpPad
                              ? Triple{0, 4, 8}
                              : Triple{spot.position[0], spot.position[1] + 6, spot.position[2]};
        }
        if (kind == SpotSpec::Kind::Ball) {
            spot.name = "other";
        } else if (kind == SpotSpec::Kind::Obstacle) {
            spot.name = typesIn({}).front();
        } else if (kind == SpotSpec::Kind::Range) {
            spot.radius = 8;
        }
        for (int number = 1; kind == SpotSpec::Kind::Waypoint &&
                             (spot.name.empty() || findNamed(document_->spec().spots, spot.name) != nullptr);
             ++number) {
            spot.name = "w" + std::to_string(number);
        }
        std::ptrdiff_t before = 0;
        document_->edit(tr("Add"), [&](StageSpec& spec) {
            if (const SpotSpec* last = part().spot(spec);
                last != nullptr && last->kind == kind && kind == SpotSpec::Kind::Waypoint) {
                spec.edges.push_back(
                    {last->name, spot.name}); // so that a route is laid by adding and clicking
            }
            before = std::ranges::upper_bound(spec.spots, kind, {}, &SpotSpec::kind) - spec.spots.begin();
            spec.spots.insert(spec.spots.begin() + before, spot);
        });
        parts_->setCurrentRow(static_cast<int>(1 + std::ssize(bodies) + before));
    }

    void listParts() {
        const StageSpec& spec = document_->spec();
        QStringList titles{tr("Stage and start")};
        for (const BodySpec& body : spec.bodies) {
            const std::string kind =
                body.mesh.empty() ? capitalised(body.shape) : Path(body.mesh).filename().string();
            titles.append(qs(body.name.empty() ? kind : kind + ": " + body.name));
        }
        for (const SpotSpec& spot : spec.spots) {
            titles.append(spotTitles().at(static_cast<int>(spot.kind)) +
                          (spot.name.empty() ? "" : ": " + qs(spot.name)));
        }
        const int row = std::clamp(parts_->currentRow(), 0, static_cast<int>(titles.size()) - 1);
        {
            const QSignalBlocker quiet(parts_);
            parts_->clear();
            parts_->addItems(titles);
            parts_->setCurrentRow(row);
        }
        showForm();
    }

    void showForm() {
        if (QWidget* old = form_->takeWidget()) {
            old->deleteLater(); // one of its widgets may be at work
        }
        form_->setWidget(new PartForm(*document_, part()));
        remove_->setEnabled(part().number > 0);
        view_->setSelected(boundsOfPart());
    }

    /// Where it is at the first frame.
    Bounds boundsOfPart() const {
        const std::shared_ptr<const StageLayout>& layout = document_->preview().layout;
        if (!layout) {
            return {};
        }
        StageSpec spec = document_->spec();
        if (part().body(spec) != nullptr) {
            Mesh placed;
            if (part().number <= std::ssize(layout->bodies)) { // the preview may be an edit behind
                const Body& body = layout->bodies[part().number - 1];
                append(placed, *shapeOf(body).mesh, layout->firstPose(body));
            }
            return boundsOf(placed);
        }
        const SpotSpec* spot = part().spot(spec);
        const Vec3 centre = spot != nullptr ? Vec3(spot->position.data()) : rolling::toVector(layout->start);
        const Vec3 reach = Vec3::Constant(1.5 * parameter::ballRadius.number(layout->defaults));
        return {toPoint(centre - reach), toPoint(centre + reach)};
    }

    void showPreview() {
        const StagePreview& preview = document_->preview();
        const bool first = playback_.replays() == nullptr;
        driving_->setChecked(false);
        driving_->setEnabled(preview.replays != nullptr);
        const int frame = playback_.frame();
        playback_.setReplays(preview.replays);
        playback_.seek(frame);
        view_->setSelected(boundsOfPart());
        clock_->setVisible(playback_.lastFrame() > 0);
        QStringList sentences =
            document_->error().isEmpty() ? qs(preview.warnings) : QStringList{document_->error()};
        std::ranges::transform(sentences, sentences.begin(), sentence);
        warnings_->setMessage(sentences.join('\n'));
        setWindowTitle(tr("%1[*] – Stage Editor").arg(qs(document_->spec().name)));
        if (first && preview.replays) {
            showForm(); // the start may have come from a mesh
        }
    }

    void place(QVector3D from, QVector3D direction) {
        const StagePreview& preview = document_->preview();
        const Vec3 eye(from.x(), from.y(), from.z());
        const Vec3 toward(direction.x(), direction.y(), direction.z());
        // A body is put on the others, and not on itself.
        StageLayout others = *preview.layout;
        if (part().number >= 1 && part().number <= std::ssize(others.bodies)) {
            others.bodies.erase(others.bodies.begin() + part().number - 1);
        }
        const std::optional<double> hit = firstHit(others.triangles(&Body::solid), eye, toward);
        if (!hit || drive_) {
            return;
        }
        const auto over = [at = Vec3(eye + *hit * toward)](double height) {
            return Triple{std::round(at.x() * 100) / 100, std::round(at.y() * 100) / 100,
                          std::round((at.z() + height) * 1000) / 1000};
        };
        document_->edit(tr("Place"), [&](StageSpec& spec) {
            if (BodySpec* body = part().body(spec)) {
                body->placement.position = over(body->mesh.empty() ? body->size[2] / 2 : 0);
            } else if (SpotSpec* spot = part().spot(spec)) {
                spot->position = over(parameter::ballRadius.number(spec.set));
            } else {
                spec.start = over(parameter::ballRadius.number(spec.set));
            }
        });
    }

    void setDriving(bool driving) {
        playback_.setPlaying(false);
        drive_ = driving ? std::make_unique<Drive>(*view_, document_->preview().layout) : nullptr;
        view_->setCameraMode(driving ? CameraMode::Follow : CameraMode::Orbit);
        clock_->setEnabled(!driving);
        statusBar()->showMessage(driving ? tr("Steer with the arrow keys or WASD. Esc stops.") : QString());
        if (drive_) {
            const auto end = [this](const QString& how) {
                driving_->setChecked(false);
                statusBar()->showMessage(how, 10'000);
            };
            connect(drive_.get(), &Drive::ended, this, end, Qt::QueuedConnection);
        }
    }

    /// Asks for a name if `file` is empty.
    bool save(Path file) {
        file = file.empty()
                   ? toPath(host_.askWhereToSave(this, qs(fileStem(document_->spec().name) + ".toml")))
                   : file;
        if (file.empty() || !attempt(this, [&] { document_->save(file); })) {
            return false;
        }
        statusBar()->showMessage(
            tr("Saved %1, which is now a stage of the experiment").arg(qs(file.filename().string())), 10'000);
        host_.saved(document_->file());
        return true;
    }

    std::unique_ptr<StageDocument> document_;
    EditorHost host_;
    Playback playback_;
    SceneView* view_ = new SceneView(playback_);
    QListWidget* parts_ = named(new QListWidget, tr("Parts"));
    QScrollArea* form_ = scrolling(new QWidget);
    Banner* warnings_ = new Banner;
    QWidget* clock_ = nullptr;
    QAction* remove_ = nullptr;
    QAction* driving_ = nullptr;
    std::unique_ptr<Drive> drive_;
};

bool fitsStageEditor(const std::string& text) {
    try {
        const TomlNode document = TomlNode::parse(text, "");
        readStageSpec(document, allParameters());
        return document.find("variable") == nullptr;
    } catch (const InputError&) {
        return false;
    }
}

void openStageEditor(QWidget& parent, const std::string& name, FileMap builtIn, EditorHost host) {
    auto document = std::make_unique<StageDocument>(name, std::move(builtIn));
    (new StageEditor(parent, std::move(document), std::move(host)))->show();
}

} // namespace tiltlab::ui

#include "stage_editor.moc"
