// Like system.cpp, this is particular to Linux.
#include "core/base/isolation.h"

#include "core/base/error.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <memory>
#include <system_error>

namespace tiltlab {
namespace {

constexpr rlim_t mostBytes = 3'000'000'000;
constexpr rlim_t mostSeconds = 60;
constexpr int refused = 2;

void limit(int resource, rlim_t most) {
    rlimit limits{};
    getrlimit(resource, &limits);
    limits.rlim_cur = std::min(limits.rlim_cur, most);
    setrlimit(resource, &limits);
}

/// No exception may leave it, or the child would go on as a second copy of the program.
[[noreturn]] void answer(const std::function<Names()>& read, std::FILE* out, rlim_t bytesInUse) noexcept {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    limit(RLIMIT_AS, bytesInUse + mostBytes);
    limit(RLIMIT_CPU, mostSeconds);
    limit(RLIMIT_CORE, 0);
    alarm(5 * mostSeconds); // in case it waits for a lock that another thread held at the fork
    for (const int signal : {SIGSEGV, SIGABRT, SIGBUS, SIGFPE, SIGALRM}) {
        std::signal(signal, SIG_DFL);
    }
    dup2(open("/dev/null", O_WRONLY), STDERR_FILENO);

    Names parts;
    int status = refused;
    try {
        parts = read();
        status = 0;
    } catch (const std::exception& error) {
        parts = {error.what()};
    }
    for (const std::string& part : parts) {
        const std::size_t size = part.size();
        std::fwrite(&size, sizeof size, 1, out);
        std::fwrite(part.data(), 1, size, out);
    }
    _exit(std::fflush(out) == 0 && std::ferror(out) == 0 ? status : 1);
}

} // namespace

Names runIsolated(const std::function<Names()>& read) {
#ifdef __SANITIZE_ADDRESS__
    // Unlike glibc's, GCC's sanitizing allocator stays locked in the child if another thread was in it.
    // So tests of the window, whose threads never rest, do without the child.
    if (std::getenv("TILTLAB_NO_FORK") != nullptr) {
        try {
            return read();
        } catch (const std::exception& error) {
            throw InputError(error.what());
        }
    }
#endif
    rlim_t pagesInUse = 0;
    std::ifstream("/proc/self/statm") >> pagesInUse;
    const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(
        fdopen(memfd_create("answer", MFD_CLOEXEC), "w+"), std::fclose);
    const pid_t child = file ? fork() : -1;
    if (child < 0) {
        throw std::system_error(errno, std::generic_category(), "cannot start a process");
    }
    if (child == 0) {
        answer(read, file.get(), pagesInUse * getpagesize());
    }
    int status = 0;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
    }

    Names parts;
    std::fseek(file.get(), 0, SEEK_SET);
    for (std::size_t size = 0; std::fread(&size, sizeof size, 1, file.get()) == 1;) {
        std::string& part = parts.emplace_back(size, '\0');
        part.resize(std::fread(part.data(), 1, size, file.get()));
    }
    if (WIFEXITED(status) && WEXITSTATUS(status) == 0) {
        return parts;
    }
    if (WIFEXITED(status) && WEXITSTATUS(status) == refused) {
        const bool memory = parts.at(0).find("bad_alloc") != std::string::npos;
        throw InputError(memory ? "reading it takes more memory than there is, or than the limit of " +
                                      sizeText(mostBytes)
                                : parts.at(0));
    }
    const bool slow = WTERMSIG(status) == SIGXCPU || WTERMSIG(status) == SIGALRM;
    throw InputError(slow ? "reading it takes longer than the limit of a minute"
                          : "it is damaged, nested too deeply, or refers to itself");
}

} // namespace tiltlab
