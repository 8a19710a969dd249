// Seeded property tests.
#pragma once

#include <rapidcheck.h>

#include <cstdlib>

namespace tiltlab::test {

template <class Property>
bool holds(Property property) {
    setenv("RC_PARAMS", "seed=1 max_success=100", 0); // read at the first check
    return rc::check(property);
}

} // namespace tiltlab::test
