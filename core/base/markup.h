// Labels with sub- and superscripts and Greek, written between dollars as in LaTeX: "Goal weight $w_1$".
// Whatever does not read as such a formula stays text.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace tiltlab {

enum class Script : std::uint8_t { Normal, Sub, Super };

/// A stretch of a label in one style.
struct Span {
    std::string text;
    bool italic = false;
    Script script = Script::Normal;
};

std::vector<Span> spansOf(std::string_view label);
/// As near as plain text comes: "Goal weight w₁".
std::string withoutMarkup(std::string_view label);
/// Says so if something that was surely meant as a formula stays text; empty otherwise.
std::string formulaWarning(std::string_view label);
/// Text that LaTeX prints as it stands.
std::string latexOfText(std::string_view text);
/// The same, but that its formulas stay formulas.
std::string latexOfLabel(std::string_view label);

} // namespace tiltlab
