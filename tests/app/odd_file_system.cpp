// A library that a test preloads into tiltlab, for which every folder is then on NFS. With NO_LOCKS in the
// environment, it has no locks either.
#include <linux/magic.h>
#include <sys/file.h>
#include <sys/vfs.h>

#include <cerrno>
#include <cstdlib>

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): the C library's names are reserved ones
extern "C" [[gnu::visibility("default")]] int statfs(const char* /*path*/, struct statfs* facts) noexcept {
    facts->f_type = NFS_SUPER_MAGIC;
    return 0;
}

extern "C" [[gnu::visibility("default")]] int flock(int /*file*/, int /*operation*/) noexcept {
    errno = ENOLCK;
    return std::getenv("NO_LOCKS") != nullptr ? -1 : 0;
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
