// All that is particular to the operating system.
#pragma once

#include <filesystem>
#include <string>

/// Before a function: compiles it for AVX2 too, and lets the loader choose. It must give the same results.
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__) && !defined(__SANITIZE_THREAD__)
#define WITH_WIDEST_VECTORS __attribute__((target_clones("avx2", "default")))
#else
#define WITH_WIDEST_VECTORS
#endif

namespace tiltlab {

/// The processors that this process may use, which on a cluster are fewer than the machine has.
int availableProcessors();
/// The command that starts the running program.
std::filesystem::path launchCommand();
bool errorsGoToTerminal();
bool hasDisplay();
bool isWritable(const std::filesystem::path& path);

/// Whether other hosts may have the file open too, as on NFS or Lustre.
bool isOnNetwork(const std::filesystem::path& path);

/// A parent that ignores SIGCHLD passes that on, and the statuses of all children are then lost. For `main`
/// to call.
void keepChildrensStatuses();

/// The words for errno.
std::string lastSystemError();

/// Returns once the file's bytes would survive a power cut.
void flushToDisk(const std::filesystem::path& path);

/// Lets other threads go first, so that workers never make the window wait.
void lowerThreadPriority();

/// While it lives, this thread's C library reads, writes and sorts text as in the "C" locale.
class PlainLocale {
public:
    PlainLocale();
    ~PlainLocale();
    PlainLocale(const PlainLocale&) = delete;
    PlainLocale& operator=(const PlainLocale&) = delete;

private:
    void* earlier_;
};

/// An exclusive lock on a file of its own. The system releases it however the process ends.
class FileLock {
public:
    /// Does not wait. Throws std::system_error when the file cannot be made.
    explicit FileLock(std::filesystem::path path);
    ~FileLock();
    FileLock(const FileLock&) = delete;
    FileLock& operator=(const FileLock&) = delete;

    /// False when another lock was there first.
    bool held() const { return descriptor_ >= 0; }

private:
    std::filesystem::path path_;
    int descriptor_ = -1;
};

/// The full name of the user's account, else its login name.
std::string userName();

} // namespace tiltlab
