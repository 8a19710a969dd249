#include "ui/editor/rolling/rolling_editor.h"

#include "core/experiment/variable_stage.h"
#include "core/rolling/stage/part_kinds.h"
#include "core/rolling/stage/stage_builder.h"
#include "core/rolling/stage/stage_checks.h"
#include "core/rolling/world/other_balls.h"
#include "core/rolling/world/recorder.h"
#include "core/rolling/world/rolling_world.h"
#include "ui/base/colours.h"
#include "ui/base/strings.h"
#include "ui/base/widgets.h"
#include "ui/editor/rolling/part_tool.h"
#include "ui/editor/rolling/part_writer.h"
#include "ui/editor/rolling/trial.h"
#include "ui/editor/stage/part_commands.h"
#include "ui/editor/stage/table_form.h"

#include <QActionGroup>
#include <QLineEdit>
#include <QMenu>
#include <QPushButton>
#include <QToolBar>

namespace tiltlab::ui {

using namespace rolling;

namespace {

struct Preview {
    PlacedStage stage;
    std::shared_ptr<const ReplaySet> replays;
    Names warnings;
};

Preview previewOf(const TomlNode& document, FileSource& files) {
    templateOf(document); // it checks the variables
    const StageSpec spec = readStageSpec(document, allParameters());
    const auto layout = std::make_shared<StageLayout>(buildStage(spec, files, Finished::No));
    enlistOtherBalls(*layout, files);
    Preview preview{placeParts(spec, layout),
                    std::make_shared<ReplaySet>(std::vector<RunReplay>{{{}, rolling::previewOf(*layout)}}),
                    warningsOn(*layout)};
    if (!layout->hasGoal()) {
        preview.warnings.push_back(
            QObject::tr("there is no goal yet; add one, and drag it to where it belongs").toStdString());
    }
    return preview;
}

const PartKind* kindOf(const TomlPath& table) {
    return table.size() == 4 ? &stopKind() : findNamed(partKinds(), table.front());
}

TomlNode tableOf(const std::string& keys) {
    return TomlNode::parse(keys, "");
}

std::string tripleText(const Vec3& vector) {
    const auto part = [&](int axis) {
        return tomlText(tidied(std::round(vector[axis] * 1000) / 1000) + 0.0);
    };
    return "[" + joined({part(0), part(1), part(2)}) + "]";
}

} // namespace

RollingEditor::RollingEditor(StageDocument& document, SceneView& view, Playback& playback,
                             std::function<QStringList(QWidget*)> askForMeshes)
    : document_(document),
      view_(view),
      askForMeshes_(std::move(askForMeshes)),
      tool_(new PartTool(view, document)) {
    tool_->setParent(this);
    pause_.setSingleShot(true);
    pause_.setInterval(200);
    connect(&pause_, &QTimer::timeout, this, &RollingEditor::tryNavigator);
    connect(tool_, &PartTool::grabbed, this, [&playback] { // parts are where they start
        if (playback.frame() > 0) {
            playback.setPlaying(false);
            playback.seek(0);
        }
    });
    connect(&document, &StageDocument::changed, this, &RollingEditor::build);
    connect(&building_, &Job::failed, this, [this](const QString& message) {
        navigating_.cancel();
        emit tried({}, {});
        emit previewed(nullptr, {message});
    });
    for (const Job* job : {&navigating_, &solving_}) {
        connect(job, &Job::failed, this,
                [this](const QString& message) { emit tried(sentence(message), {}); });
    }
    build();
}

void RollingEditor::build() {
    solving_.cancel();
    const auto work = [document = document_.root(),
                       files = document_.files()](const std::stop_token& /*stop*/) {
        FileSource own = files;
        try {
            return previewOf(document, own);
        } catch (const InputError& error) {
            throw InputError(error.place().field.empty() ? error.cause()
                                                         : error.cause() + " (" + error.place().field + ")");
        }
    };
    const auto take = [this, text = document_.text()](Preview preview) {
        tool_->setStage(std::move(preview.stage), text);
        warnings_ = qs(preview.warnings);
        emit previewed(preview.replays, warnings_);
        navigating_.cancel();
        if (document_.isDragging()) {
            pause_.start();
        } else {
            tryNavigator();
        }
    };
    building_.start(work, take, Job::Earlier::Finishes);
}

void RollingEditor::tryNavigator() {
    pause_.stop();
    const std::shared_ptr<const StageLayout>& layout = tool_->stage().layout;
    if (!showsRoute_ || !layout || layout->goals.empty() || layout->bodies.empty() || layout->isPatrol()) {
        navigating_.cancel();
        emit tried({}, {});
        return;
    }
    navigating_.start([layout](const std::stop_token& /*stop*/) { return trialOf(*layout, "navigator"); },
                      [this](const Trial& trial) { emit tried(trial.verdict, trial.route); });
}

/// Its run, with all that the search reached, takes the preview's place until the next change.
void RollingEditor::solve() {
    const std::shared_ptr<const StageLayout>& layout = tool_->stage().layout;
    if (!layout || !layout->hasGoal() || layout->bodies.empty()) {
        emit tried(tr("The solver needs ground and a goal"), {});
        return;
    }
    navigating_.cancel();
    emit tried(tr("The solver is searching…"), {});
    solving_.start(
        [layout](const std::stop_token& /*stop*/) { return trialOf(*layout, world().info().solver); },
        [this](Trial trial) {
            std::vector<RunReplay> runs(1);
            runs.front().recording = std::move(trial.recording);
            emit previewed(std::make_shared<ReplaySet>(std::move(runs)), warnings_);
            emit tried(trial.verdict, trial.route);
        });
}

QString RollingEditor::hint() const {
    return tr("Click selects, Shift adds, a drag boxes. Ctrl drags without snapping. The right button "
              "orbits, with Shift pans. F frames.");
}

void RollingEditor::addTools(QToolBar& tools) {
    tools.addWidget(menuButton("add", tr("Add"), makeAddMenu()));
    auto* group = new QActionGroup(this);
    for (const auto& [title, manipulation, key] : {std::tuple(tr("Move"), Manipulation::Move, Qt::Key_W),
                                                   {tr("Turn"), Manipulation::Turn, Qt::Key_E},
                                                   {tr("Size"), Manipulation::Size, Qt::Key_R}}) {
        QAction* action = group->addAction(tools.addAction(
            title, key, this, [this, chosen = manipulation] { tool_->setManipulation(chosen); }));
        action->setCheckable(true);
        action->setChecked(manipulation == Manipulation::Move);
        action->setToolTip(tr("%1 (%2)").arg(title, action->shortcut().toString()));
    }
    QComboBox* grid = comboBox(tr("Snap"));
    grid->addItem(tr("No grid"), 0.0);
    for (const double step : {0.1, 0.25, 0.5, 1.0}) {
        grid->addItem(tr("Snap %1 m").arg(step), step);
    }
    grid->setCurrentIndex(grid->findData(0.5));
    connect(grid, &QComboBox::currentIndexChanged, this,
            [this, grid] { tool_->setGrid(grid->currentData().toDouble()); });
    tools.addWidget(grid);
    QAction* route = tools.addAction(tr("Route"), this, [this](bool shown) {
        showsRoute_ = shown;
        tryNavigator();
    });
    route->setCheckable(true);
    route->setChecked(true);
    route->setToolTip(tr("Let the navigator try the stage after each change"));
    tools.addAction(tr("Solve"), this, &RollingEditor::solve)
        ->setToolTip(tr("Search for a quick way, or show where the search gets to"));
}

QMenu* RollingEditor::makeAddMenu() {
    auto* menu = new QMenu;
    for (const PartKind& kind : partKinds()) {
        for (const auto& [title, keys] : kind.examples) {
            menu->addAction(qs(title), this,
                            [this, &kind, own = keys] { attempt(&view_, [&] { add(kind, own); }); });
        }
        if (&kind == &partKinds().front()) {
            menu->addAction(tr("Mesh…"), this, [this] {
                for (const QString& file : askForMeshes_(&view_)) {
                    attempt(&view_, [&] {
                        pasteParts(document_, *this, "[[body]]\nmesh = " + tomlText(file.toStdString()),
                                   tr("Add"));
                    });
                }
            });
            menu->addSeparator();
        }
    }
    return menu;
}

Names RollingEditor::namesIn(const std::string& list) const {
    Names names;
    for (std::size_t index = 0; index < document_.itemsAt({list}).size(); ++index) {
        const TomlPath table = TomlPath{list} / index;
        const bool isNamable = list != "body" || document_.at(table / "path") != nullptr ||
                               document_.at(table / "spin") != nullptr;
        if (isNamable && !document_.textAt(table / "name").empty()) {
            names.push_back(document_.textAt(table / "name"));
        }
    }
    return names;
}

/// It comes to rest on the ground in the middle of the view, or else at the height 0.
void RollingEditor::add(const PartKind& kind, const std::string& keys) {
    const PlacedStage& stage = tool_->stage();
    Vec3 foot = Vec3::Zero();
    bool isOnGround = false;
    if (stage.layout) {
        const Projection projection = view_.projection();
        const std::optional<Vec3> hit =
            stage.groundOn(toVec3(projection.eye), toVec3(projection.target - projection.eye));
        isOnGround = hit.has_value();
        foot = hit.value_or(toVec3(projection.target)).array().round();
        foot.z() = hit ? stage
                             .groundOn(foot.cwiseProduct(Vec3(1, 1, 0)) + (hit->z() + 1) * Vec3::UnitZ(),
                                       -Vec3::UnitZ())
                             .value_or(*hit)
                             .z()
                       : 0;
    }
    const TomlNode example = tableOf(keys);
    const TomlNode* size = example.find("size");
    const double lift =
        size != nullptr ? size->triple(INFINITY)[2] / (isOnGround ? 2 : -2) : stage.ballRadius;
    std::string text = keys + "\nposition = " + tripleText(foot + lift * Vec3::UnitZ());

    const Selection before = document_.selection();
    const std::string name = freeName(document_, kind.name, kind.name == "waypoint" ? "w1" : "");
    if (kind.name == "waypoint") {
        text += "\nname = " + tomlText(name);
    } else if (kind.name == "teleporter") {
        text += "\nexit = " + tripleText(foot + Vec3(0, 4, lift));
    } else if (kind.name == "switch") {
        text += "\nbody = " + tomlText(namesIn("body").empty() ? "" : namesIn("body").back());
    }
    document_.undoStack().beginMacro(tr("Add"));
    const QScopeGuard ending([this] { document_.undoStack().endMacro(); });
    if (kind.name == "waypoint" && before.size() == 1 &&
        before.front().front() == kind.name) { // so that a route is laid by adding and dragging
        const TomlNode edge = tableOf("from = " + tomlText(document_.textAt(before.front() / "name")) +
                                      "\nto = " + tomlText(name));
        document_.edit({}, {[&](TomlEdit& edit) { edit.append({"edge"}, edge); }});
    }
    pasteParts(document_, *this, "[[" + kind.name + "]]\n" + text, {});
    view_.setFocus();
}

void RollingEditor::addStop(const TomlPath& body) {
    const TomlPath path = body / "path";
    const std::size_t count = std::max<std::size_t>(document_.itemsAt(path).size(), 1);
    Vec3 offset(0, 4, 0);
    for (int axis = 0; axis < 3; ++axis) {
        offset[axis] += document_.numberAt(path / (count - 1) / "offset" / axis).value_or(0);
    }
    const auto append = [&](TomlEdit& edit) {
        if (document_.itemsAt(path).empty()) {
            edit.append(path, tableOf("seconds = 3"));
        }
        edit.append(path, tableOf("offset = " + tripleText(offset) + "\nseconds = 3"));
    };
    document_.edit(tr("Add Stop"), {append}, Selection{path / count});
}

std::vector<WorldEditor::Entry> RollingEditor::entries() const {
    std::vector<Entry> all{{{"start"}, tr("Stage and start")}};
    for (const PartKind& kind : partKinds()) {
        for (std::size_t index = 0; index < document_.itemsAt({kind.name}).size(); ++index) {
            const TomlPath table = TomlPath{kind.name} / index;
            const auto text = [&](const char* key) { return document_.textAt(table / key); };
            const std::string form = Path(text("mesh")).filename().string() +
                                     (&kind == &partKinds().front() ? capitalised(text("shape")) : "");
            const std::string name =
                text("name") + text("type") + (text("from").empty() ? "" : text("from") + " → " + text("to"));
            all.push_back(
                {table, qs((form.empty() ? kind.title : form) + (name.empty() ? "" : ": " + name))});
            for (std::size_t stop = 0; stop < document_.itemsAt(table / "path").size(); ++stop) {
                all.push_back({table / "path" / stop, tr("      Stop %1").arg(stop + 1)});
            }
        }
    }
    return all;
}

FieldInfos RollingEditor::fieldsOf(const TomlPath& table) const {
    if (table.empty()) {
        return infosOf(stageFields());
    }
    const PartKind* kind = kindOf(table);
    FieldInfos fields = kind != nullptr ? infosOf(kind->fields) : FieldInfos();
    if (document_.at(table / "path") == nullptr) { // they would do nothing
        std::erase_if(fields, [&](const FieldInfo& field) {
            return contains({"smooth", "loop"}, field.key) ||
                   (field.key == "moving" && document_.at(table / "spin") == nullptr);
        });
    }
    for (FieldInfo& field : fields) { // text that names something else is chosen
        if (field.key == "agent") {
            field.choices = namesOf(world().info().agents);
        } else if (field.key == "type") {
            field.choices = typesIn({});
            for (std::size_t entry = 0; entry < document_.itemsAt({"smart_map"}).size(); ++entry) {
                addOnce(field.choices, document_.textAt(TomlPath{"smart_map"} / entry / "type"));
            }
        } else if (contains({"body", "from", "to"}, field.key)) {
            field.choices = namesIn(field.key == "body" ? "body" : "waypoint");
        } else {
            continue;
        }
        field.type = FieldInfo::Type::Choice;
    }
    return fields;
}

std::vector<TomlPath> RollingEditor::mentionsOf(const TomlPath& table) const {
    const std::string name = document_.textAt(table / "name");
    std::vector<TomlPath> mentions;
    for (const auto& [named, list, key] :
         {std::tuple("body", "switch", "body"), {"waypoint", "edge", "from"}, {"waypoint", "edge", "to"}}) {
        for (std::size_t index = 0; !name.empty() && table.size() == 2 && table.front() == named &&
                                    index < document_.itemsAt({list}).size();
             ++index) {
            if (const TomlPath value = TomlPath{list} / index / key; document_.textAt(value) == name) {
                mentions.push_back(value);
            }
        }
    }
    return mentions;
}

std::vector<TomlPath> RollingEditor::dependentsOf(const TomlPath& table) const {
    std::vector<TomlPath> dependents = mentionsOf(table);
    std::ranges::for_each(dependents, &TomlPath::pop_back);
    return dependents;
}

void RollingEditor::addFaceField(TableForm& form, const TomlPath& body) {
    QComboBox* faces = comboBox(tr("Face"));
    faces->addItems(
        {tr("Left, −X"), tr("Right, +X"), tr("Front, −Y"), tr("Back, +Y"), tr("Bottom, −Z"), tr("Top, +Z")});
    faces->setCurrentIndex(faces->count() - 1);
    QLineEdit* place = form.lineField(tr("Face at"), {}, [=, this](const QString& typed) {
        const std::vector<PlacedPart> parts = tool_->stage().partsIn({body});
        const Value value =
            tableOf("value = " + spellNumber(typed, document_.variables())).require("value").value();
        if (!parts.empty()) {
            document_.type(tr("Place %1 by a Face").arg(qs(joined(body, "."))), [&](TomlEdit& edit) {
                writeFace(edit, document_.root(), parts.front(), faces->currentIndex() / 2,
                          faces->currentIndex() % 2 == 1, value);
            });
        }
    });
    const auto showPlace = [=, this] {
        if (const std::vector<PlacedPart> parts = tool_->stage().partsIn({body});
            !parts.empty() && !place->hasFocus()) {
            const Box box = parts.front().bounds();
            const double at =
                (faces->currentIndex() % 2 == 1 ? box.max() : box.min())[faces->currentIndex() / 2];
            place->setText(qs(toText(tidied(std::round(at * 1e4) / 1e4) + 0.0)));
        }
    };
    connect(faces, &QComboBox::currentIndexChanged, place, showPlace);
    connect(this, &WorldEditor::previewed, place, showPlace);
    const auto showPosition = [=, this] {
        if (place->isActiveWindow()) { // else the typing has only been interrupted
            QMetaObject::invokeMethod(&document_, &StageDocument::reshaped, Qt::QueuedConnection);
        }
    };
    connect(place, &QLineEdit::editingFinished, this, showPosition);
    showPlace();
    QWidget* line = bar({faces, plainLabel(tr("at")), place}, place);
    line->layout()->setContentsMargins({});
    form.addRow(tr("Face"), line);
}

void RollingEditor::extendForm(TableForm& form, const TomlPath& table) {
    if (table.empty()) {
        return;
    }
    if (table.front() == "body") {
        const TomlPath body{table[0], table[1]};
        if (table == body) {
            addFaceField(form, body);
        }
        auto* button = new QPushButton(tr("Add a Stop"));
        connect(button, &QPushButton::clicked, this,
                [this, body] { attempt(&view_, [&] { addStop(body); }); });
        form.addRow(tr("Path"), button);
    } else if (table.front() == "waypoint") {
        QComboBox* others = comboBox(tr("Join to"));
        others->addItems(qs(namesIn("waypoint")));
        others->removeItem(others->findText(qs(document_.textAt(table / "name"))));
        others->setCurrentIndex(-1);
        connect(others, &QComboBox::textActivated, this, [this, table](const QString& other) {
            pasteParts(document_, *this,
                       "[[edge]]\nfrom = " + tomlText(document_.textAt(table / "name")) +
                           "\nto = " + tomlText(other.toStdString()),
                       tr("Join"));
        });
        form.addRow(tr("Join to"), others);
    }
}

Bounds RollingEditor::boundsOfSelection() const {
    const Box box = boundsOf(tool_->stage().partsIn(document_.selection()));
    return box.isEmpty() ? Bounds() : Bounds{rolling::toPoint(box.min()), rolling::toPoint(box.max())};
}

} // namespace tiltlab::ui
