// The size of a printed figure, and the sizes that publishers ask for.
#pragma once

#include "core/base/text.h"

#include <string>
#include <vector>

namespace tiltlab {

struct Page {
    static constexpr double leastWidth = 30;
    static constexpr double leastHeight = 20;
    static constexpr double mostSize = 1000;
    static constexpr double leastFontSize = 4;
    static constexpr double mostFontSize = 48;
    static constexpr double leastDpi = 36;
    static constexpr double mostDpi = 1200;

    double width = 160;     ///< mm
    double height = 0;      ///< mm; 0 for what suits the figure
    double maxHeight = 230; ///< mm; of a height that is left to the figure
    double fontSize = 8;    ///< points
    std::string font = "DejaVu Sans";
    double dpi = 300; ///< of a PNG
};

struct Preset {
    std::string name;
    Page page;
};

const std::vector<Preset>& presets();

/// The default page for an empty name. Throws, with the nearest known name, when there is no such preset.
Page presetPage(const std::string& name);

} // namespace tiltlab
