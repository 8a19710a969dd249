#include "core/base/files.h"

#include "core/base/lru_cache.h"
#include "core/base/system.h"
#include "core/base/text.h"

#include <fmt/core.h>

#include <chrono>
#include <fstream>
#include <random>

namespace tiltlab {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view pendingPrefix = ".tiltlab-";
constexpr std::string_view pendingSuffix = ".part";

std::string keyOf(const std::string& path) {
    return Path(path).lexically_normal().generic_string();
}

std::string readFromDisk(const Path& path, const SourceLocation& askedFrom) {
    const auto refusal = [&](const std::string& reason) {
        return InputError(askedFrom, fmt::format("cannot read '{}': {}", path.string(), reason));
    };
    std::error_code error;
    const std::uintmax_t size = fs::file_size(path, error); // fails for folders, devices and pipes too
    if (error) {
        throw refusal(error.message());
    }
    if (size > maxInputBytes) {
        throw refusal("it is larger than the limit of " + sizeText(maxInputBytes));
    }
    std::string bytes(size, '\0');
    if (!std::ifstream(path, std::ios::binary).read(bytes.data(), static_cast<std::streamsize>(size))) {
        throw refusal(lastSystemError());
    }
    return bytes;
}

std::string cannotWrite(const Path& path, const std::string& reason) {
    return fmt::format("cannot write '{}': {}", path.string(), reason);
}

/// Removes the pending files that kills have left. Their age tells, since their writer may be on another
/// host.
void removeAbandoned(const Path& folder) {
    const fs::file_time_type longAgo = fs::file_time_type::clock::now() - std::chrono::days(1);
    std::error_code error;
    for (fs::directory_iterator entry(folder, error); !error && entry != fs::directory_iterator();
         entry.increment(error)) {
        const std::string name = entry->path().filename().string();
        std::error_code unreadable;
        if (name.starts_with(pendingPrefix) && name.ends_with(pendingSuffix) &&
            entry->last_write_time(unreadable) < longAgo && !unreadable) {
            fs::remove(entry->path(), unreadable);
        }
    }
}

} // namespace

std::string suffixOf(const Path& file) {
    const std::string last = lowerCase(file.extension().string());
    return last == ".pz" ? lowerCase(file.stem().extension().string()) + last : last;
}

std::string stemOf(const Path& file) {
    const std::string name = file.filename().string();
    return name.substr(0, name.size() - suffixOf(file).size());
}

struct FileSource::Kept {
    LruCache<std::string, std::shared_ptr<const void>> byKey{unlimitedEntries};
};

FileSource::FileSource(Path folder) : folder_(std::move(folder)), kept_(std::make_shared<Kept>()) {}

FileSource::FileSource(const FileMap& files, Path folder, Textures textures) : FileSource(std::move(folder)) {
    textures_ = std::move(textures);
    stored_ = &files;
}

FileSource FileSource::restrictedTo(const FileMap& files, std::string whyAbsent) const {
    FileSource restricted(files, folder_, textures_);
    restricted.whyAbsent_ = std::move(whyAbsent);
    restricted.kept_ = kept_;
    return restricted;
}

void FileSource::substitute(const std::string& path, std::string bytes) {
    read_[keyOf(path)] = std::move(bytes);
}

const void* FileSource::keep(const std::string& key,
                             const std::function<std::shared_ptr<const void>()>& make) const {
    return kept_->byKey.get(key, make)->get();
}

bool FileSource::exists(const std::string& path) const {
    std::error_code error;
    return read_.contains(keyOf(path)) ||
           (stored_ != nullptr ? stored_->contains(keyOf(path)) : fs::is_regular_file(folder_ / path, error));
}

const std::string& FileSource::read(const std::string& path, const SourceLocation& askedFrom) {
    const std::string key = keyOf(path);
    if (const auto known = read_.find(key); known != read_.end()) {
        return known->second;
    }
    if (stored_ == nullptr) {
        return read_.emplace(key, readFromDisk(folder_ / path, askedFrom)).first->second;
    }
    if (!exists(path)) {
        throw InputError(askedFrom, fmt::format("cannot read '{}': {}", describe(path), whyAbsent_));
    }
    return read_.emplace(key, stored_->at(key)).first->second;
}

std::shared_ptr<const std::string> FileSource::readTexture(const std::string& path) {
    const std::string key = keyOf(path);
    std::error_code absent; // the size is then the largest number
    if (read_.contains(key)) {
        textures_.try_emplace(key, std::make_shared<std::string>(read_.at(key)));
    } else if (isOnDisk() && !textures_.contains(key) &&
               fs::file_size(folder_ / path, absent) <= maxTextureBytes) {
        if (std::string bytes = std::ifstream(folder_ / path) ? readFromDisk(folder_ / path, {}) : "";
            bytes.starts_with("\x89PNG") || bytes.starts_with("\xFF\xD8\xFF")) {
            textures_[key] = std::make_shared<std::string>(std::move(bytes));
        }
    }
    return textures_.contains(key) ? textures_.at(key) : nullptr;
}

std::string FileSource::describe(const std::string& path) const {
    return (folder_ / path).lexically_normal().string();
}

PendingFile::PendingFile(const Path& target) {
    std::error_code error;
    target_ = fs::weakly_canonical(fs::absolute(target, error), error); // writes through a symbolic link
    if (error || fs::is_directory(target_, error)) {
        throw InputError(cannotWrite(target, error ? error.message() : "it is a folder"));
    }
    removeAbandoned(target_.parent_path());
    std::random_device random; // processes on several hosts may share the folder
    temporary_ = target_.parent_path() /
                 fmt::format("{}{:08x}{:08x}{}", pendingPrefix, random(), random(), pendingSuffix);
    if (!std::ofstream(temporary_)) {
        throw InputError(cannotWrite(target, lastSystemError()));
    }
}

PendingFile::~PendingFile() {
    std::error_code ignored;
    fs::remove(temporary_, ignored);
}

void PendingFile::commit() {
    flushToDisk(temporary_);
    std::error_code error;
    fs::rename(temporary_, target_, error);
    if (error) {
        throw std::runtime_error(cannotWrite(target_, error.message()));
    }
}

void writeFile(const Path& path, const std::function<void(std::ostream&)>& write) {
    const auto writeTo = [&](const Path& destination) {
        std::ofstream out(destination, std::ios::binary);
        write(out);
        out.close();
        if (!out) {
            throw std::runtime_error(cannotWrite(path, lastSystemError()));
        }
    };
    if (std::error_code error; fs::is_other(path, error)) {
        writeTo(path);
        return;
    }
    PendingFile file(path);
    writeTo(file.path());
    file.commit();
}

void writeFile(const Path& path, std::string_view bytes) {
    writeFile(path, [&](std::ostream& out) { out << bytes; });
}

} // namespace tiltlab
