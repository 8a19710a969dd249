#include "tests/support/folder.h"

#include <linux/capability.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <QStringList>
#include <array>

namespace tiltlab::test {
namespace {

/// Root may write to a read-only file. A test gives that right up, for itself and the programs that it
/// starts, before it has any threads.
[[maybe_unused]] const bool obeysPermissions = [] {
    __user_cap_header_struct header{_LINUX_CAPABILITY_VERSION_3, 0};
    std::array<__user_cap_data_struct, 2> rights{};
    syscall(SYS_capget, &header, rights.data());
    rights[0].effective &= ~CAP_TO_MASK(CAP_DAC_OVERRIDE);
    rights[0].permitted &= ~CAP_TO_MASK(CAP_DAC_OVERRIDE);
    return syscall(SYS_capset, &header, rights.data()) == 0 && prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0;
}();

} // namespace

std::string Folder::write(const std::string& name, const std::string& bytes) const {
    std::filesystem::create_directories((path() / name).parent_path());
    writeFile(path() / name, bytes);
    return *this / name;
}

std::vector<std::string> Folder::files() const {
    std::vector<std::string> names;
    for (const auto& entry : std::filesystem::directory_iterator(path())) {
        names.push_back(entry.path().filename().string());
    }
    std::ranges::sort(names);
    return names;
}

void Folder::setReadOnly(bool readOnly) const {
    using namespace std::filesystem;
    const perm_options change = readOnly ? perm_options::remove : perm_options::add;
    permissions(path(), perms::owner_write, change);
    for (const std::string& name : files()) {
        permissions(path() / name, perms::owner_write, change);
    }
}

std::string bytesOf(const Path& file) {
    return FileSource("").read(file.string());
}

Path sourceFile(const std::string& path) {
    return Path(TILTLAB_SOURCE) / path;
}

std::vector<Record> recordsOf(const std::string& text) {
    const QStringList lines = QString::fromStdString(text).remove('\r').split('\n', Qt::SkipEmptyParts);
    const QStringList names = lines.value(0).split(',');
    std::vector<Record> records;
    for (const QString& line : lines.mid(1)) {
        Record& record = records.emplace_back();
        for (int i = 0; const QString& cell : line.split(',')) {
            record[names.at(i++).toStdString()] = cell.toStdString();
        }
    }
    return records;
}

} // namespace tiltlab::test
