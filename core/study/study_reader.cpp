#include "core/study/study_reader.h"

#include "core/base/cancellation.h"
#include "core/base/hash.h"
#include "core/experiment/experiment_file.h"
#include "core/study/checksum.h"
#include "core/study/connection.h"
#include "core/study/row_scan.h"
#include "core/study/structure_check.h"

#include <SQLiteCpp/SQLiteCpp.h>
#include <fmt/format.h>
#include <sqlite3.h>

#include <algorithm>

namespace tiltlab {
namespace {

constexpr std::int64_t mostFramesOfTracks = 20'000'000; // of one run, together

std::string selectColumns(std::size_t count) {
    Names names;
    for (std::size_t i = 0; i < count; ++i) {
        names.push_back(storedName(i));
    }
    return "SELECT " + joined(names) + " FROM results";
}

/// The row may have more columns than the table.
void appendRow(StoredRow row, RunTable& table) {
    const std::size_t count = table.columns().size();
    if (row.size() < count) {
        throw std::runtime_error("its results lack a column");
    }
    for (std::size_t i = 0; i < count; ++i) {
        ColumnData& cells = table.edit(i);
        if (const StoredCell& stored = row[i]; stored.type == StoredCell::Type::Null) {
            cells.append(missing);
        } else {
            cells.append(cells.type == ValueType::Text ? cells.encodeText(stored.text) : stored.number);
        }
    }
}

void appendRows(const SQLite::Database& database, const std::string& query, std::int64_t argument,
                RunTable& table) {
    for (RowScan rows(database, query, {argument}); rows.next();) {
        appendRow(rows.row(), table);
    }
}

/// Reads the tracks of one run after another through one prepared statement.
class TrackQuery {
public:
    explicit TrackQuery(const SQLite::Database& database)
        : query_(database, "SELECT name, last_frame, points FROM results JOIN tracks USING (arrival) "
                           "WHERE c0 = ? ORDER BY position") {}

    std::vector<PackedTrack> of(std::int64_t run) {
        query_.reset();
        query_.bind(1, run);
        std::vector<PackedTrack> tracks;
        while (query_.executeStep()) {
            tracks.push_back({query_.getColumn(0).getString(), query_.getColumn(1).getInt(),
                              query_.getColumn(2).getString()});
        }
        return tracks;
    }

private:
    SQLite::Statement query_;
};

/// Likewise their solutions, which most studies have no table for.
class SolutionQuery {
public:
    explicit SolutionQuery(const SQLite::Database& database) {
        if (database.tableExists("solutions")) {
            query_.emplace(database, "SELECT bytes FROM solutions WHERE run = ?");
        }
    }

    /// As it is stored; empty if there is none.
    std::string of(std::int64_t run) {
        if (!query_) {
            return {};
        }
        query_->bind(1, run);
        std::string bytes = query_->executeStep() ? query_->getColumn(0).getString() : "";
        query_->reset();
        return bytes;
    }

private:
    std::optional<SQLite::Statement> query_;
};

/// Of the row that a query of all columns stands on.
RunRecord recordAt(const SQLite::Statement& runs, const Schema& schema, TrackQuery& tracks,
                   SolutionQuery& solutions) {
    RunRecord record;
    for (int i = 0; i < runs.getColumnCount(); ++i) {
        const SQLite::Column cell = runs.getColumn(i);
        Value& value = record.row[schema.columns[i].name];
        if (!cell.isNull()) {
            value = i > 0 && schema.columns[i].type == ValueType::Text ? Value(cell.getString())
                                                                       : Value(cell.getDouble());
        }
    }
    record.tracks = tracks.of(runs.getColumn(0).getInt64());
    record.solution = solutions.of(runs.getColumn(0).getInt64());
    return record;
}

} // namespace

template <class Read>
auto StudyReader::guarded(Read read) const {
    const SourceLocation place{path_.string()};
    try {
        return read();
    } catch (const InputError&) {
        throw;
    } catch (const Cancelled&) {
        throw;
    } catch (const std::bad_alloc&) {
        throw;
    } catch (const SQLite::Exception& error) {
        cancellationPoint();
        switch (error.getErrorCode()) {
        case SQLITE_NOTADB:
            throw InputError(place, "this is not a Tiltlab study");
        case SQLITE_CORRUPT:
        case SQLITE_ERROR:
            throw InputError(place, fmt::format("the study is damaged: {}", error.what()));
        default:
            throw InputError(place, fmt::format("cannot read the study: {}", error.what()));
        }
    } catch (const std::exception& error) {
        throw InputError(place, fmt::format("the study is damaged: {}", error.what()));
    }
}

StudyReader::StudyReader(Path path, std::stop_token stop) : path_(std::move(path)), stop_(std::move(stop)) {
    if (std::error_code error; std::filesystem::file_size(path_, error) == static_cast<std::uintmax_t>(-1)) {
        throw InputError(fmt::format("cannot read '{}': {}", path_.string(), error.message()));
    }
    guarded([this] {
        database_ = openToRead(path_);
        interruptOn(*database_, stop_);
        if (database_->execAndGet("PRAGMA application_id").getInt() != studyApplicationId) {
            throw InputError({path_.string()}, "this is not a Tiltlab study");
        }
        const int format = database_->execAndGet("PRAGMA user_version").getInt();
        if (format > studyFormat) {
            throw InputError(
                {path_.string()},
                fmt::format("the study is in format {}, from a newer Tiltlab; this one reads up to "
                            "format {}",
                            format, studyFormat));
        }
        schema_ = readSchema(about("schema"));
        provenance_ =
            schema_.imported()
                ? Provenance{.format = format, .program = about("program"), .source = about("source")}
                : Provenance{format, about("program"), about("world"), std::stoi(about("simulation_version")),
                             about("engine")};
        if (const std::optional<std::string> shard = findAbout("shard")) {
            provenance_.shard = readShard(*shard, {path_.string()});
        }
    });
}

StudyReader::~StudyReader() = default;

std::optional<std::string> StudyReader::findAbout(const char* key) const {
    SQLite::Statement query(*database_, "SELECT value FROM about WHERE key = ?");
    query.bind(1, key);
    return query.executeStep() ? std::optional(query.getColumn(0).getString()) : std::nullopt;
}

std::string StudyReader::about(const char* key) const {
    if (const std::optional<std::string> value = findAbout(key)) {
        return *value;
    }
    throw std::runtime_error(fmt::format("it does not say its {}", key));
}

std::string StudyReader::name() const {
    return schema_.imported() ? path_.stem().string() : experiment().name;
}

std::time_t StudyReader::created() const {
    constexpr double year10000 = 2.5e11;
    const double stored =
        parseNumber(guarded([this] { return findAbout("created"); }).value_or("")).value_or(0);
    return stored > 0 && stored < year10000
               ? static_cast<std::time_t>(stored)
               : std::chrono::system_clock::to_time_t(
                     std::chrono::file_clock::to_sys(std::filesystem::last_write_time(path_)));
}

void StudyReader::requireSimulated() const {
    if (schema_.imported()) {
        throw InputError({path_.filename().string()},
                         "these runs were imported from " + provenance_.source +
                             ", which holds results but no stages or agents to simulate");
    }
}

std::string StudyReader::experimentText() const {
    requireSimulated();
    return guarded([this] { return about("experiment"); });
}

Experiment StudyReader::experiment() const {
    Experiment stored =
        readExperiment(TomlNode::parse(experimentText(), path_.string()), path_.parent_path());
    // A search that was stored without this key may have run a setting twice, and must resume on that course.
    for (std::size_t index = 0; AgentSetup & agent : stored.agents) {
        if (const std::string key = fmt::format("agent.{}.search.distinct", index++);
            agent.searches() && !stored.origin.places.contains(key)) {
            agent.searchSpec->distinct = false;
        }
    }
    return stored;
}

Plan StudyReader::plan(const Worlds& worlds) const {
    Experiment experiment = this->experiment();
    experiment.origin.agentFiles = agentFiles();
    Names needed = experiment.measures;
    std::ranges::transform(experiment.agents, std::back_inserter(needed), &AgentSetup::file);
    for (const std::string& file : needed) {
        if (!file.empty() && !experiment.origin.agentFiles.contains(file)) {
            throw InputError({path_.string()}, "the study is damaged: it lacks the file " + file);
        }
    }
    std::vector<LoadedStage> stages;
    stages.reserve(experiment.stages.size());
    for (const StageChoice& choice : experiment.stages) {
        stages.push_back(stage(choice.name(), worlds));
    }
    return {std::move(experiment), std::move(stages)};
}

StageFiles StudyReader::filesOf(const std::string& stage) const {
    StageFiles found;
    SQLite::Statement query(*database_, "SELECT path, is_entry, bytes FROM files WHERE stage = ?");
    query.bind(1, stage);
    while (query.executeStep()) {
        const std::string file = query.getColumn(0).getString();
        found.files[file] = query.getColumn(2).getString();
        if (query.getColumn(1).getInt() != 0) {
            found.entry = file;
        }
    }
    if (database_->tableExists("textures")) {
        SQLite::Statement images(*database_,
                                 "SELECT path, bytes FROM textures JOIN images USING (hash) WHERE stage = ?");
        for (images.bind(1, stage); images.executeStep();) {
            found.textures[images.getColumn(0).getString()] =
                std::make_shared<std::string>(images.getColumn(1).getString());
        }
    }
    return found;
}

FileMap StudyReader::agentFiles() const {
    return guarded([this] { return filesOf("").files; });
}

std::map<std::string, StageFiles> StudyReader::inputs() const {
    return guarded([this] {
        std::map<std::string, StageFiles> all;
        for (SQLite::Statement query(*database_, "SELECT DISTINCT stage FROM files"); query.executeStep();) {
            all[query.getColumn(0).getString()] = filesOf(query.getColumn(0).getString());
        }
        return all;
    });
}

std::uint64_t StudyReader::inputsHash() const {
    std::uint64_t hash = hashText(experimentText(), hashText(schemaText(schema_)));
    for (const auto& [stage, source] : inputs()) {
        for (const auto& [path, bytes] : source.files) {
            hash = hashText(bytes, hashText(path, hashText(stage, hash)));
        }
    }
    return hash;
}

LoadedStage StudyReader::stage(const std::string& name, const Worlds& worlds) const {
    requireSimulated();
    const StageFiles stored = guarded([&] {
        StageFiles found = filesOf(name);
        if (found.entry.empty()) {
            throw std::runtime_error(fmt::format("it lacks the stage '{}'", name));
        }
        return found;
    });
    return loadStage(stored, worlds, path_, provenance_.simulationVersion);
}

std::int64_t StudyReader::runCount() const {
    return guarded([this] { return database_->execAndGet("SELECT count(*) FROM results").getInt64(); });
}

std::string StudyReader::alteration(RunTable* runs) const {
    const auto isSound = [&] {
        StructureCheck structure(path_);
        if (runs == nullptr) {
            return checksumHolds(*database_) && structure.passes(stop_);
        }
        runs->reserve(runCount());
        const bool isUnaltered = checksumHolds(*database_, [runs](StoredRow row) { appendRow(row, *runs); });
        runs->sortByRun();
        return isUnaltered && structure.passes(stop_);
    };
    return guarded(isSound)
               ? ""
               : located({path_.string()},
                         "the study is damaged or was altered: its results are not those that were written");
}

std::string StudyReader::caveat(RunTable* runs) const {
    if (std::string altered = alteration(runs); !altered.empty()) {
        return altered;
    }
    const std::int64_t stored = runCount();
    const bool logged =
        guarded([this] { return database_->execAndGet("PRAGMA journal_mode").getString() == "wal"; });
    if (stored >= schema_.plannedRuns() && !logged) {
        return guarded([this] { return hasChecksum(*database_); })
                   ? ""
                   : located({path_.string()}, "the study has no checksum, so a change to its results would "
                                               "not show; verify can check them");
    }
    const std::string holds =
        fmt::format("it holds {} of {}", withThousands(stored), counted(schema_.plannedRuns(), "run"));
    if (logged) {
        return located({path_.string()}, "its sweep is still running or was interrupted; " + holds +
                                             ", and the latest may be in the -wal file beside it");
    }
    return located({path_.string()}, (provenance_.shard ? "this is shard " + provenance_.shard->text()
                                                        : "the study is unfinished") +
                                         "; " + holds);
}

RunTable StudyReader::emptyTable(Hashes hashes) const {
    Schema schema = schema_;
    if (hashes == Hashes::LeftOut) {
        schema.columns.pop_back();
    }
    return RunTable(std::move(schema));
}

void StudyReader::readNewRuns(RunTable& table) const {
    guarded([&] {
        // Arrivals are numbered from 1 without gaps, so the table's size is the last one that it has.
        appendRows(*database_, selectColumns(table.columns().size()) + " WHERE arrival > ?", table.size(),
                   table);
        table.sortByRun();
    });
}

RunTable StudyReader::runs(Hashes hashes) const {
    RunTable table = emptyTable(hashes);
    table.reserve(runCount());
    readNewRuns(table);
    return table;
}

void StudyReader::readBlock(const Block& block, RunTable& table) const {
    Names stored;
    for (const ColumnData& cells : table.columns()) {
        stored.push_back(storedName(std::ranges::find(schema_.columns, cells.name, &Column::name) -
                                    schema_.columns.begin()));
    }
    const std::string query = fmt::format("SELECT {} FROM results WHERE c0 >= ? AND c0 < {} ORDER BY c0",
                                          joined(stored), block.firstRun + block.runs);
    table.removeRuns();
    guarded([&] { appendRows(*database_, query, block.firstRun, table); });
}

std::vector<std::int64_t> StudyReader::runNumbers() const {
    return guarded([this] {
        std::vector<std::int64_t> numbers;
        SQLite::Statement query(*database_, "SELECT c0 FROM results ORDER BY c0");
        while (query.executeStep()) {
            numbers.push_back(query.getColumn(0).getInt64());
        }
        return numbers;
    });
}

Settings StudyReader::row(std::int64_t run) const {
    if (!schema_.imported()) {
        schema_.blockOf(run);
    }
    RunTable table = emptyTable(Hashes::Included);
    guarded(
        [&] { appendRows(*database_, selectColumns(schema_.columns.size()) + " WHERE c0 = ?", run, table); });
    if (table.size() == 0) {
        throw InputError({path_.string()}, fmt::format("run {} is not among the stored runs", run));
    }
    Settings values;
    for (const ColumnData& cells : table.columns()) {
        values[cells.name] = cells.value(0);
    }
    return values;
}

std::vector<Track> StudyReader::tracks(std::int64_t run) const {
    std::vector<Track> found;
    forEachTrack({run}, [&](std::int64_t, Track track) { found.push_back(std::move(track)); });
    return found;
}

std::vector<PackedTrack> StudyReader::packedTracks(std::int64_t run) const {
    return guarded([&] { return TrackQuery(*database_).of(run); });
}

std::string StudyReader::solution(std::int64_t run) const {
    constexpr std::size_t mostBytes = 100'000'000;
    const std::string bytes = guarded([&] { return SolutionQuery(*database_).of(run); });
    std::optional<std::string> plain = bytes.empty() ? bytes : decompressed(bytes, mostBytes);
    if (!plain) {
        throw InputError({path_.string()}, fmt::format("the stored solution of run {} is damaged", run));
    }
    return std::move(*plain);
}

void StudyReader::forEachTrack(const std::vector<std::int64_t>& runs,
                               const std::function<void(std::int64_t, Track)>& visit) const {
    guarded([&] {
        const SQLite::Transaction oneRead(*database_);
        TrackQuery query(*database_);
        for (const std::int64_t run : runs) {
            std::int64_t frames = 0;
            for (const PackedTrack& packed : query.of(run)) {
                frames += packed.lastFrame;
                if (frames > mostFramesOfTracks) {
                    throw InputError({path_.string()},
                                     fmt::format("the tracks of run {} have more than the limit of {}", run,
                                                 counted(mostFramesOfTracks, "frame")));
                }
                visit(run, unpack(packed));
            }
        }
    });
}

std::function<RunRecord(std::int64_t)> StudyReader::recordReader() const {
    const auto runs = guarded([this] {
        return std::make_shared<SQLite::Statement>(*database_,
                                                   selectColumns(schema_.columns.size()) + " WHERE c0 = ?");
    });
    const auto tracks = guarded([this] { return std::make_shared<TrackQuery>(*database_); });
    const auto solutions = guarded([this] { return std::make_shared<SolutionQuery>(*database_); });
    return [this, runs, tracks, solutions](std::int64_t run) {
        return guarded([&] {
            runs->bind(1, run);
            runs->executeStep();
            RunRecord record = recordAt(*runs, schema_, *tracks, *solutions);
            runs->reset(); // which lets writers in
            return record;
        });
    };
}

void StudyReader::forEachRecord(const std::function<void(std::int64_t, const RunRecord&)>& visit) const {
    const auto runs = guarded([this] {
        return std::make_unique<SQLite::Statement>(*database_,
                                                   selectColumns(schema_.columns.size()) + " ORDER BY c0");
    });
    TrackQuery tracks = guarded([this] { return TrackQuery(*database_); });
    SolutionQuery solutions = guarded([this] { return SolutionQuery(*database_); });
    const auto next = [&]() -> std::optional<RunRecord> {
        return runs->executeStep() ? std::optional(recordAt(*runs, schema_, tracks, solutions))
                                   : std::nullopt;
    };
    // `visit` is not guarded, since its failure is not this study's.
    while (const std::optional<RunRecord> record = guarded(next)) {
        const std::int64_t run = runs->getColumn(0).getInt64();
        if (run < 1 || run > schema_.plannedRuns()) {
            throw InputError({path_.string()},
                             fmt::format("the study is damaged: its experiment has no run {}", run));
        }
        visit(run, *record);
    }
}

Notebook StudyReader::notebook() const {
    return guarded([this] { return readNotebook(*database_); });
}

Titles StudyReader::titles() const {
    return guarded([this] { return readTitles(findAbout("titles").value_or("{}")); });
}

Names StudyReader::figures() const {
    return guarded([this] {
        Names found;
        SQLite::Statement query(*database_, "SELECT description FROM figures ORDER BY position");
        while (query.executeStep()) {
            found.push_back(query.getColumn(0).getString());
        }
        return found;
    });
}

void StudyReader::copyTo(const Path& target) const {
    SQLite::Statement copy(*database_, "VACUUM INTO ?");
    copy.bind(1, std::filesystem::absolute(target).string());
    copy.exec();
}

} // namespace tiltlab
