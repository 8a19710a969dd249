#include "core/base/pareto.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <iterator>
#include <numeric>

namespace tiltlab {
namespace {

using Indexes = std::vector<std::size_t>;

/// By the first objective, then by the next, so that a point comes after all that beat it.
Indexes inOrder(std::span<const Costs> points) {
    Indexes order(points.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](std::size_t i) -> const Costs& { return points[i]; });
    return order;
}

/// Takes the front out of `left`, which is in order.
Indexes peel(std::span<const Costs> points, Indexes& left) {
    Indexes front;
    Indexes behind;
    for (const std::size_t i : left) {
        const auto beats = [&](std::size_t other) {
            return points[other] != points[i] &&
                   std::ranges::equal(points[other], points[i], std::less_equal());
        };
        // With two objectives, the front's last point is its best on the second.
        const bool lastDecides = points[i].size() <= 2 && !front.empty();
        const bool isBeaten =
            std::any_of(front.rbegin(), lastDecides ? front.rbegin() + 1 : front.rend(), beats);
        (isBeaten ? behind : front).push_back(i);
    }
    left = std::move(behind);
    return front;
}

/// Distances are in shares of the front's own extent, so that units do not matter.
Indexes furthestApart(std::span<const Costs> points, const Indexes& front, std::size_t count) {
    Costs extents;
    Indexes ends;
    for (std::size_t objective = 0; objective < points.front().size(); ++objective) {
        const auto [best, worst] =
            std::ranges::minmax_element(front, {}, [&](std::size_t i) { return points[i][objective]; });
        extents.push_back(points[*worst][objective] - points[*best][objective]);
        if (std::ranges::count(ends, best - front.begin()) == 0) {
            ends.push_back(best - front.begin());
        }
    }
    Indexes chosen;
    std::vector<double> gaps(front.size(), INFINITY); // squared, to the nearest that is chosen
    while (chosen.size() < std::min(count, front.size())) {
        const std::size_t next =
            chosen.size() < ends.size() ? ends[chosen.size()] : std::ranges::max_element(gaps) - gaps.begin();
        chosen.push_back(front[next]);
        for (std::size_t place = 0; place < front.size(); ++place) {
            double gap = 0;
            for (std::size_t objective = 0; objective < extents.size(); ++objective) {
                const double apart = points[front[place]][objective] - points[front[next]][objective];
                gap += apart == 0 ? 0 : std::pow(apart / extents[objective], 2);
            }
            gaps[place] = std::min(gaps[place], gap);
        }
        gaps[next] = -1;
    }
    return chosen;
}

} // namespace

std::vector<bool> paretoFront(std::span<const Costs> points) {
    Indexes all = inOrder(points);
    std::vector<bool> isOnFront(points.size());
    for (const std::size_t i : peel(points, all)) {
        isOnFront[i] = true;
    }
    return isOnFront;
}

std::vector<std::size_t> spreadOverFront(std::span<const Costs> points, std::size_t count) {
    Indexes chosen;
    for (Indexes left = inOrder(points); !left.empty() && chosen.size() < count;) {
        std::ranges::copy(furthestApart(points, peel(points, left), count - chosen.size()),
                          std::back_inserter(chosen));
    }
    std::ranges::sort(chosen, {}, [&](std::size_t i) { return std::pair(points[i], i); });
    return chosen;
}

} // namespace tiltlab
