// Several Qt Test classes in one program, which runs the one that its first argument names.
#pragma once

#include <QObject>
#include <functional>
#include <memory>
#include <string_view>

/// After a test's class. CTest knows it by its file's path under tests/, without "_test.cpp".
#define TILTLAB_TEST(Class)                                                                                  \
    const bool enlisted = tiltlab::test::enlist(__FILE__, [] { return std::make_unique<Class>(); });

namespace tiltlab::test {

bool enlist(std::string_view file, std::function<std::unique_ptr<QObject>()> make);

/// Runs the test that the first argument names, with the others as Qt Test's own. Returns the exit status.
int runNamedTest(int count, char** arguments);

} // namespace tiltlab::test
