// The balls of a run, with the agents that drive them. The first is the one whose run it is.
#pragma once

#include "core/base/random.h"
#include "core/rolling/agents/agent.h"
#include "core/rolling/arena.h"
#include "core/rolling/patrol/obstacles.h"
#include "core/rolling/patrol/rounds.h"

namespace tiltlab::rolling {

class Cast {
public:
    /// It starts `recording`, unless that is null, with the stage and all that moves.
    Cast(const Course& course, const RunSpec& spec, Recording* recording);

    /// Asks every agent, and moves everything on by a frame. Returns the first ball's stick, with its noise.
    Vec2 step(const std::optional<Control>& outside);

    const Arena& arena() const { return arena_; }
    Arena& arena() { return arena_; }
    int frame() const { return frame_; }
    const std::optional<Rounds>& rounds() const { return rounds_; }
    const std::optional<Obstacles>& obstacles() const { return obstacles_; }
    const Agent& agent() const { return *members_.front().agent; }

    /// The centre of the goal that is nearest to a ball; the first ball's include the balls that it is to
    /// catch.
    std::optional<Vec3> goalOf(std::size_t ball) const;
    /// Whether the first ball touches one that it is to catch.
    bool caughtOne() const;

    /// How often the first ball has run into one that it is not to catch.
    int collisions() const { return collisions_; }

    // For the patrol task.
    std::size_t firstOf(std::size_t group) const { return firsts_[group]; }
    bool isPresent(std::size_t ball) const { return members_[ball].present; }
    /// Between its surface and the first ball's.
    double gapTo(std::size_t ball) const;
    void summon(std::size_t ball);
    void dismiss(std::size_t ball);
    void aim(std::size_t ball, const Vec3& goal) { members_[ball].aim = goal; }
    /// In replay, an event.
    void note(std::string text) const;

    /// Of the first ball, and of each that is alone in its group and there from the start.
    std::vector<Track> tracks() const;
    /// Chains the state of every ball onto `earlier`.
    std::uint64_t hashState(std::uint64_t earlier) const;
    void recordPoses() const;

private:
    struct Member {
        const OtherBalls* group = nullptr; ///< null for the first
        std::unique_ptr<Agent> agent;      ///< null once it has found its goal unreachable
        double radius = 0;
        RandomStream noise;
        double noiseDeviation = 0;
        Vec2 stick = Vec2::Zero();
        std::optional<Track> track;
        std::size_t motion = 0; ///< its place in the recording
        bool present = true;
        bool touching = false;   ///< the first
        std::optional<Vec3> aim; ///< in place of the stage's goals
    };

    void addOthers(const OtherBalls& group, const RunSpec& spec);
    void gatherCrowd();
    Control ask(std::size_t ball);
    Vec2 steer(std::size_t ball, Control control);
    void afterStep();

    const Course& course_;
    Recording* recording_;
    Arena arena_;
    Crowd crowd_;
    std::vector<Member> members_;
    std::vector<std::size_t> quarry_; ///< the balls that the first is to catch
    std::vector<std::size_t> firsts_; ///< the first ball of each group
    std::optional<Rounds> rounds_;
    std::optional<Obstacles> obstacles_;
    int frame_ = 0;
    int collisions_ = 0;
};

} // namespace tiltlab::rolling
