// Reading input files, from the disk or from a study, and writing output files whole.
#pragma once

#include "core/base/error.h"

#include <cstdint>
#include <filesystem>
#include <functional>
#include <iosfwd>
#include <map>
#include <memory>
#include <string>
#include <typeinfo>

namespace tiltlab {

using Path = std::filesystem::path;

/// In lower case, with its dot. That of a packed file has both parts, as in ".egg.pz".
std::string suffixOf(const Path& file);
/// The file's name without that.
std::string stemOf(const Path& file);

/// Files' bytes by their paths, as the file that refers to them spells those.
using FileMap = std::map<std::string, std::string>;

/// Images' bytes, by paths as in a FileMap. They change how a stage looks, and never a run.
using Textures = std::map<std::string, std::shared_ptr<const std::string>>;

/// A study holds each input in one SQLite value, and those end at 10^9 bytes.
inline constexpr std::uintmax_t maxInputBytes = 500'000'000;
inline constexpr std::uintmax_t maxTextureBytes = 30'000'000;

/// The one way in which loaders read. It remembers what they read, which is what a study must embed.
class FileSource {
public:
    /// Files on the disk, by paths from `folder`.
    explicit FileSource(Path folder);
    /// Files in memory, which must outlive this. Messages show them as lying in `folder`.
    FileSource(const FileMap& files, Path folder, Textures textures = {});

    /// A source of these files alone, which must outlive it. It shares what this one has `parsed`, and says
    /// `whyAbsent` of any other file.
    FileSource restrictedTo(const FileMap& files, std::string whyAbsent) const;
    /// Reading this path gives these bytes, as for a text that has not been saved.
    void substitute(const std::string& path, std::string bytes);

    bool exists(const std::string& path) const;
    /// A file that cannot be read is reported at `askedFrom`.
    const std::string& read(const std::string& path, const SourceLocation& askedFrom = {});
    /// The file's name for messages.
    std::string describe(const std::string& path) const;

    /// Null unless it is a PNG or JPEG file that is there, and within the limit.
    std::shared_ptr<const std::string> readTexture(const std::string& path);

    bool isOnDisk() const { return stored_ == nullptr; }
    const FileMap& filesRead() const { return read_; }
    const Textures& texturesRead() const { return textures_; }

    /// What `parse` makes of a file. It is made once for this source and all its copies, on any thread.
    template <class Parsed>
    const Parsed& parsed(const std::string& path, const std::function<Parsed()>& parse) const {
        return *static_cast<const Parsed*>(
            keep(path + typeid(Parsed).name(), [&] { return std::make_shared<const Parsed>(parse()); }));
    }

private:
    struct Kept;

    const void* keep(const std::string& key, const std::function<std::shared_ptr<const void>()>& make) const;

    Path folder_;
    const FileMap* stored_ = nullptr;
    std::string whyAbsent_ = "there is no such file";
    FileMap read_;
    Textures textures_;
    std::shared_ptr<const Kept> kept_;
};

/// A file under a temporary name beside its target. It vanishes unless it is committed.
class PendingFile {
public:
    /// Throws when nothing can be written there.
    explicit PendingFile(const Path& target);
    ~PendingFile();
    PendingFile(const PendingFile&) = delete;
    PendingFile& operator=(const PendingFile&) = delete;

    const Path& path() const { return temporary_; }
    /// Replaces the target in one step.
    void commit();

private:
    Path target_;
    Path temporary_;
};

/// Writes a file whole or not at all. A device or a pipe, such as /dev/stdout, is written in place.
void writeFile(const Path& path, const std::function<void(std::ostream&)>& write);
void writeFile(const Path& path, std::string_view bytes);

} // namespace tiltlab
