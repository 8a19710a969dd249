#include "tests/support/suite.h"

#include <QTest>
#include <iostream>
#include <map>

namespace tiltlab::test {
namespace {

auto& enlistedTests() {
    static std::map<std::string, std::function<std::unique_ptr<QObject>()>> tests;
    return tests;
}

} // namespace

bool enlist(std::string_view file, std::function<std::unique_ptr<QObject>()> make) {
    constexpr std::string_view folder = "tests/";
    const std::size_t first = file.rfind(folder) + folder.size();
    return enlistedTests()
        .emplace(file.substr(first, file.rfind("_test.cpp") - first), std::move(make))
        .second;
}

int runNamedTest(int count, char** arguments) {
    const auto test = enlistedTests().find(count > 1 ? arguments[1] : "");
    if (test == enlistedTests().end()) {
        std::cerr << "Name one of these tests, and then perhaps some of its functions:\n";
        for (const auto& [name, make] : enlistedTests()) {
            std::cerr << "  " << name << '\n';
        }
        return 2;
    }
    // For RapidCheck, and now: Qt Test reads the environment on a thread of its own.
    setenv("RC_PARAMS", "seed=1 max_success=100", 0);
    return QTest::qExec(test->second().get(), count - 1, arguments + 1);
}

} // namespace tiltlab::test
