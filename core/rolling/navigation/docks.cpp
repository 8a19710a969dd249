#include "core/rolling/navigation/docks.h"

#include <cmath>
#include <map>

namespace tiltlab::rolling {
namespace {

class DockFinder {
public:
    explicit DockFinder(const std::deque<Deck>& decks)
        : decks_(decks), radius_(decks.front().terrain.field().radius()) {}

    void watch(std::size_t moment) {
        std::vector<Eigen::AlignedBox3d> boxes;
        for (const Deck& deck : decks_) {
            const bool level = deck.round[moment].linear()(2, 2) > 0.93; // its terrain holds only while it is
            boxes.push_back(level && !deck.terrain.shores().empty() && deck.body >= 0
                                ? deck.box.transformed(deck.round[moment])
                                : Eigen::AlignedBox3d());
        }
        for (int mover = 1; mover < std::ssize(decks_); ++mover) {
            for (int other = 0; other < mover && !boxes[mover].isEmpty(); ++other) {
                if (other == 0 ||
                    (!boxes[other].isEmpty() && boxes[mover].exteriorDistance(boxes[other]) < 2 * radius_)) {
                    watchPair(mover, other,
                              decks_[other].round[moment].inverse() * decks_[mover].round[moment]);
                }
            }
        }
    }

    std::vector<Crossing> crossings() const {
        std::vector<Crossing> all;
        for (const auto& [key, dock] : docks_) {
            const double cramped =
                8 * radius_ * radius_ / std::min(roomAt(dock.crossing.from), roomAt(dock.crossing.to));
            all.push_back(dock.crossing);
            all.back().cost = dock.crossing.span + cramped + 4 * dock.misfit +
                              radius_ * (20 + 30 / std::sqrt(dock.sightings));
        }
        std::ranges::stable_sort(all, {}, &Crossing::from);
        return all;
    }

private:
    struct Dock {
        Crossing crossing;
        double misfit = 0; ///< the least difference in height
        int sightings = 0;
    };

    double roomAt(Spot spot) const { return decks_[spot.deck].terrain.room(spot.node); }

    void watchPair(int mover, int other, const Eigen::Isometry3d& toOther) {
        constexpr std::size_t mostShores = 200;
        const Terrain& own = decks_[mover].terrain;
        const Terrain& theirs = decks_[other].terrain;
        for (std::size_t i = 0; i < own.shores().size(); i += own.shores().size() / mostShores + 1) {
            const auto [shore, side] = own.shores()[i];
            const Vec3 beyond =
                toOther * (own.position(shore) + radius_ * level(Terrain::stepOf(side).cast<double>()));
            for (const Node node : theirs.field().nodesIn(theirs.field().cellAt(beyond.head<2>()))) {
                const double rise = theirs.position(node).z() - beyond.z();
                if (theirs.islandOf(node) == Terrain::noIsland || std::abs(rise) > 6 * radius_) {
                    continue;
                }
                if (rise < radius_ / 4) {
                    note({mover, shore}, {other, node}, toOther, std::abs(rise));
                }
                if (rise > -radius_ / 4) {
                    note({other, node}, {mover, shore}, toOther.inverse(), std::abs(rise));
                }
            }
        }
    }

    /// Sightings that are near each other on both decks are of one dock.
    void note(Spot from, Spot to, const Eigen::Isometry3d& onto, double misfit) {
        constexpr int block = 8;
        const Terrain& here = decks_[from.deck].terrain;
        const Terrain& there = decks_[to.deck].terrain;
        const Eigen::Vector2i a = here.field()[from.node].cell / block;
        const Eigen::Vector2i b = there.field()[to.node].cell / block;
        Dock& dock = docks_[{from.deck, here.islandOf(from.node), a.x(), a.y(), to.deck,
                             there.islandOf(to.node), b.x(), b.y()}];
        if (dock.sightings++ == 0 || misfit < dock.misfit) {
            from.node = here.inland(from.node, 3 * radius_);
            to.node = there.inland(to.node, 3 * radius_);
            dock.crossing = {from, to, (onto * here.position(from.node) - there.position(to.node)).norm()};
            dock.misfit = misfit;
        }
    }

    const std::deque<Deck>& decks_;
    double radius_;
    std::map<std::array<int, 8>, Dock> docks_;
};

} // namespace

std::vector<Crossing> findCrossings(const std::deque<Deck>& decks) {
    DockFinder finder(decks);
    for (std::size_t moment = 0; moment < decks.front().round.size(); ++moment) {
        finder.watch(moment);
    }
    return finder.crossings();
}

} // namespace tiltlab::rolling
