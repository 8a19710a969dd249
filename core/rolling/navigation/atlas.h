// A stage's navigation data for one radius, clearance and tilt: a terrain for all that stands still, one for
// each body that moves, and the places where those meet.
#pragma once

#include "core/base/memo.h"
#include "core/rolling/ball.h"
#include "core/rolling/course.h"
#include "core/rolling/machinery.h"
#include "core/rolling/navigation/corner_graph.h"

#include <deque>

namespace tiltlab::rolling {

/// Its terrain is in the coordinates that the stage has at its start.
struct Deck {
    Terrain terrain;
    int body = -1; ///< in the layout; none for the first deck, which stands still
    Eigen::Isometry3d fromFirstPose = Eigen::Isometry3d::Identity();
    Eigen::AlignedBox3d box;
    std::vector<Eigen::Isometry3d> round; ///< its placements as it goes round with every switch on
    Eigen::AlignedBox3d swept;

    /// From its coordinates to the stage's, some time from now.
    Eigen::Isometry3d placement(const Machinery& machinery, double seconds = 0) const;
    /// Whether, so placed, it is in the way of a ball with this centre. A floor under the ball is not.
    bool blocks(const Eigen::Isometry3d& placed, const Vec3& centre) const;
};

struct Spot {
    int deck = 0;
    Node node = noNode;

    auto operator<=>(const Spot&) const = default;
};

/// Two decks come together here from time to time.
struct Crossing {
    Spot from; ///< where to wait
    Spot to;
    double span = 0; ///< between the two, at those times
    double cost = 0; ///< in metres of plain rolling
};

class Atlas {
public:
    /// From the course's shelf.
    static std::shared_ptr<const Atlas> of(const Course& course, const Abilities& can, double clearance);

    const std::deque<Deck>& decks() const { return decks_; }
    const Terrain& terrain(int deck = 0) const { return decks_[deck].terrain; }
    int islandOf(Spot spot) const { return terrain(spot.deck).islandOf(spot.node); }
    /// In the order of their `from`.
    const std::vector<Crossing>& crossings() const { return crossings_; }

    /// The nearest on any deck within `reach`; its node is noNode if there is none.
    Spot locate(const Vec3& point, const Machinery& machinery, double reach) const;

    // These are made when they are first asked for.
    std::shared_ptr<const Navmesh> navmesh(Spot onIsland) const;
    std::shared_ptr<const CornerGraph> cornerGraph(Spot onIsland) const;

private:
    Atlas(const StageLayout& layout, std::shared_ptr<const std::vector<Field>> fields, double tilt,
          double clearance);

    std::shared_ptr<const std::vector<Field>> fields_;
    std::deque<Deck> decks_;
    std::vector<Crossing> crossings_;
    Memo<std::pair<int, int>, Navmesh> navmeshes_{1024};
    Memo<std::pair<int, int>, CornerGraph> cornerGraphs_{1024};
};

} // namespace tiltlab::rolling
