#include "ui/editor/board/board_editor.h"

#include "core/tactics/scenario.h"
#include "core/tactics/tactics_world.h"
#include "ui/base/strings.h"
#include "ui/base/widgets.h"
#include "ui/editor/stage/table_form.h"

#include <QActionGroup>
#include <QSpinBox>
#include <QToolBar>

namespace tiltlab::ui {

BoardEditor::BoardEditor(StageDocument& document, SceneView& view)
    : document_(document), tool_(view, document) {
    connect(&document, &StageDocument::changed, this, &BoardEditor::build);
    connect(&building_, &Job::failed, this,
            [this](const QString& message) { emit previewed(nullptr, {message}); });
    build();
}

void BoardEditor::build() {
    using Built = std::pair<std::shared_ptr<const ReplaySet>, Names>;
    const auto work = [document = document_.root()](const std::stop_token& /*stop*/) {
        FileSource none("");
        const World& world = tactics::world();
        const std::shared_ptr<const Stage> stage =
            world.loadStage(document, none, world.info().simulationVersion);
        Recording still{.scene = stage->scene(), .hasTrail = false};
        still.motions.push_back(
            {.shape = {.purpose = Purpose::Actor, .radius = stage->scene().back().radius, .lastFrame = -1},
             .poses = {{}}});
        return Built{std::make_shared<ReplaySet>(std::vector<RunReplay>{{{}, std::move(still)}}),
                     stage->warnings()};
    };
    building_.start(
        work, [this](const Built& built) { emit previewed(built.first, qs(built.second)); },
        Job::Earlier::Finishes);
}

QString BoardEditor::hint() const {
    return tr("Drag to paint, or to move a unit. Open ground clears a unit. The right button orbits, with "
              "Shift pans.");
}

void BoardEditor::addTools(QToolBar& tools) {
    auto* group = new QActionGroup(this);
    QComboBox* types = comboBox(tr("Type of new units"));
    QComboBox* teams = comboBox(tr("Team of new units"));
    for (int team = 1; team <= tactics::mostTeams; ++team) {
        teams->addItem(tr("Team %1").arg(team));
    }
    for (const auto& [title, terrain] : {std::pair(tr("Select"), '\0'),
                                         {tr("Open Ground"), '.'},
                                         {tr("Rock"), '#'},
                                         {tr("Tree"), 'T'},
                                         {tr("Unit"), '\0'}}) {
        QAction* action = group->addAction(tools.addAction(title));
        action->setCheckable(true);
        action->setData(static_cast<int>(terrain));
    }
    group->actions().first()->setChecked(true);
    const auto choose = [=, this] {
        const std::string unit = "team = " + std::to_string(teams->currentIndex() + 1) +
                                 "\ntype = " + tomlText(types->currentText().toStdString());
        tool_.setBrush({static_cast<char>(group->checkedAction()->data().toInt()),
                        group->actions().last()->isChecked() ? unit : ""});
    };
    const auto listTypes = [=, this] {
        const QString chosen = types->currentText();
        types->clear();
        types->addItems(qs(namesIn("unit_type")));
        types->setCurrentText(chosen);
        choose();
    };
    connect(group, &QActionGroup::triggered, this, choose);
    connect(&document_, &StageDocument::changed, this, listTypes);
    for (QComboBox* box : {teams, types}) {
        connect(box, &QComboBox::activated, group->actions().last(), &QAction::trigger);
        tools.addWidget(box);
    }
    listTypes();
}

Names BoardEditor::namesIn(const std::string& list) const {
    Names names;
    for (std::size_t index = 0; index < document_.itemsAt({list}).size(); ++index) {
        names.push_back(document_.textAt(TomlPath{list} / index / "name"));
    }
    return names;
}

std::vector<WorldEditor::Entry> BoardEditor::entries() const {
    std::vector<Entry> all{{{"map"}, tr("Board")}};
    for (std::size_t index = 0; index < document_.itemsAt({"unit"}).size(); ++index) {
        const TomlPath unit = TomlPath{"unit"} / index;
        all.push_back(
            {unit, tr("Team %1: %2")
                       .arg(qs(document_.textAt(unit / "team")), qs(document_.textAt(unit / "type")))});
    }
    for (const auto& [list, title] : {std::pair("unit_type", tr("Type: ")), {"spell", tr("Spell: ")}}) {
        for (std::size_t index = 0; const std::string& name : namesIn(list)) {
            all.push_back({TomlPath{list} / index++, title + qs(name)});
        }
    }
    return all;
}

FieldInfos BoardEditor::fieldsOf(const TomlPath& table) const {
    using Type = FieldInfo::Type;
    if (table.empty()) {
        return {{"name", "Name", Type::Text}, {"set", "Set", Type::Settings}};
    }
    FieldInfos fields = contains({"unit", "unit_type", "spell"}, table.front())
                            ? tactics::fieldsOf(table.front())
                            : FieldInfos();
    for (FieldInfo& field : fields) {
        if (field.key == "type") {
            field.type = Type::Choice;
            field.choices = namesIn("unit_type");
        } else if (field.key == "spells") {
            field.choices = namesIn("spell");
        }
    }
    return fields;
}

std::vector<TomlPath> BoardEditor::mentionsOf(const TomlPath& table) const {
    std::vector<TomlPath> mentions;
    for (std::size_t index = 0;
         !table.empty() && table.front() == "unit_type" && index < document_.itemsAt({"unit"}).size();
         ++index) {
        mentions.push_back(TomlPath{"unit"} / index / "type");
    }
    for (std::size_t index = 0;
         !table.empty() && table.front() == "spell" && index < document_.itemsAt({"unit_type"}).size();
         ++index) {
        const TomlPath spells = TomlPath{"unit_type"} / index / "spells";
        for (std::size_t spell = 0; spell < document_.itemsAt(spells).size(); ++spell) {
            mentions.push_back(spells / spell);
        }
    }
    std::erase_if(mentions, [&](const TomlPath& value) {
        return lowerCase(document_.textAt(value)) != lowerCase(document_.textAt(table / "name"));
    });
    return mentions;
}

/// Units that no longer fit go.
void BoardEditor::resize(QSize cells) {
    Names rows = mapOf(document_);
    rows.resize(cells.height());
    std::ranges::for_each(rows, [&](std::string& row) { row.resize(cells.width(), '.'); });
    std::vector<TomlPath> outside;
    for (std::size_t index = 0; index < document_.itemsAt({"unit"}).size(); ++index) {
        if (!QRect({1, 1}, cells).contains(cellOfUnit(document_, TomlPath{"unit"} / index))) {
            outside.push_back(TomlPath{"unit"} / index);
        }
    }
    document_.type(tr("Resize the Board"), [&](TomlEdit& edit) {
        writeMap(edit, document_.root(), rows);
        edit.erase(outside);
    });
}

void BoardEditor::extendForm(TableForm& form, const TomlPath& table) {
    if (!table.empty()) {
        return;
    }
    const Names map = mapOf(document_);
    auto* columns = named(new QSpinBox, tr("Columns"));
    auto* rows = named(new QSpinBox, tr("Rows"));
    for (const auto& [box, count] :
         {std::pair(columns, map.empty() ? 1 : map.front().size()), {rows, map.size()}}) {
        box->setRange(1, tactics::longestSide);
        box->setValue(static_cast<int>(count));
        box->setKeyboardTracking(false); // the 1 of 16 would cut the board
        connect(box, &QSpinBox::valueChanged, this,
                [=, this] { attempt(rows, [&] { resize({columns->value(), rows->value()}); }); });
        form.addRow(box->accessibleName(), box);
    }
}

Bounds BoardEditor::boundsOfSelection() const {
    Bounds bounds;
    for (const TomlPath& part : document_.selection()) {
        if (part.front() == "unit") {
            const Bounds cell = tool_.boundsOfCell(cellOfUnit(document_, part));
            bounds.include(cell.min);
            bounds.include(cell.max);
        }
    }
    return bounds;
}

} // namespace tiltlab::ui
