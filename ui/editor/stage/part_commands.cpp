#include "ui/editor/stage/part_commands.h"

#include <set>

namespace tiltlab::ui {

std::string textOfSelection(const StageDocument& document) {
    TomlEdit copy("");
    for (const TomlPath& path : document.selection()) {
        if (path.size() == 2 && !document.itemsAt({path.front()}).empty()) {
            copy.append({path.front()}, *document.at(path));
        }
    }
    const std::string text(trimmed(copy.text()));
    return text.empty() ? text : text + "\n";
}

std::string freeName(const StageDocument& document, const std::string& list, const std::string& stem,
                     const Names& alsoTaken) {
    std::set<std::string> taken(alsoTaken.begin(), alsoTaken.end());
    for (std::size_t index = 0; index < document.itemsAt({list}).size(); ++index) {
        taken.insert(document.textAt(TomlPath{list} / index / "name"));
    }
    std::string name = stem;
    for (int number = 2; taken.contains(name); ++number) {
        name = stem.substr(0, stem.find_last_not_of("0123456789") + 1) + std::to_string(number);
    }
    return name;
}

void pasteParts(StageDocument& document, const WorldEditor& world, const std::string& text,
                const QString& description) {
    const TomlNode pasted = TomlNode::parse(text, "the clipboard");
    std::vector<std::pair<TomlPath, const TomlNode*>> parts;
    for (const TomlNode& list : pasted.members()) {
        std::size_t index = document.itemsAt({list.key()}).size();
        for (const TomlNode& table : list.isList() ? std::span(list.items()) : std::span<const TomlNode>()) {
            if (const TomlPath path = TomlPath{list.key()} / index++;
                table.isTable() && !world.fieldsOf(path).empty()) {
                parts.emplace_back(path, &table);
            }
        }
    }
    if (parts.empty()) {
        throw InputError("the clipboard holds no part that this stage can have");
    }
    const auto add = [&](TomlEdit& edit) {
        for (const auto& [path, table] : parts) {
            edit.append({path.front()}, *table);
        }
    };
    const auto rename = [&](TomlEdit& edit) {
        Names given;
        for (const auto& [path, table] : parts) {
            if (const TomlNode* name = table->find("name");
                name != nullptr && world.needsOwnName(path.front())) {
                given.push_back(freeName(document, path.front(), name->text(), given));
                edit.set(path / "name", tomlText(given.back()));
            }
        }
    };
    Selection added;
    std::ranges::transform(parts, std::back_inserter(added), [](const auto& part) { return part.first; });
    document.edit(description, {add, rename}, added);
}

void deleteSelection(StageDocument& document, const WorldEditor& world) {
    std::vector<TomlPath> doomed;
    for (const TomlPath& path : document.selection()) {
        if (const TomlNode* table = document.at(path);
            table != nullptr && table->isTable() && !path.empty()) {
            doomed.push_back(path);
            std::ranges::move(world.dependentsOf(path), std::back_inserter(doomed));
        }
    }
    document.edit(QObject::tr("Delete"), {[&](TomlEdit& edit) { edit.erase(doomed); }}, Selection());
}

} // namespace tiltlab::ui
