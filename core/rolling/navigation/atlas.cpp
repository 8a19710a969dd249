#include "core/rolling/navigation/atlas.h"

#include "core/rolling/navigation/docks.h"
#include "core/rolling/navigation/shelf.h"

namespace tiltlab::rolling {
namespace {

/// That of all that stands still, and then one for each body that moves.
std::vector<Field> fieldsOf(const StageLayout& layout, double radius) {
    const Vec2 anchor = toVector(layout.start).head<2>();
    std::vector<Field> fields;
    fields.emplace_back(layout.triangles(&Body::solid, false), radius, anchor);
    for (const Body& body : layout.bodies) {
        if (body.moves()) {
            Mesh mesh;
            append(mesh, *body.solid, layout.firstPose(body));
            fields.emplace_back(mesh, radius, anchor);
        }
    }
    return fields;
}

} // namespace

Eigen::Isometry3d Deck::placement(const Machinery& machinery, double seconds) const {
    return body < 0 ? fromFirstPose : machinery.poseAfter(body, seconds) * fromFirstPose;
}

bool Deck::blocks(const Eigen::Isometry3d& placed, const Vec3& centre) const {
    const Vec3 local = placed.inverse() * (centre + Vec3(0, 0, 0.3 * terrain.field().radius()));
    return box.contains(local) && terrain.field().obstacleAt(local) != noNode;
}

std::shared_ptr<const Atlas> Atlas::of(const Course& course, const Abilities& can, double clearance) {
    const NavigationShelf& shelf = *course.navigation;
    return shelf.atlases.get({can.radius, clearance, can.tilt}, [&] {
        return Atlas(course.layout,
                     shelf.fields.get(can.radius, [&] { return fieldsOf(course.layout, can.radius); }),
                     can.tilt, clearance);
    });
}

Atlas::Atlas(const StageLayout& layout, std::shared_ptr<const std::vector<Field>> fields, double tilt,
             double clearance)
    : fields_(std::move(fields)) {
    std::vector<Zone> devices;
    std::ranges::transform(layout.jumpPads, std::back_inserter(devices), &Launcher::zone);
    std::ranges::transform(layout.teleporters, std::back_inserter(devices), &Launcher::zone);
    decks_.push_back({{fields_->front(), tilt, clearance, devices}});

    Machinery machinery(layout, nullptr);
    machinery.startAll();
    double longestRound = 0;
    for (const std::size_t body : machinery.movers()) {
        longestRound = std::max(longestRound, roundSeconds(layout, layout.bodies[body]));
        const Field& field = (*fields_)[decks_.size()];
        decks_.push_back({{field, tilt, clearance, {}},
                          static_cast<int>(body),
                          layout.firstPose(layout.bodies[body]).inverse()});
        for (Node node = 0; node < field.size(); ++node) {
            decks_.back().box.extend(field.position(node) + Vec3::Constant(field.cellSize()));
            decks_.back().box.extend(field.position(node) - Vec3(field.cellSize(), field.cellSize(),
                                                                 field[node].top - field[node].bottom));
        }
    }
    const int moments = std::clamp(static_cast<int>(10 * longestRound), 40, 400);
    for (int moment = 0; moment <= moments && decks_.size() > 1; ++moment) {
        for (Deck& deck : decks_) {
            deck.round.push_back(deck.placement(machinery));
            if (!deck.box.isEmpty()) {
                deck.swept.extend(deck.box.transformed(deck.round.back()));
            }
        }
        machinery.advance(longestRound / moments);
    }
    crossings_ = findCrossings(decks_);
}

Spot Atlas::locate(const Vec3& point, const Machinery& machinery, double reach) const {
    Spot best;
    for (int index = 0; const Deck& deck : decks_) {
        if (index == 0 || (!deck.swept.isEmpty() && deck.swept.exteriorDistance(point) < reach)) {
            const Vec3 local = deck.placement(machinery).inverse() * point;
            if (const Node node = deck.terrain.nearest(local, reach); node != noNode) {
                reach = (deck.terrain.position(node) - local).norm();
                best = {index, node};
            }
        }
        ++index;
    }
    return best;
}

std::shared_ptr<const Navmesh> Atlas::navmesh(Spot onIsland) const {
    const int island = islandOf(onIsland);
    return navmeshes_.get({onIsland.deck, island}, [&] { return Navmesh(terrain(onIsland.deck), island); });
}

std::shared_ptr<const CornerGraph> Atlas::cornerGraph(Spot onIsland) const {
    const int island = islandOf(onIsland);
    return cornerGraphs_.get({onIsland.deck, island},
                             [&] { return CornerGraph(terrain(onIsland.deck), island, *navmesh(onIsland)); });
}

} // namespace tiltlab::rolling
