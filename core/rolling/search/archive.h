// The states that the solver goes on from, as in Go-Explore: the earliest arrival in each cell, for each
// setup of the switches and each class of velocity and of the platforms' phase.
#pragma once

#include "core/base/random.h"
#include "core/rolling/navigation/nav_data.h"
#include "core/rolling/search/search_tree.h"

#include <queue>
#include <unordered_map>

namespace tiltlab::rolling {

class Archive {
public:
    /// Both must outlive this.
    Archive(SearchTree& tree, const NavData& navData);

    /// Offers the tree's present state. Returns whether no state had been in its cell with its switches and
    /// coins.
    bool file();
    /// A state that comes before `lastFrame`, from a place that has seldom been seen. It begins an outing.
    SearchTree::State choose(RandomStream& random, int lastFrame);

    bool isUnvisited(const Vec3& position) const { return !cellNumbers_.contains(keyOf(position)); }
    /// Where a ball has been in each cell.
    std::vector<Point> reached() const;
    /// Of the states with the most coins, the one nearest to a goal that comes before `lastFrame`.
    SearchTree::State closest(int lastFrame) const;

private:
    /// Entries are chosen through groups, of which each belongs to several. The rankings take turns.
    enum Ranking : std::uint8_t { ByCell, BySetup, ByGoal, ByDepth, BySpeed, Rankings };

    struct Entry {
        SearchTree::State state;
        int frame = 0;
        int coins = 0;
        int chosen = 0;
        float secondsLeft = 0; ///< on the timer of a switch
        float distance = 0;    ///< to the nearest goal
    };

    struct Group {
        std::vector<int> entries;
        double visits = 0;
        double handicap = 1; ///< the factor on its visits
        int coins = 0;       ///< these two are the best of any entry
        float secondsLeft = 0;
        int lastOuting = -1; ///< that came by

        double rank() const { return (visits + 1) * handicap; }
    };

    struct Cell {
        Point position;
        std::array<int, 2> movers{-1, -1}; ///< the bodies whose phase matters here
        std::array<int, 3> groups{};
    };

    using Queue =
        std::priority_queue<std::pair<double, int>, std::vector<std::pair<double, int>>, std::greater<>>;

    std::uint64_t keyOf(const Vec3& position) const;
    const Cell& cellAt(std::uint64_t key, const Vec3& position, double distance);
    int addGroup(Ranking ranking, double handicap);
    int groupOf(Ranking ranking, std::uint64_t key, double handicap);
    std::uint64_t setup() const;
    float secondsLeft() const;
    std::uint64_t classOf(const Cell& cell) const;

    SearchTree& tree_;
    const NavData& navData_;
    double cellSize_;
    int outing_ = 0;
    std::vector<std::pair<std::size_t, std::vector<std::size_t>>>
        switched_; ///< bodies, each with the switches that work it
    std::vector<Entry> entries_;
    std::vector<Group> groups_;
    std::vector<Cell> cells_;
    std::unordered_map<std::uint64_t, int> cellNumbers_;
    std::unordered_map<std::uint64_t, int> groupNumbers_;
    std::unordered_map<std::uint64_t, int> entryNumbers_;
    std::array<Queue, Rankings> queues_;
};

} // namespace tiltlab::rolling
