// The colours of data. All stay apart for readers with any common colour blindness.
#pragma once

#include <QColor>
#include <QPalette>
#include <string_view>

namespace tiltlab::ui {

/// After Okabe and Ito. They repeat after eight, so dashes, symbols and hatching must differ too.
QColor seriesColour(int index);
/// In its place, for print. The colours' own greys would be too much alike.
QColor seriesGrey(int index);
QColor greyOf(const QColor& colour);
/// Of the lead, which is 0, and of its ghosts.
QColor runColour(std::size_t run);
/// The first outcome is the one to look for, so it is the darkest.
QColor outcomeColour(int index);
/// `fraction` is from 0 to 1. `map` is a choice of the style's colour-map; any other gives viridis.
QColor scaleColour(double fraction, std::string_view map = {});

QColor mixed(const QColor& from, const QColor& to, double fraction);

inline bool isDark(const QPalette& palette) {
    return palette.color(QPalette::Window).lightness() < 128;
}

} // namespace tiltlab::ui
