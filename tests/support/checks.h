// Checks that Qt Test lacks.
#pragma once

#include "core/base/error.h"

#include <fmt/format.h>

#include <QTest>
#include <cmath>
#include <functional>

#define CHECK_NEAR(actual, expected, tolerance)                                                              \
    do {                                                                                                     \
        const double got = (actual);                                                                         \
        QVERIFY2(std::abs(got - (expected)) <= (tolerance),                                                  \
                 fmt::format("{} is {}, not {}", #actual, got, (expected)).c_str());                         \
    } while (false)

#define CHECK_HOLDS(text, part)                                                                              \
    do {                                                                                                     \
        const std::string whole = (text);                                                                    \
        QVERIFY2(whole.find(part) != std::string::npos,                                                      \
                 fmt::format("'{}' is not in:\n{}", (part), whole).c_str());                                 \
    } while (false)

namespace tiltlab::test {

/// The message of the InputError that `action` throws; empty if it throws none.
inline std::string refusalOf(const std::function<void()>& action) {
    try {
        action();
    } catch (const InputError& error) {
        return error.what();
    }
    return "";
}

} // namespace tiltlab::test
