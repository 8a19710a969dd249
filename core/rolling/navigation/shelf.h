// What navigation has worked out about one stage. Runs on all threads share it, so each thing is made once.
#pragma once

#include "core/base/memo.h"

#include <array>
#include <string>
#include <vector>

namespace tiltlab::rolling {

class Atlas;
class Field;
class LeapBook;
struct Itinerary;

struct NavigationShelf {
    Memo<double, std::vector<Field>> fields{4};     ///< by the ball's radius
    Memo<std::array<double, 3>, Atlas> atlases{12}; ///< by that, the clearance and the tilt
    Memo<std::string, LeapBook> leapBooks{32};      ///< by all that decides a trial
    Memo<std::string, Itinerary> itineraries{256};  ///< by all that decides a plan
};

} // namespace tiltlab::rolling
