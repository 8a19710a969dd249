// The page's fixed parts: its frame, its style and its scripts, which are compiled into the program.
#pragma once

#include <QByteArray>
#include <map>
#include <string>

namespace tiltlab::ui {

/// web/page/page.html, with each {{name}} replaced by its HTML.
QByteArray filledPage(std::map<std::string, std::string> contents);

} // namespace tiltlab::ui
