// A temporary folder, and the reading of what tests find in it.
#pragma once

#include "core/base/files.h"

#include <QTemporaryDir>

namespace tiltlab::test {

class Folder {
public:
    Folder() = default;
    ~Folder() { setReadOnly(false); }
    Folder(const Folder&) = delete;
    Folder& operator=(const Folder&) = delete;

    Path path() const { return folder_.path().toStdString(); }
    std::string operator/(const std::string& name) const { return (path() / name).string(); }
    /// Returns the file's path.
    std::string write(const std::string& name, const std::string& bytes) const;
    /// Sorted.
    std::vector<std::string> files() const;
    /// With its files. It holds for root too.
    void setReadOnly(bool readOnly) const;

private:
    QTemporaryDir folder_;
};

std::string bytesOf(const Path& file);

/// A file of the project, by its path from the root.
Path sourceFile(const std::string& path);

using Record = std::map<std::string, std::string>;
/// CSV in which no cell is quoted.
std::vector<Record> recordsOf(const std::string& text);

} // namespace tiltlab::test
