// The window's light and dark palettes, and icons that follow them.
#pragma once

#include <QIcon>
#include <cstdint>

namespace tiltlab::ui {

enum class Theme : std::uint8_t { System, Light, Dark };

void applyTheme(Theme theme);

/// resources/icons/NAME.svg, in the colour of text at the time that it is painted.
QIcon icon(const QString& name);

} // namespace tiltlab::ui
