// The Smart Map's obstacles during a run: what they do to the guard, and what its actions do to them.
#pragma once

#include "core/rolling/simulation/task.h"

namespace tiltlab::rolling {

struct ObstacleState {
    const Obstacle* obstacle = nullptr;
    std::size_t ball = 0; ///< a creature's number among the simulation's balls
    Vec3 position = Vec3::Zero();
    double health = 0;
    bool open = false;
    bool hunts = false;
    double lowered = 0;            ///< the fraction of a box that is under the ground
    double gap = 0;                ///< metres between its surface and the guard's
    bool inSight = false;          ///< of the guard, within the longest range that matters to either
    std::vector<int> attacksReady; ///< the frame from which each of its attacks can strike
    std::vector<int> actionsReady; ///< the frame from which the guard can take each action on it

    const ObstacleType& type() const { return obstacle->type; }
    bool isThere() const { return health > 0 && !open; }
};

class ObstacleTask : public Task {
public:
    static TaskKind kind();
    static Parameters parameters();
    ObstacleTask(Simulation& simulation, const Settings& settings);

    /// In the layout's order.
    const std::vector<ObstacleState>& states() const { return states_; }
    /// Whether the obstacle is in sight and in range, and the action fits it and has been reloaded.
    bool canTake(const Interaction& interaction) const;
    /// What the guard is busy with.
    const std::optional<Interaction>& interaction() const { return interaction_; }
    bool isJumping() const { return interaction_ && jumping_; }

    void advance(Simulation& simulation) override;
    bool allows(const Interaction& interaction) const override {
        return !interaction_ && canTake(interaction);
    }
    void begin(const Interaction& interaction, Simulation& simulation) override;
    std::optional<Ending> ending() const override;
    void measure(Metrics& metrics) const override;
    void draw(const Simulation& simulation, Recording& recording) const override;

private:
    const Action& actionOf(const Interaction& interaction) const {
        return states_[interaction.obstacle].type().actions[interaction.action];
    }
    int framesOf(double seconds) const;
    void sense(ObstacleState& state, Simulation& simulation) const;
    void attack(ObstacleState& state, Simulation& simulation);
    void complete(Simulation& simulation);
    void jump(const ObstacleState& state, Simulation& simulation);

    BallParams params_;
    std::vector<ObstacleState> states_;
    int frame_ = 0;
    std::optional<Interaction> interaction_;
    int interactionEnds_ = 0; ///< a frame
    bool jumping_ = false;

    double health_; ///< the guard's, at the start
    double damageTaken_ = 0;
    int busyFrames_ = 0;
};

} // namespace tiltlab::rolling
