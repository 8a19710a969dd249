// Reads a study without ever changing it. Keep a reader only briefly: while one is open, a sweep that ends
// cannot fold its log back into the one file.
#pragma once

#include "core/experiment/plan.h"
#include "core/study/format.h"
#include "core/study/notebook.h"
#include "core/study/run_table.h"
#include "core/study/shard.h"
#include "core/study/track_codec.h"

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <stop_token>
#include <string>
#include <vector>

namespace SQLite {
class Database;
}

namespace tiltlab {

/// Who made a study.
struct Provenance {
    int format = 0;
    std::string program; ///< Tiltlab's version
    std::string world;
    int simulationVersion = 0;
    std::string engine;
    std::string source; ///< the name of the file from which its runs were imported, if they were
    std::optional<Shard> shard;
};

enum class Hashes : std::uint8_t { LeftOut, Included };

/// Every method throws an InputError when the file is no study, is too new, or is damaged.
class StudyReader {
public:
    /// Once `stop` is requested, or its work is cancelled, a long read throws, which lets a writer in.
    explicit StudyReader(Path path, std::stop_token stop = {});
    ~StudyReader();

    const Path& path() const { return path_; }
    const Provenance& provenance() const { return provenance_; }
    const Schema& schema() const { return schema_; }
    /// Its experiment's name, else its file's.
    std::string name() const;

    /// When it was made; for a study that does not say, when its file last changed.
    std::time_t created() const;

    /// Throws, saying why, when the runs were imported. So do the next four.
    void requireSimulated() const;
    std::string experimentText() const;
    Experiment experiment() const;

    /// The stored experiment on the stored stages.
    Plan plan(const Worlds& worlds) const;
    LoadedStage stage(const std::string& name, const Worlds& worlds) const;

    /// The texts of the agents' and the measures' files, by their names in the experiment.
    FileMap agentFiles() const;

    /// The files of each stage, and under an empty name those of the agents.
    std::map<std::string, StageFiles> inputs() const;
    /// Of those and the experiment's text.
    std::uint64_t inputsHash() const;

    std::int64_t runCount() const;
    /// Says so if the results are not as they were written; empty otherwise. It reads them all, and so can
    /// fill an `emptyTable` on the way.
    std::string alteration(RunTable* runs = nullptr) const;
    /// What a user should know of a study that is altered or not whole; empty otherwise.
    std::string caveat(RunTable* runs = nullptr) const;

    /// A table with this study's columns and no runs. Hashes cost more than all other columns together.
    RunTable emptyTable(Hashes hashes = Hashes::LeftOut) const;
    /// Adds the runs that were stored since `table` was last read.
    void readNewRuns(RunTable& table) const;
    RunTable runs(Hashes hashes = Hashes::LeftOut) const;
    /// Puts the runs of one block in place of those in `table`, which may have only some of the study's
    /// columns.
    void readBlock(const Block& block, RunTable& table) const;
    /// The numbers of the stored runs, ascending.
    std::vector<std::int64_t> runNumbers() const;

    /// One run's values by column name. Throws when the run is not stored.
    Settings row(std::int64_t run) const;
    std::vector<Track> tracks(std::int64_t run) const;
    /// The same, as they are stored.
    std::vector<PackedTrack> packedTracks(std::int64_t run) const;
    /// As in the run's result; empty if its agent has none.
    std::string solution(std::int64_t run) const;
    /// The tracks of many runs, which is much faster than asking for each.
    void forEachTrack(const std::vector<std::int64_t>& runs,
                      const std::function<void(std::int64_t run, Track track)>& visit) const;

    /// Reads single runs as they are stored, much faster than `row` and `packedTracks`. It must not outlive
    /// this.
    std::function<RunRecord(std::int64_t run)> recordReader() const;
    /// Every run as it is stored.
    void forEachRecord(const std::function<void(std::int64_t run, const RunRecord&)>& visit) const;

    Notebook notebook() const;
    /// Those of its experiment, and any that were given later.
    Titles titles() const;
    /// The saved figures' descriptions.
    Names figures() const;

    /// Writes all of the study, as it is now, to one new file.
    void copyTo(const Path& target) const;

private:
    std::string about(const char* key) const;
    std::optional<std::string> findAbout(const char* key) const;
    StageFiles filesOf(const std::string& stage) const;
    template <class Read>
    auto guarded(Read read) const;

    Path path_;
    std::stop_token stop_;
    std::unique_ptr<SQLite::Database> database_;
    Provenance provenance_;
    Schema schema_;
};

} // namespace tiltlab
