#include "core/charts/page.h"

#include "core/base/error.h"

namespace tiltlab {

const std::vector<Preset>& presets() {
    static const std::vector<Preset> all{
        {"ieee", {.width = 88.9, .maxHeight = 216, .fontSize = 9}},
        {"ieee-wide", {.width = 182, .maxHeight = 216, .fontSize = 9}},
        {"acm", {.width = 84.5, .fontSize = 8}},
        {"lncs", {.width = 122, .maxHeight = 193, .fontSize = 8}},
        {"elsevier", {.width = 90, .fontSize = 7}},
        {"elsevier-wide", {.width = 190, .fontSize = 7}},
        {"nature", {.width = 89, .maxHeight = 169.5, .fontSize = 7}},
        {"nature-wide", {.width = 183, .maxHeight = 169.5, .fontSize = 7}},
    };
    return all;
}

Page presetPage(const std::string& name) {
    if (const Preset* preset = findNamed(presets(), name)) {
        return preset->page;
    }
    if (!name.empty()) {
        throw InputError(unknownName("preset", name, namesOf(presets())));
    }
    return {};
}

} // namespace tiltlab
