// The program of the tests that drive the window.
#include "tests/support/driver.h"
#include "tests/support/suite.h"

int main(int count, char** arguments) {
    return tiltlab::test::inApplication([&] { return tiltlab::test::runNamedTest(count, arguments); });
}
