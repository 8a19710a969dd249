#include "core/base/system.h"

#include "core/base/text.h"

#include <fcntl.h>
#include <pwd.h>
#include <sched.h>
#include <sys/file.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/vfs.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <clocale>
#include <csignal>
#include <cstdlib>
#include <system_error>

namespace tiltlab {
namespace {

bool isSet(const char* variable) {
    const char* value = std::getenv(variable);
    return value != nullptr && *value != '\0';
}

bool isStillAt(int descriptor, const std::filesystem::path& path) {
    struct stat opened{};
    struct stat named{};
    return fstat(descriptor, &opened) == 0 && stat(path.c_str(), &named) == 0 &&
           opened.st_ino == named.st_ino;
}

} // namespace

int availableProcessors() {
    cpu_set_t allowed;
    const int count = sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
    // Not every cluster binds a job to its processors. Slurm sets the first only when they were asked for.
    for (const char* variable : {"SLURM_CPUS_PER_TASK", "SLURM_CPUS_ON_NODE"}) {
        if (const int given = isSet(variable) ? std::atoi(std::getenv(variable)) : 0; given > 0) {
            return std::min(count, given);
        }
    }
    return count;
}

std::filesystem::path launchCommand() {
    // The archive for clusters starts the program through a loader of its own, and says so.
    return isSet("TILTLAB_LAUNCHER") ? std::getenv("TILTLAB_LAUNCHER")
                                     : std::filesystem::canonical("/proc/self/exe");
}

bool errorsGoToTerminal() {
    return isatty(STDERR_FILENO) != 0;
}

bool hasDisplay() {
    return isSet("DISPLAY") || isSet("WAYLAND_DISPLAY") || isSet("QT_QPA_PLATFORM");
}

bool isWritable(const std::filesystem::path& path) {
    return access(path.c_str(), W_OK) == 0;
}

bool isOnNetwork(const std::filesystem::path& path) {
    constexpr auto networkTypes = std::to_array<std::uint32_t>({
        0x6969,     // NFS
        0x517B,     // SMB
        0xFE534D42, // SMB2
        0xFF534D42, // CIFS
        0x0BD00BD0, // Lustre
        0x47504653, // GPFS
        0x19830326, // BeeGFS
        0x00C36400, // Ceph
        0x5346414F, // AFS
        0xAAD7AAEA, // PanFS
    });
    struct statfs facts{};
    return statfs(path.c_str(), &facts) == 0 &&
           std::ranges::count(networkTypes, static_cast<std::uint32_t>(facts.f_type)) > 0;
}

void keepChildrensStatuses() {
    std::signal(SIGCHLD, SIG_DFL);
}

std::string lastSystemError() {
    return std::generic_category().message(errno);
}

void flushToDisk(const std::filesystem::path& path) {
    const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC);
    const int error = descriptor >= 0 && fsync(descriptor) == 0 ? 0 : errno;
    close(descriptor);
    if (error != 0) {
        throw std::system_error(error, std::generic_category(), "cannot write '" + path.string() + "'");
    }
}

void lowerThreadPriority() {
    setpriority(PRIO_PROCESS, static_cast<id_t>(gettid()), 10); // Linux keeps a nice value for each thread
}

PlainLocale::PlainLocale() {
    static auto* const plain = newlocale(LC_ALL_MASK, "C", nullptr);
    earlier_ = uselocale(plain);
}

PlainLocale::~PlainLocale() {
    uselocale(static_cast<locale_t>(earlier_));
}

FileLock::FileLock(std::filesystem::path path) : path_(std::move(path)) {
    // The last holder removes the file, so the one that was opened may be gone by the time it is locked.
    while (descriptor_ < 0) {
        const int opened = open(path_.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666);
        if (opened < 0) {
            throw std::system_error(errno, std::generic_category());
        }
        if (flock(opened, LOCK_EX | LOCK_NB) != 0) {
            const int error = errno;
            close(opened);
            if (error != EWOULDBLOCK) {
                throw std::system_error(error, std::generic_category());
            }
            return;
        }
        if (isStillAt(opened, path_)) {
            descriptor_ = opened;
        } else {
            close(opened);
        }
    }
}

FileLock::~FileLock() {
    if (held()) {
        unlink(path_.c_str());
        close(descriptor_);
    }
}

std::string userName() {
    std::array<char, 4096> buffer{};
    passwd account{};
    passwd* found = nullptr;
    getpwuid_r(getuid(), &account, buffer.data(), buffer.size(), &found);
    const std::string details = found != nullptr ? account.pw_gecos : "";
    const std::string fullName = details.substr(0, details.find(','));
    return fullName.empty() && found != nullptr ? account.pw_name : fullName;
}

} // namespace tiltlab
