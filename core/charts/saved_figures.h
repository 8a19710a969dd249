// The figures that a study shows, and the notes that refer to them.
#pragma once

#include "core/charts/figure_spec.h"
#include "core/study/study_reader.h"

namespace tiltlab {

/// Those that it has saved and that this version can read.
std::vector<FigureSpec> savedFigures(const StudyReader& study);

/// The one at this place, counted from 1 among all that it has saved. Throws when there is none to read.
FigureSpec savedFigure(const StudyReader& study, std::int64_t place);

/// One that no figure has, and that no note is on.
int freeFigureId(const std::vector<FigureSpec>& figures, const Notebook& notebook);

/// Its own title, else its kind's, with its metric if another figure of `all` is of that kind too.
std::string figureTitle(const FigureSpec& spec, const std::vector<FigureSpec>& all, const RunTable& table,
                        const Titles& titles);

} // namespace tiltlab
