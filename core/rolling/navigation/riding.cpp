#include "core/rolling/navigation/riding.h"

#include "core/rolling/navigation/handling.h"

namespace tiltlab::rolling {

Aboard::Aboard(const Deck& deck, const Machinery& machinery, const Abilities& can, const BallState& state)
    : ball(state) {
    if (deck.body < 0) {
        return;
    }
    constexpr double moment = 0.05; // s
    const Eigen::Isometry3d now = deck.placement(machinery);
    const Eigen::Matrix3d toDeck = now.linear().transpose();
    ball.position = now.inverse() * state.position;
    const Vec3 soon = deck.placement(machinery, moment) * ball.position;
    const Vec3 later = deck.placement(machinery, 2 * moment) * ball.position;
    const Vec3 acceleration = (later - 2 * soon + state.position) / (moment * moment);
    ball.velocity = toDeck * (state.velocity - (soon - state.position) / moment);
    toStage = now.linear().topLeftCorner<2, 2>();
    ball.tilt = toStage.transpose() * state.tilt;
    lean = toStage.transpose() * (now.linear().col(2) - acceleration / std::max(can.gravity, 1e-3)).head<2>();
}

Vec2 Aboard::stick(const Abilities& can, const Vec2& acceleration, const Vec2& groundLean,
                   const Vec2& heading) const {
    return toStage * stickFor(can, ball, acceleration, lean + groundLean, heading);
}

Vec2 stickToward(const Atlas& atlas, Spot spot, const Machinery& machinery, const Abilities& can,
                 const BallState& ball) {
    constexpr double topSpeed = 3; // m/s
    const Terrain& terrain = atlas.terrain(spot.deck);
    const Aboard aboard(atlas.decks()[spot.deck], machinery, can, ball);
    const Vec2 offset = (terrain.position(spot.node) - aboard.ball.position).head<2>();
    return aboard.stick(can, toArrive(can, offset, aboard.ball.velocity.head<2>(), topSpeed),
                        terrain[spot.node].lean.cast<double>());
}

bool hasCrossed(const Atlas& atlas, const Crossing& crossing, const Machinery& machinery,
                const Abilities& can, const BallState& ball) {
    const Terrain& terrain = atlas.terrain(crossing.to.deck);
    const BallState there = Aboard(atlas.decks()[crossing.to.deck], machinery, can, ball).ball;
    const Node node = terrain.nearest(there.position, can.radius / 2, atlas.islandOf(crossing.to));
    return ball.onGround && node != noNode && terrain.room(node) >= terrain.room(crossing.to.node) * 0.6 &&
           there.velocity.squaredNorm() < can.groundPull() * terrain.room(node) / 3;
}

} // namespace tiltlab::rolling
