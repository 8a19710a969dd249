// The game of the rolling world, frame by frame: controls in, and the next state out. It knows no agent and
// no recording, so a planner can have one of its own to try controls in.
#pragma once

#include "core/base/random.h"
#include "core/rolling/simulation/ball_setup.h"
#include "core/rolling/simulation/observation.h"
#include "core/rolling/simulation/physics_scene.h"

namespace tiltlab::rolling {

class Simulation {
    struct Ball {
        const OtherBalls* group = nullptr; ///< null for the player
        RandomStream noise;
        double noiseDeviation = 0;
        Vec2 stick = Vec2::Zero(); ///< of the last frame, without noise
        std::optional<Track> track;
        bool touchesPlayer = false;
        std::optional<Vec3> aim; ///< in place of the stage's goals
    };

    /// All that changes, beside the physics scene.
    struct State {
        int frame = 0;
        std::vector<Ball> balls;
        std::vector<std::size_t> quarry; ///< the balls that the player is to catch
        std::vector<BoxState> boxes;
        std::vector<Polymorphic<Task>> tasks;
        TravelLog travel;
        int collisions = 0; ///< of the player, with balls that it is not to catch
        std::uint64_t hash = 0;
        int tunnelledAt = 0; ///< the first frame in which the player passed through still ground, or 0
        std::optional<Ending> ending;
    };

public:
    struct Snapshot {
        State state;
        PhysicsScene::Snapshot scene;
    };

    /// `spec` holds the stage's defaults, and `balls` are its `ballsOf`. It takes up those of the `tasks`
    /// that the stage has. `assets` and `observer` must outlive this.
    Simulation(const StageAssets& assets, const RunSpec& spec, std::span<const BallSetup> balls,
               std::span<const TaskKind> tasks, Observer& observer = Observer::none());

    /// What a ball's agent sees now. It may draw into `recording`, unless that is null.
    Observation observe(std::size_t ball, Recording* recording = nullptr) const;
    /// Whether a task would let the player begin this now.
    bool allows(const Interaction& interaction) const;
    /// Moves everything on by a frame, with a control for each ball. The run must not have ended.
    void step(std::span<const Control> controls);
    /// Ends the run because an agent gives up.
    void abort(const AgentAbort& reason);

    /// For a copy in which an agent looks ahead, and which must not know the noise that is to come.
    void dropNoiseAndTracks();
    void setMaxFrames(int frames) { maxFrames_ = frames; }

    Snapshot save() const { return {state_, scene_.save()}; }
    /// The snapshot is of a simulation with the same stage and settings.
    void restore(const Snapshot& snapshot);

    const StageAssets& assets() const { return assets_; }
    const PhysicsScene& scene() const { return scene_; }
    int frame() const { return state_.frame; }
    int maxFrames() const { return maxFrames_; }
    /// The value of the coins that open the goals.
    std::int64_t requiredCoins() const { return requiredCoins_; }
    std::size_t ballCount() const { return state_.balls.size(); }
    std::span<const BoxState> boxes() const { return state_.boxes; }
    std::span<const Polymorphic<Task>> tasks() const { return state_.tasks; }
    const TravelLog& travel() const { return state_.travel; }
    const std::optional<Ending>& ending() const { return state_.ending; }
    /// The centre of the goal that is nearest to a ball; the player's include the balls that it is to catch.
    std::optional<Vec3> goalOf(std::size_t ball) const;
    /// The distance between a ball's surface and the player's.
    double gapTo(std::size_t ball) const;
    /// With the tracks of the player, and of each ball that is alone in its group and there from the start.
    RunResult result() const;

    // What a task may do.
    void summon(std::size_t ball);
    void dismiss(std::size_t ball);
    void aim(std::size_t ball, const Vec3& goal) { state_.balls[ball].aim = goal; }
    void launchPlayer(const Vec3& velocity) { scene_.launch(velocity); }
    /// Changes one of `boxes`. It gets there in the next step.
    void setBox(std::size_t box, bool blocks, double lowered);
    void report(std::string_view event) const { observer_.happened(event); }

private:
    void addBall(const BallSetup& setup);
    Control steer(std::size_t ball, Control control);
    void followBalls();
    void gatherCrowd();
    std::optional<Ending> judge() const;

    const StageAssets& assets_;
    Observer& observer_;
    int maxFrames_;
    std::int64_t requiredCoins_;
    PhysicsScene scene_;
    State state_;
    Crowd crowd_; ///< follows from the scene
};

} // namespace tiltlab::rolling
