// Checks that Qt Test lacks.
#pragma once

#include "core/base/error.h"

#include <fmt/format.h>

#include <QTest>
#include <cmath>
#include <functional>

#define CHECK_NEAR(actual, expected, tolerance)                                                              \
    do {                                                                                                     \
        const auto [got, wanted] = std::pair<double, double>(actual, expected);                              \
        QVERIFY2(std::abs(got - wanted) <= (tolerance),                                                      \
                 fmt::format("{} is {}, not {}", #actual, got, wanted).c_str());                             \
    } while (false)

#define CHECK_HOLDS(text, part)                                                                              \
    do {                                                                                                     \
        const std::string absence = tiltlab::test::absenceOf(part, text);                                    \
        QVERIFY2(absence.empty(), absence.c_str());                                                          \
    } while (false)

template <>
inline char* QTest::toString(const std::string& text) {
    return qstrdup(text.c_str());
}

namespace tiltlab::test {

/// Says so if the text does not hold the part; empty if it does.
inline std::string absenceOf(std::string_view part, std::string_view text) {
    return text.find(part) == std::string_view::npos ? fmt::format("'{}' is not in:\n{}", part, text) : "";
}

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
