// Seeded property tests.
#pragma once

#include <rapidcheck.h>

#include <cstdlib>

namespace tiltlab::test {

template <class Property>
bool holds(Property property) {
    return rc::check(property);
}

} // namespace tiltlab::test
