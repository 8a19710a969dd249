// The ways to come by an agent's or a measure's file: open one, start one from an example, or take an example
// as it is.
#pragma once

#include "core/world/world.h"

#include <functional>

class QMenu;
class QWidget;

namespace tiltlab::ui {

/// `chosen` gets a whole path, or a built-in name.
QMenu* measureFileMenu(QWidget& parent, const WorldInfo& world,
                       const std::function<void(const std::string&)>& chosen);
QMenu* agentFileMenu(QWidget& parent, const AgentInfo& kind,
                     const std::function<void(const std::string&)>& chosen);

} // namespace tiltlab::ui
