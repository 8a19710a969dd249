// What the study's reader and writer agree on. docs/formats.md describes the file.
#pragma once

#include "core/experiment/schema.h"
#include "core/world/titles.h"

#include <cstdint>
#include <string>

namespace tiltlab {

inline constexpr int studyApplicationId = 0x54494C54; // "TILT"
inline constexpr int studyFormat = 1;
inline constexpr int studyBusyMilliseconds = 5000;

/// What a user adds to a run.
struct RunNote {
    bool starred = false;
    std::string text;

    /// Keeps both stars and both texts.
    void add(const RunNote& other);
    bool operator==(const RunNote&) const = default;
};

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
