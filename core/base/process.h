// Other programs. They are started by posix_spawn, without a shell and without a fork, so that any program
// that links Tiltlab may do so from any thread.
#pragma once

#include "core/base/files.h"
#include "core/base/text.h"

#include <optional>

namespace tiltlab {

/// The `tiltlab` program, which reads meshes and runs a cluster's jobs. Until it is set, the one on the PATH.
Path tiltlabProgram();
void setTiltlabProgram(const Path& program);

/// One end of a stream socket between two programs. Waiting for the other end is a cancellation point.
class Channel {
public:
    /// Takes over the descriptor.
    explicit Channel(int descriptor) : descriptor_(descriptor) {}
    ~Channel();
    Channel(const Channel&) = delete;
    Channel& operator=(const Channel&) = delete;

    /// Sends a message of several parts. It is lost if the other end has gone.
    void send(const std::vector<std::string_view>& parts) const;
    /// The next message; nothing once the other end has gone.
    std::optional<Names> receive() const;
    /// Ends the other's input, and returns all that it writes until it ends.
    std::string receiveAll() const;

private:
    /// Fewer bytes only once the other end has gone.
    std::string read(std::size_t bytes) const;
    void write(std::string_view bytes) const;

    int descriptor_;
};

/// How a program ended.
struct ExitStatus {
    int code = 0;   ///< what it returned, unless a signal ended it
    int signal = 0; ///< that ended it, or 0
};

/// A running program whose standard input and output are a channel. Its errors go where this program's do.
class ChildProcess {
public:
    /// Looks on the PATH for a name without a slash. Throws std::system_error if it cannot be started.
    /// It does not get the environment's variables whose names begin with any of `withheld`.
    explicit ChildProcess(const Names& command, const Names& withheld = {});
    /// Kills the program unless it has been waited for.
    ~ChildProcess();
    ChildProcess(const ChildProcess&) = delete;
    ChildProcess& operator=(const ChildProcess&) = delete;

    const Channel& channel() const { return *channel_; }
    /// Waits for the program's end. The system keeps no status for a parent that ignores SIGCHLD.
    std::optional<ExitStatus> wait();

private:
    int id_ = 0;
    std::optional<Channel> channel_;
};

} // namespace tiltlab
