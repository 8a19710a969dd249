#include "core/base/process.h"

#include "core/base/cancellation.h"

#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstring>
#include <system_error>
#include <utility>

namespace tiltlab {
namespace {

struct ProgramSetting {
    std::mutex mutex;
    Path path = "tiltlab";
};

ProgramSetting& programSetting() {
    static ProgramSetting setting;
    return setting;
}

void awaitEvent(int descriptor, short event) {
    constexpr int millisecondsBetweenChecks = 10;
    for (pollfd wanted{descriptor, event}; poll(&wanted, 1, millisecondsBetweenChecks) <= 0;) {
        cancellationPoint();
    }
}

} // namespace

Path tiltlabProgram() {
    const std::scoped_lock turn(programSetting().mutex);
    return programSetting().path;
}

void setTiltlabProgram(const Path& program) {
    const std::scoped_lock turn(programSetting().mutex);
    programSetting().path = program;
}

Channel::~Channel() {
    close(descriptor_);
}

void Channel::write(std::string_view bytes) const {
    while (!bytes.empty()) {
        awaitEvent(descriptor_, POLLOUT);
        const ssize_t sent = ::send(descriptor_, bytes.data(), bytes.size(), MSG_NOSIGNAL | MSG_DONTWAIT);
        if (sent < 0 && errno != EAGAIN) {
            return;
        }
        bytes.remove_prefix(std::max<ssize_t>(sent, 0));
    }
}

std::string Channel::read(std::size_t bytes) const {
    std::string text;
    std::array<char, 1U << 16U> piece; // NOLINT(cppcoreguidelines-pro-type-member-init)
    for (ssize_t got = 1; got > 0 && text.size() < bytes;
         text.append(piece.data(), std::max<ssize_t>(got, 0))) {
        awaitEvent(descriptor_, POLLIN);
        got = recv(descriptor_, piece.data(), std::min(piece.size(), bytes - text.size()), 0);
    }
    return text;
}

// A message is the number of its parts, and then each part after its size.

void Channel::send(const std::vector<std::string_view>& parts) const {
    const auto writeSize = [this](std::size_t size) {
        write({reinterpret_cast<const char*>(&size), sizeof size});
    };
    writeSize(parts.size());
    for (const std::string_view part : parts) {
        writeSize(part.size());
        write(part);
    }
}

std::optional<Names> Channel::receive() const {
    const auto readSize = [this](std::size_t& size) {
        const std::string bytes = read(sizeof size);
        std::memcpy(&size, bytes.data(), bytes.size());
        return bytes.size() == sizeof size;
    };
    std::size_t count = 0;
    if (!readSize(count)) {
        return std::nullopt;
    }
    Names parts;
    for (std::size_t size = 0; parts.size() < count;) {
        if (!readSize(size) || parts.emplace_back(read(size)).size() != size) {
            return std::nullopt;
        }
    }
    return parts;
}

std::string Channel::receiveAll() const {
    shutdown(descriptor_, SHUT_WR);
    return read(std::string::npos);
}

ChildProcess::ChildProcess(const Names& command, const Names& withheld) {
    const std::string failure = "cannot start " + command.at(0);
    std::array<int, 2> ends{};
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
        throw std::system_error(errno, std::generic_category(), failure);
    }
    channel_.emplace(ends[0]);
    const Channel childsEnd(ends[1]);

    std::vector<char*> arguments(command.size() + 1);
    std::ranges::transform(command, arguments.begin(),
                           [](const std::string& word) { return const_cast<char*>(word.c_str()); });
    std::vector<char*> variables;
    for (char** variable = environ; *variable != nullptr; ++variable) {
        if (std::ranges::none_of(withheld, [&](const std::string& prefix) {
                return std::string_view(*variable).starts_with(prefix);
            })) {
            variables.push_back(*variable);
        }
    }
    variables.push_back(nullptr);
    posix_spawn_file_actions_t redirections;
    posix_spawn_file_actions_init(&redirections);
    posix_spawn_file_actions_adddup2(&redirections, ends[1], STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&redirections, ends[1], STDOUT_FILENO);
    const int error =
        posix_spawnp(&id_, arguments[0], &redirections, nullptr, arguments.data(), variables.data());
    posix_spawn_file_actions_destroy(&redirections);
    if (error != 0) {
        throw std::system_error(error, std::generic_category(), failure);
    }
}

ChildProcess::~ChildProcess() {
    if (id_ != 0 && waitpid(id_, nullptr, WNOHANG) == 0) {
        kill(id_, SIGKILL);
        wait();
    }
}

std::optional<ExitStatus> ChildProcess::wait() {
    int status = 0;
    for (const int id = std::exchange(id_, 0); waitpid(id, &status, 0) < 0;) {
        if (errno != EINTR) {
            return std::nullopt;
        }
    }
    return WIFEXITED(status) ? ExitStatus{.code = WEXITSTATUS(status)}
                             : ExitStatus{.signal = WTERMSIG(status)};
}

} // namespace tiltlab
