// The words that figures, tables and forms show in place of identifiers. A title may hold formulas, as
// core/base/markup.h describes. It never bears on a run.
#pragma once

#include "core/base/parameter.h"
#include "core/world/column.h"

namespace tiltlab {

/// "Ball radius" for ball_radius, "Team 2 damage" for team2.damage, "Width" for stage.width, and "$w_4$" for
/// w4.
std::string wordsFor(std::string_view identifier);
/// Its own title, else the words for its name.
std::string titleOf(const Parameter& parameter);
/// A title as it stands within a sentence: with a small first letter, unless it begins with an abbreviation.
std::string inSentence(std::string title);

/// The titles that a user has given, by what they are of: a column's name, a value that is text, or
/// COLUMN:VALUE.
struct Titles {
    std::map<std::string, std::string> given;

    /// Theirs replace these; an empty one takes a title away.
    void add(const Titles& others);

    /// The given one, else the declared one, else the words for its name.
    std::string of(const Column& column) const;
    /// With its unit, as for an axis.
    std::string labelOf(const Column& column) const;
    /// The formula that its title ends with, as `$w_1$` of "Goal weight $w_1$"; else the title.
    std::string briefOf(const Column& column) const;
    /// Of a value, by itself.
    std::string of(const Column& column, const Value& value) const;
    /// Of a value where its column is not named: "Width = 2 m", or a name by itself.
    std::string phraseOf(const Column& column, const Value& value) const;

    bool operator==(const Titles&) const = default;
};

/// What the title of one value of one column is given under.
std::string titleKey(const Column& column, const Value& value);

/// Reads NAME=TEXT, where a name may have an equals sign of its own. Throws, with the nearest, unless the
/// name is one of `known`, or that and a colon and a value.
std::pair<std::string, std::string> readNamed(const std::string& assignment, const Names& known,
                                              const SourceLocation& place);

} // namespace tiltlab
