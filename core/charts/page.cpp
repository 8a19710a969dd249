#include "core/charts/page.h"

#include "core/base/error.h"

namespace tiltlab {

const std::vector<Preset>& presets() {
    // Free fonts with the same metrics.
    constexpr const char* times = "Liberation Serif";
    constexpr const char* arial = "Liberation Sans";
    static const std::vector<Preset> all{
        {"ieee", {.width = 88.9, .maxHeight = 216, .fontSize = 9, .font = times}},
        {"ieee-wide", {.width = 182, .maxHeight = 216, .fontSize = 9, .font = times}},
        {"acm", {.width = 84.5, .fontSize = 8, .font = arial}},
        {"lncs", {.width = 122, .maxHeight = 193, .fontSize = 8, .font = arial}},
        {"elsevier", {.width = 90, .fontSize = 7, .font = arial}},
        {"elsevier-wide", {.width = 190, .fontSize = 7, .font = arial}},
        {"nature", {.width = 89, .maxHeight = 169.5, .fontSize = 7, .font = arial}},
        {"nature-wide", {.width = 183, .maxHeight = 169.5, .fontSize = 7, .font = arial}},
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
