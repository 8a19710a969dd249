// A study's report, as parts that follow one another down the pages.
#pragma once

#include "core/charts/make_chart.h"

namespace tiltlab {

struct ReportText {
    enum class Style : std::uint8_t { Title, PageHeading, Heading, Body, Code };

    std::string text; ///< plain, never markup
    Style style = Style::Body;
};

/// A chart is followed by its caption.
using ReportPart = std::variant<ReportText, Table, std::shared_ptr<const Chart>>;
using Report = std::vector<ReportPart>;

Report makeReport(const Path& study, const Worlds& worlds, const Filter& filter = {});

} // namespace tiltlab
