// What people add to a study: stars on runs, and notes on a run, a figure or the whole.
#pragma once

#include <cstdint>
#include <ctime>
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace SQLite {
class Database;
}

namespace tiltlab {

struct Note {
    std::string text;
    std::int64_t run = 0;     ///< 0 unless it is on one
    std::optional<int> frame; ///< of that run
    int figure = 0;           ///< the id of the figure that it is on, or 0
    std::string author;
    std::time_t time = 0; ///< 0 where the study does not say, as in format 1

    /// "Ada, 2026-03-01 14:05, at frame 120", in local time, as far as those are known.
    std::string signature() const;
    bool operator==(const Note&) const = default;
};

struct Notebook {
    static constexpr std::size_t longestNote = 100'000; ///< bytes

    std::set<std::int64_t> stars;
    std::vector<Note> notes; ///< in the order in which they were written

    bool empty() const { return stars.empty() && notes.empty(); }
    /// A note that is here already is not added again.
    void add(const Notebook& other);
    void remove(const Notebook& other);

    /// The runs that have a star or a note.
    std::set<std::int64_t> runs() const;
    /// The star and the notes of one run, as if they were those of the run `as`.
    Notebook ofRun(std::int64_t run, std::int64_t as) const;

    bool operator==(const Notebook&) const = default;
};

// In a study's tables, for its reader and its writer.
Notebook readNotebook(const SQLite::Database& database);
/// A note with an author or a time raises a study of format 1 to format 2.
void addToNotebook(SQLite::Database& database, const Notebook& added);
void removeFromNotebook(SQLite::Database& database, const Notebook& removed);
/// Gives a study of format 1 what format 2 has.
void raiseFormat(SQLite::Database& database);

} // namespace tiltlab
