// Runs tiltlab, or another program, as a user would.
#pragma once

#include "core/base/files.h"
#include "core/base/text.h"

namespace tiltlab::test {

struct Ran {
    int status = -1;
    std::string out;
    std::string err;
};

/// Variables to set. There is no display unless they name one.
using Environment = std::map<std::string, std::string>;

std::string programPath();

Ran execute(const std::string& program, const Names& arguments, const Environment& environment = {},
            const Path& folder = {});

inline Ran tiltlab(const Names& arguments, const Environment& environment = {}) {
    return execute(programPath(), arguments, environment);
}

/// What it prints. Throws, with its message, unless it succeeds.
std::string outputOf(const Names& arguments, const Environment& environment = {});

} // namespace tiltlab::test
