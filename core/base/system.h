// All that is particular to the operating system.
#pragma once

#include <filesystem>
#include <string>

namespace tiltlab {

/// The processors that this process may use, which on a cluster are fewer than the machine has.
int availableProcessors();
int processId();
bool errorsGoToTerminal();
bool hasDisplay();
bool isWritable(const std::filesystem::path& path);

/// The words for errno.
std::string lastSystemError();

/// Returns once the file's bytes would survive a power cut.
void flushToDisk(const std::filesystem::path& path);

/// From here on, Ctrl-C and a polite kill only make `interrupted` true. A second one ends the program.
void catchInterrupts();
bool interrupted();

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

} // namespace tiltlab
