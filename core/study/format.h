// What the study's reader and writer agree on. docs/formats.md describes the file.
#pragma once

#include "core/experiment/schema.h"
#include "core/world/titles.h"

#include <cstdint>
#include <string>

namespace tiltlab {

inline constexpr int studyApplicationId = 0x54494C54; // "TILT"
inline constexpr int studyFormat = 2;
inline constexpr int studyBusyMilliseconds = 5000;

std::string titlesText(const Titles& titles);
/// Throws std::exception on anything else.
Titles readTitles(const std::string& text);

std::string schemaText(const Schema& schema);
/// Throws std::exception on anything but a whole schema.
Schema readSchema(const std::string& text);

/// The table `results` numbers its columns, so that no user's name is ever part of a query.
inline std::string storedName(std::size_t index) {
    return "c" + std::to_string(index);
}

} // namespace tiltlab
