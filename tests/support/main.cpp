// The program of the tests that open no window.
#include "tests/support/suite.h"

#include <QCoreApplication>

int main(int count, char** arguments) {
    const QCoreApplication application(count, arguments);
    return tiltlab::test::runNamedTest(count, arguments);
}
