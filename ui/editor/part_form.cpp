#include "ui/editor/part_form.h"

#include "core/rolling/stage/parameters.h"
#include "core/rolling/world/rolling_world.h"
#include "ui/base/number_box.h"
#include "ui/base/strings.h"
#include "ui/base/widgets.h"

#include <QCheckBox>
#include <QFormLayout>
#include <QLineEdit>

namespace tiltlab::ui {

using namespace rolling;

namespace {

/// Without trailing zeros, so that three fit in a row.
class ShortNumberBox : public NumberBox {
protected:
    QString textFromValue(double value) const override { return qs(toText(tidied(value))); }
};

QString assignmentsText(const Settings& settings) {
    Names parts;
    for (const auto& [name, value] : settings) {
        parts.push_back(name + "=" + toText(value));
    }
    return qs(joined(parts));
}

/// Building the stage says what is wrong with them.
Settings assignmentsIn(const QString& text) {
    Settings settings;
    for (const QString& part : text.split(',')) {
        const std::string name = part.section('=', 0, 0).trimmed().toStdString();
        const std::string value = part.section('=', 1).trimmed().toStdString();
        if (!name.empty()) {
            settings[name] = parseValue(value, parseNumber(value) ? ValueType::Number : ValueType::Boolean);
        }
    }
    return settings;
}

void renameWaypoint(StageSpec& spec, const std::string& from, const std::string& to) {
    for (EdgeSpec& edge : spec.edges) {
        edge.from = edge.from == from ? to : edge.from;
        edge.to = edge.to == from ? to : edge.to;
    }
    for (SpotSpec& spot : spec.spots) {
        spot.name = spot.kind == SpotSpec::Kind::Waypoint && spot.name == from ? to : spot.name;
    }
}

} // namespace

BodySpec* Part::body(StageSpec& spec) const {
    return number >= 1 && number <= std::ssize(spec.bodies) ? &spec.bodies[number - 1] : nullptr;
}

SpotSpec* Part::spot(StageSpec& spec) const {
    const std::ptrdiff_t index = number - 1 - std::ssize(spec.bodies);
    return index >= 0 && index < std::ssize(spec.spots) ? &spec.spots[index] : nullptr;
}

PartForm::PartForm(StageDocument& document, Part part)
    : document_(document), shown_(document.spec()), part_(part), form_(new QFormLayout(this)) {
    form_->setContentsMargins(8, 4, 8, 4);
    form_->setVerticalSpacing(4);
    if (part.body(shown_) != nullptr) {
        addBody();
        addMotion();
    } else if (part.spot(shown_) != nullptr) {
        addSpot();
    } else {
        addStage();
    }
}

template <class Type>
void PartForm::set(const QString& name, const Field<Type>& field, Type value) {
    document_.edit(
        tr("Change %1 of part %2").arg(name).arg(part_.number + 1),
        [&](StageSpec& spec) { field(spec) = std::move(value); }, true);
}

QWidget* PartForm::numberBox(const QString& name, const Field<double>& field, double least, double most) {
    auto* box = named(new ShortNumberBox, name);
    box->setDecimals(4);
    box->setRange(least, most);
    box->setSingleStep(0.5);
    box->setButtonSymbols(QAbstractSpinBox::NoButtons);
    box->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    box->setValue(field(shown_));
    connect(box, &QDoubleSpinBox::valueChanged, this, [=, this](double value) { set(name, field, value); });
    return box;
}

void PartForm::addNumber(const QString& name, const Field<double>& field, double least, double most) {
    form_->addRow(name, numberBox(name, field, least, most));
}

void PartForm::addCount(const QString& name, const Field<std::int64_t>& field, int most) {
    auto* box = named(new NumberBox, name);
    box->setDecimals(0);
    box->setRange(1, most);
    box->setValue(static_cast<int>(field(shown_)));
    connect(box, &QDoubleSpinBox::valueChanged, this,
            [=, this](double value) { set<std::int64_t>(name, field, qRound64(value)); });
    form_->addRow(name, box);
}

void PartForm::addTriple(const QString& name, const Field<Triple>& field, double least) {
    QBoxLayout* line = row({});
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const Field<double> part = [field, axis](StageSpec& spec) -> double& { return field(spec)[axis]; };
        line->addWidget(
            numberBox(name + " " + QChar(static_cast<char>('x' + axis)), part, least, maxCoordinate), 1);
    }
    form_->addRow(name, line);
}

void PartForm::addText(const QString& name, const Field<std::string>& field, const QString& hint) {
    auto* edit = named(new QLineEdit(qs(field(shown_))), name);
    edit->setPlaceholderText(hint);
    connect(edit, &QLineEdit::textEdited, this,
            [=, this](const QString& text) { set(name, field, text.trimmed().toStdString()); });
    form_->addRow(name, edit);
}

void PartForm::addFlag(const QString& name, const Field<bool>& field) {
    auto* box = new QCheckBox(name);
    box->setChecked(field(shown_));
    connect(box, &QCheckBox::toggled, this, [=, this](bool ticked) { set(name, field, ticked); });
    form_->addRow(box);
}

void PartForm::addChoice(const QString& name, const QStringList& choices, int chosen,
                         const std::function<void(StageSpec&, int)>& choose) {
    QComboBox* box = comboBox(name);
    box->addItems(choices);
    box->setCurrentIndex(chosen);
    connect(box, &QComboBox::activated, this, [=, this](int index) {
        document_.edit(tr("Change %1").arg(name), [&](StageSpec& spec) { choose(spec, index); });
    });
    form_->addRow(name, box);
}

void PartForm::addHeading(const QString& text, const QString& iconName, const QString& action,
                          const StageDocument::Change& change) {
    QToolButton* button = iconButton(iconName, action);
    connect(button, &QToolButton::clicked, this, [=, this] { document_.edit(action, change); });
    form_->addRow(row({headingLabel(text), nullptr, button}));
}

void PartForm::addStage() {
    addText(tr("Name"), &StageSpec::name);
    const Point found = document_.preview().layout ? document_.preview().layout->start : Point();
    addTriple(tr("Start"), [found](StageSpec& spec) -> Triple& {
        return *(spec.start = spec.start.value_or(Triple{found.x, found.y, found.z}));
    });
    addNumber(tr("Falls out at z"), &StageSpec::fallOutZ, -maxCoordinate, maxCoordinate);
    const Parameter& radius = parameter::ballRadius;
    addNumber(
        tr("Ball's radius"),
        [&](StageSpec& spec) -> double& {
            return std::get<double>(spec.set.try_emplace(radius.name, radius.byDefault).first->second);
        },
        radius.min, radius.max);
}

void PartForm::addBody() {
    const auto body = [part = part_](StageSpec& spec) -> BodySpec& { return *part.body(spec); };
    const BodySpec& now = body(shown_);
    addText(
        tr("Name"), [=](StageSpec& spec) -> auto& { return body(spec).name; },
        tr("For a switch to refer to"));
    if (now.mesh.empty()) {
        addTriple(tr("Size"), [=](StageSpec& spec) -> auto& { return body(spec).size; }, 0.001);
    } else {
        addChoice(tr("Up axis"), {tr("As the file has it"), "X", "Y", "Z"},
                  now.placement.up ? static_cast<int>(*now.placement.up) + 1 : 0,
                  [=](StageSpec& spec, int index) {
                      body(spec).placement.up =
                          index == 0 ? std::nullopt : std::optional(static_cast<UpAxis>(index - 1));
                  });
        addChoice(tr("Scale by"), {"…", "0.01", "0.1", "0.5", "2", "10", "100"}, 0,
                  [=](StageSpec& spec, int index) {
                      for (double& scale : body(spec).placement.scale) {
                          scale = tidied(scale * std::array{1.0, 0.01, 0.1, 0.5, 2.0, 10.0, 100.0}.at(index));
                      }
                  });
        addTriple(tr("Scale"), [=](StageSpec& spec) -> auto& { return body(spec).placement.scale; });
        const Names collisionMeshes{"", "visible", "collision"};
        addChoice(tr("Solid"),
                  {tr("As the file has it"), tr("What is visible"), tr("Its collision polygons")},
                  static_cast<int>(std::ranges::find(collisionMeshes, now.solid) - collisionMeshes.begin()),
                  [=](StageSpec& spec, int index) { body(spec).solid = collisionMeshes.at(index); });
    }
    addTriple(tr("Position"), [=](StageSpec& spec) -> auto& { return body(spec).placement.position; });
    addTriple(tr("Rotation"), [=](StageSpec& spec) -> auto& { return body(spec).placement.rotation; });
    addNumber(
        tr("Friction"),
        [=](StageSpec& spec) -> double& {
            return *(body(spec).friction =
                         body(spec).friction.value_or(parameter::stageFriction.number(spec.set)));
        },
        0, parameter::stageFriction.max);
    addText(tr("Colour"), [=](StageSpec& spec) -> auto& { return body(spec).colour; }, "#3a7bd5");
}

void PartForm::addMotion() {
    const auto body = [part = part_](StageSpec& spec) -> BodySpec& { return *part.body(spec); };
    addHeading(tr("Motion"), "add", tr("Add a stop"), [=](StageSpec& spec) {
        std::vector<Stop>& path = body(spec).path;
        path.resize(std::max<std::size_t>(path.size(), 1));
        path.push_back(path.back());
        path.back().offset[1] += 4;
    });
    addTriple(tr("Spin, °/s"), [=](StageSpec& spec) -> auto& { return body(spec).spin; });
    addFlag(tr("Moves from the start, without a switch"),
            [=](StageSpec& spec) -> auto& { return body(spec).moving; });
    if (!body(shown_).path.empty()) {
        addFlag(tr("Sets off and arrives gently"),
                [=](StageSpec& spec) -> auto& { return body(spec).smooth; });
        addFlag(tr("Goes round again"), [=](StageSpec& spec) -> auto& { return body(spec).loop; });
    }
    for (int stop = 0; stop < std::ssize(body(shown_).path); ++stop) {
        addHeading(tr("Stop %1").arg(stop + 1), "remove", tr("Remove stop %1").arg(stop + 1),
                   [=](StageSpec& spec) { body(spec).path.erase(body(spec).path.begin() + stop); });
        addTriple(tr("Offset %1").arg(stop + 1),
                  [=](StageSpec& spec) -> auto& { return body(spec).path[stop].offset; });
        addTriple(tr("Turn %1").arg(stop + 1),
                  [=](StageSpec& spec) -> auto& { return body(spec).path[stop].turn; });
        addNumber(
            tr("Seconds on from %1").arg(stop + 1),
            [=](StageSpec& spec) -> auto& { return body(spec).path[stop].seconds; }, 0.001, 100'000);
    }
}

void PartForm::addBall() {
    const auto ball = [part = part_](StageSpec& spec) -> BallSpec& { return part.spot(spec)->ball; };
    addText(tr("Name"), [part = part_](StageSpec& spec) -> auto& { return part.spot(spec)->name; });
    addCount(tr("Count"), [=](StageSpec& spec) -> auto& { return ball(spec).count; }, maxOtherBalls);
    addNumber(tr("Spacing"), [=](StageSpec& spec) -> auto& { return ball(spec).spacing; }, 0.001, 1000);
    addFlag(tr("Touching it wins the run"), [=](StageSpec& spec) -> auto& { return ball(spec).isGoal; });

    const std::vector<AgentInfo>& kinds = world().info().agents;
    const auto kind = std::ranges::find(kinds, ball(shown_).agent, &AgentInfo::name);
    addChoice(tr("Agent"), qs(namesOf(kinds)), static_cast<int>(kind - kinds.begin()),
              [=, &kinds](StageSpec& spec, int index) {
                  ball(spec).agent = kinds[index].name;
                  ball(spec).file = kinds[index].fileSuffix.empty() ? "" : ball(spec).file;
              });
    if (kind != kinds.end() && !kind->fileSuffix.empty()) {
        addText(
            tr("File"), [=](StageSpec& spec) -> auto& { return ball(spec).file; },
            tr("A script's whole path"));
    }
    addValues();
}

void PartForm::addValues() {
    const auto ball = [part = part_](StageSpec& spec) -> BallSpec& { return part.spot(spec)->ball; };
    auto* values = named(new QLineEdit(assignmentsText(ball(shown_).set)), tr("Set"));
    values->setPlaceholderText("seek_weight=0, wander_weight=1");
    connect(values, &QLineEdit::textEdited, this, [=, this](const QString& text) {
        set<Settings>(
            tr("Set"), [=](StageSpec& spec) -> auto& { return ball(spec).set; }, assignmentsIn(text));
    });
    form_->addRow(tr("Set"), values);
}

void PartForm::addIntruder() {
    const auto spot = [part = part_](StageSpec& spec) -> SpotSpec& { return *part.spot(spec); };
    addChoice(
        tr("Manner"), {tr("Sneaks"), tr("Flees")}, spot(shown_).schedule.manner == "flee" ? 1 : 0,
        [=](StageSpec& spec, int index) { spot(spec).schedule.manner = index == 0 ? "sneak" : "flee"; });
    addCount(tr("Count"), [=](StageSpec& spec) -> auto& { return spot(spec).ball.count; }, maxOtherBalls);
    addNumber(
        tr("First after, s"), [=](StageSpec& spec) -> auto& { return spot(spec).schedule.first; }, 0,
        100'000);
    addNumber(
        tr("Then every, s"), [=](StageSpec& spec) -> auto& { return spot(spec).schedule.every; }, 0, 100'000);
    addValues();
}

void PartForm::addObstacle() {
    const auto spot = [part = part_](StageSpec& spec) -> SpotSpec& { return *part.spot(spec); };
    const Names types = typesIn(shown_.smartMap);
    addChoice(tr("Type"), qs(types),
              static_cast<int>(std::ranges::find(types, spot(shown_).name) - types.begin()),
              [=](StageSpec& spec, int index) { spot(spec).name = types[index]; });
    addCount(tr("Rank"), [=](StageSpec& spec) -> auto& { return spot(spec).value; }, 1000);
    addNumber(tr("Turn, °"), [=](StageSpec& spec) -> auto& { return spot(spec).turn; }, -360, 360);
}

void PartForm::addWaypoint() {
    const std::string own = part_.spot(shown_)->name;
    Names others;
    for (const SpotSpec& spot : shown_.spots) {
        if (spot.kind == SpotSpec::Kind::Waypoint && spot.name != own) {
            others.push_back(spot.name);
        }
    }
    auto* name = named(new QLineEdit(qs(own)), tr("Name"));
    connect(name, &QLineEdit::editingFinished, this, [=, this] {
        if (isHidden()) {
            return; // the form is being replaced, in the middle of another step of the undo stack
        }
        const std::string typed = name->text().trimmed().toStdString();
        if (contains(others, typed) || typed.empty()) {
            name->setText(qs(own)); // its edges could no longer be told from the other's
            return;
        }
        document_.edit(tr("Rename"), [&](StageSpec& spec) { renameWaypoint(spec, own, typed); });
    });
    form_->addRow(tr("Name"), name);
    addChoice(tr("Join to"), QStringList{"…"} + qs(others), 0, [=](StageSpec& spec, int index) {
        if (index > 0) {
            spec.edges.push_back({own, others[index - 1]});
        }
    });
    for (int index = 0; index < std::ssize(shown_.edges); ++index) {
        if (shown_.edges[index].from == own || shown_.edges[index].to == own) {
            addEdge(index);
        }
    }
}

void PartForm::addEdge(int index) {
    const EdgeSpec& edge = shown_.edges[index];
    const QString title = qs(edge.from + " → " + edge.to);
    addHeading(title, "remove", tr("Remove the edge %1").arg(title),
               [index](StageSpec& spec) { spec.edges.erase(spec.edges.begin() + index); });
    addFlag(tr("One-way"), [index](StageSpec& spec) -> auto& { return spec.edges[index].oneWay; });
    const Names& all = parameter::ballClass.choices;
    QBoxLayout* line = row({});
    for (const std::string& ballClass : all) {
        auto* box = new QCheckBox(qs(ballClass));
        box->setChecked(edge.classes.empty() || contains(edge.classes, ballClass));
        connect(box, &QCheckBox::clicked, this, [=, this](bool ticked) {
            Names allowed;
            std::ranges::copy_if(
                parameter::ballClass.choices, std::back_inserter(allowed), [&](const std::string& other) {
                    const Names& before = shown_.edges[index].classes;
                    return other == ballClass ? ticked : before.empty() || contains(before, other);
                });
            box->setChecked(ticked || allowed.empty()); // an edge is for some class
            if (!allowed.empty()) {
                document_.edit(tr("Change Classes"), [&](StageSpec& spec) {
                    spec.edges[index].classes = allowed == all ? Names() : allowed;
                });
            }
        });
        line->addWidget(box);
    }
    form_->addRow(line);
}

void PartForm::addSpot() {
    using Kind = SpotSpec::Kind;
    const auto spot = [part = part_](StageSpec& spec) -> SpotSpec& { return *part.spot(spec); };
    const SpotSpec& now = spot(shown_);
    addTriple(tr("Position"), [=](StageSpec& spec) -> auto& { return spot(spec).position; });
    if (now.kind == Kind::Ball) {
        addBall();
    } else if (now.kind == Kind::Waypoint) {
        addWaypoint();
    } else if (now.kind == Kind::Intruder) {
        addIntruder();
    } else if (now.kind == Kind::Obstacle) {
        addObstacle();
    } else if (now.kind != Kind::Coin) {
        addNumber(
            tr("Radius"), [=](StageSpec& spec) -> auto& { return spot(spec).radius; }, 0.001, maxCoordinate);
    }
    if (now.kind == Kind::Teleporter || now.kind == Kind::JumpPad) {
        addTriple(now.kind == Kind::Teleporter ? tr("Exit") : tr("Velocity"),
                  [=](StageSpec& spec) -> auto& { return spot(spec).target; });
    } else if (now.kind == Kind::Switch) {
        addText(
            tr("Body"), [=](StageSpec& spec) -> auto& { return spot(spec).body; },
            tr("A moving body's name"));
        addNumber(
            tr("Springs back after, s"), [=](StageSpec& spec) -> auto& { return spot(spec).seconds; }, 0,
            100'000);
    } else if (now.kind == Kind::Goal) {
        addChoice(tr("Shape"), {tr("Sphere"), tr("Cylinder")}, now.height ? 1 : 0,
                  [=](StageSpec& spec, int index) {
                      spot(spec).height = index == 0 ? std::nullopt : std::optional(2.0);
                  });
        if (now.height) {
            addNumber(
                tr("Height"), [=](StageSpec& spec) -> double& { return *spot(spec).height; }, 0.001,
                maxCoordinate);
        }
    }
}

} // namespace tiltlab::ui
