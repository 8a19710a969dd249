#include "core/study/notebook.h"

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/study/format.h"

#include <SQLiteCpp/SQLiteCpp.h>
#include <SQLiteCpp/VariadicBind.h>
#include <fmt/core.h>

#include <algorithm>

namespace tiltlab {
namespace {

/// Such a note stays in the table `notes`, where programs that were written for format 1 look for it.
bool isOfFormat1(const Note& note) {
    return note == Note{note.text, note.run} && note.run > 0;
}

bool hasSignedNotes(const SQLite::Database& database) {
    return database.tableExists("signed_notes");
}

void runWith(SQLite::Database& database, const char* sql, const auto&... values) {
    SQLite::Statement statement(database, sql);
    SQLite::bind(statement, values...);
    statement.exec();
}

void runWithNote(SQLite::Database& database, const char* sql, const Note& note) {
    runWith(database, sql, note.run, note.frame.value_or(-1), note.figure, note.author,
            static_cast<std::int64_t>(note.time), note.text);
}

} // namespace

std::string Note::signature() const {
    Names parts{author, time > 0 ? dateText(time, true) : "",
                frame ? fmt::format("at frame {}", *frame) : ""};
    std::erase(parts, "");
    return joined(parts);
}

void Notebook::add(const Notebook& other) {
    stars.insert(other.stars.begin(), other.stars.end());
    for (const Note& note : other.notes) {
        if (std::ranges::find(notes, note) == notes.end()) {
            notes.push_back(note);
        }
    }
    std::ranges::stable_sort(notes, {}, &Note::time);
}

void Notebook::remove(const Notebook& other) {
    std::erase_if(stars, [&](std::int64_t run) { return other.stars.contains(run); });
    std::erase_if(notes, [&](const Note& note) { return std::ranges::count(other.notes, note) > 0; });
}

std::set<std::int64_t> Notebook::runs() const {
    std::set<std::int64_t> all = stars;
    std::ranges::transform(notes, std::inserter(all, all.end()), &Note::run);
    all.erase(0);
    return all;
}

Notebook Notebook::ofRun(std::int64_t run, std::int64_t as) const {
    Notebook own{stars.contains(run) ? std::set{as} : std::set<std::int64_t>()};
    for (const Note& note : notes) {
        if (note.run == run) {
            own.notes.emplace_back(note).run = as;
        }
    }
    return own;
}

Notebook readNotebook(const SQLite::Database& database) {
    Notebook found;
    for (SQLite::Statement query(database, "SELECT run, starred, text FROM notes"); query.executeStep();) {
        const Note note{query.getColumn(2).getString(), query.getColumn(0).getInt64()};
        if (query.getColumn(1).getInt() != 0) {
            found.stars.insert(note.run);
        }
        if (!note.text.empty()) {
            found.notes.push_back(note);
        }
    }
    if (!hasSignedNotes(database)) {
        return found;
    }
    for (SQLite::Statement query(database, "SELECT text, run, frame, figure, author, time FROM signed_notes "
                                           "ORDER BY time, rowid");
         query.executeStep();) {
        found.notes.push_back(
            {query.getColumn(0).getString(), query.getColumn(1).getInt64(),
             query.isColumnNull(2) ? std::nullopt : std::optional(query.getColumn(2).getInt()),
             query.getColumn(3).getInt(), query.getColumn(4).getString(), query.getColumn(5).getInt64()});
    }
    return found;
}

void raiseFormat(SQLite::Database& database) {
    if (!hasSignedNotes(database)) {
        database.exec(fmt::format("CREATE TABLE signed_notes (run INTEGER NOT NULL, frame INTEGER, "
                                  "figure INTEGER NOT NULL, author TEXT NOT NULL, time INTEGER NOT NULL, "
                                  "text TEXT NOT NULL); PRAGMA user_version = {}",
                                  studyFormat));
    }
}

void addToNotebook(SQLite::Database& database, const Notebook& added) {
    for (const std::int64_t run : added.stars) {
        runWith(database, "INSERT INTO notes VALUES (?, 1, '') ON CONFLICT (run) DO UPDATE SET starred = 1",
                run);
    }
    for (const Note& note : added.notes) {
        if (isOfFormat1(note)) {
            runWith(database,
                    "INSERT INTO notes VALUES (?1, 0, ?2) ON CONFLICT (run) DO UPDATE "
                    "SET text = iif(text = '', ?2, text || char(10) || ?2)",
                    note.run, note.text);
        } else {
            raiseFormat(database);
            runWithNote(database, "INSERT INTO signed_notes VALUES (?, nullif(?, -1), ?, ?, ?, ?)", note);
        }
    }
}

void removeFromNotebook(SQLite::Database& database, const Notebook& removed) {
    for (const std::int64_t run : removed.stars) {
        runWith(database, "UPDATE notes SET starred = 0 WHERE run = ?", run);
    }
    for (const Note& note : removed.notes) {
        if (isOfFormat1(note)) {
            runWith(database, "UPDATE notes SET text = '' WHERE run = ? AND text = ?", note.run, note.text);
        } else if (hasSignedNotes(database)) {
            runWithNote(
                database,
                "DELETE FROM signed_notes WHERE (run, ifnull(frame, -1), figure, author, time, text) = "
                "(?, ?, ?, ?, ?, ?)",
                note);
        }
    }
    database.exec("DELETE FROM notes WHERE starred = 0 AND text = ''");
}

} // namespace tiltlab
