#include "ui/editor/rolling/part_writer.h"

#include "core/base/pattern.h"

namespace tiltlab::ui {
namespace {

/// To a micrometre, and never "-0".
double neat(double number) {
    return tidied(std::round(number * 1e6) / 1e6) + 0.0;
}

const std::string* expressionIn(const TomlNode* node) {
    return node != nullptr ? std::get_if<std::string>(&node->value()) : nullptr;
}

/// In brackets, unless a term can follow it as it is.
std::string asSum(const std::string& expression) {
    return expression.find_first_of("?<>=&|") == std::string::npos ? expression : "(" + expression + ")";
}

std::string changedNumber(const TomlNode* written, double before, double after) {
    const std::string* expression = expressionIn(written);
    return expression != nullptr ? tomlText(withOffset(*expression, after - before)) : tomlText(neat(after));
}

void writeTriple(TomlEdit& edit, const TomlNode& document, const TomlPath& path,
                 const rolling::Triple& before, const rolling::Triple& after) {
    const TomlNode* written = nodeAt(document, path);
    const bool isList = written != nullptr && written->isList();
    Names parts;
    bool isChanged = false;
    for (std::size_t axis = 0; axis < 3; ++axis) {
        parts.push_back(changedNumber(isList ? &written->items()[axis] : written, before[axis], after[axis]));
        if (neat(after[axis] - before[axis]) != 0) {
            isChanged = true;
            if (isList) {
                edit.set(path / axis, parts.back());
            }
        }
    }
    if (isChanged && !isList) {
        edit.set(path, "[" + joined(parts) + "]");
    }
}

} // namespace

std::string withOffset(const std::string& expression, double offset) {
    std::string head = asSum(expression);
    if (const std::optional<Names> parts = groupsIn(head, R"((.*[\w)]) ([+-]) (\d+\.?\d*))")) {
        head = (*parts)[0];
        offset += ((*parts)[1] == "+" ? 1 : -1) * parseNumber((*parts)[2]).value_or(0);
    }
    return neat(offset) == 0 ? head : head + (offset > 0 ? " + " : " - ") + toText(neat(std::abs(offset)));
}

void writeChange(TomlEdit& edit, const TomlNode& document, const PlacedPart& before,
                 const PlacedPart& after) {
    using rolling::PartSpec;
    const TomlPath& table = before.path;
    writeTriple(edit, document, before.positionKey, before.spec.position, after.spec.position);
    if (before.role != PlacedPart::Role::Marker) {
        for (const auto& [key, member] :
             {std::pair(before.has("rotation") ? "rotation" : "turn", &PartSpec::rotation),
              {"size", &PartSpec::size},
              {"scale", &PartSpec::scale}}) {
            writeTriple(edit, document, table / key, before.spec.*member, after.spec.*member);
        }
    }
    for (const auto& [key, member] : {std::pair("radius", &PartSpec::radius), {"turn", &PartSpec::turn}}) {
        if (before.spec.*member != after.spec.*member) {
            edit.set(table / key,
                     changedNumber(nodeAt(document, table / key), before.spec.*member, after.spec.*member));
        }
    }
}

void writeFace(TomlEdit& edit, const TomlNode& document, const PlacedPart& body, int axis, bool isHigh,
               const Value& place) {
    const rolling::PartSpec& spec = body.spec;
    const double offset = spec.position.at(axis) - (isHigh ? body.bounds().max() : body.bounds().min())[axis];
    const bool isPlain = spec.mesh.empty() && spec.rotation == rolling::Triple() &&
                         spec.scale.at(axis) == 1 && spec.stops.empty();
    Value position;
    if (const std::string* size =
            isPlain ? expressionIn(nodeAt(document, body.path / "size" / axis)) : nullptr) {
        position = asSum(toText(place)) + (isHigh ? " - " : " + ") +
                   (groupsIn(*size, "\\w+") ? *size : "(" + *size + ")") + " / 2";
    } else if (const auto* number = std::get_if<double>(&place)) {
        position = neat(*number + offset);
    } else {
        position = withOffset(toText(place), offset);
    }
    if (nodeAt(document, body.positionKey) != nullptr) {
        return edit.set(body.positionKey / axis, tomlText(position));
    }
    Names parts(3, "0");
    parts.at(axis) = tomlText(position);
    edit.set(body.positionKey, "[" + joined(parts) + "]");
}

} // namespace tiltlab::ui
