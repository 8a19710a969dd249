#include "core/rolling/stage/stage_spec.h"

#include "core/base/expression.h"
#include "core/rolling/stage/part_kinds.h"

namespace tiltlab::rolling {
namespace {

bool isConstantExpression(const std::string& text) {
    try {
        evaluate(text, {});
        return true;
    } catch (const InputError&) {
        return false;
    }
}

/// A name that is not `known` may be a script's parameter. Text there is an expression if it reads as one,
/// and needs a variable to.
Settings readBallSettings(const TomlNode& table, const Parameters& known) {
    Settings settings = readSettings(table);
    for (const TomlNode& entry : table.flattened()) {
        const Parameter* parameter = findNamed(known, entry.key());
        try {
            if (parameter != nullptr || !isConstantExpression(toText(entry.value()))) {
                settings[entry.key()] = entry.valueFor(parameter != nullptr ? *parameter : Parameter());
            }
        } catch (const InputError&) {
            if (parameter != nullptr) {
                throw;
            }
        }
    }
    return settings;
}

} // namespace

const std::vector<Field<StageSpec>>& stageFields() {
    static const std::vector<Field<StageSpec>> fields{
        field::text("name", "Name", &StageSpec::name),
        field::text("base", "Base level", &StageSpec::base, FieldInfo::Type::File),
        field::triple("start", "Start", &StageSpec::start, maxCoordinate),
        field::number("fall_out_z", "Falls out at Z", &StageSpec::fallOutZ, -maxCoordinate, maxCoordinate),
        field::integer("required_coins", "Required coins", &StageSpec::requiredCoins, 0, 1'000'000'000),
        {{"set", "Set", FieldInfo::Type::Settings}, [](const TomlNode& /*value*/, StageSpec& /*spec*/) {}}};
    return fields;
}

StageSpec readStageSpec(const TomlNode& document, const Parameters& known) {
    Names keys = keysOf(infosOf(stageFields()), document);
    keys.insert(keys.end(), {"world", "variable", "smart_map"});
    std::ranges::copy(namesOf(partKinds()), std::back_inserter(keys));
    document.allowOnly(keys);

    StageSpec spec{.name = stemOf(document.place().file), .written = {document.place().file}};
    readFields(document, stageFields(), spec);
    if (const TomlNode* start = document.find("start")) {
        spec.written = start->place();
    }
    if (const TomlNode* set = document.find("set")) {
        spec.set = readSettings(*set, known);
    }
    if (const TomlNode* list = document.find("smart_map")) {
        spec.smartMap = readSmartMap(*list);
    }
    for (const PartKind& kind : partKinds()) {
        const TomlNode* list = document.find(kind.name);
        for (std::size_t index = 0; list != nullptr && index < list->items().size(); ++index) {
            PartSpec& part =
                spec.parts.emplace_back(readPart(list->items()[index], kind, TomlPath{kind.name} / index));
            part.set = part.setTable ? readBallSettings(*part.setTable, known) : Settings();
        }
    }
    return spec;
}

} // namespace tiltlab::rolling
