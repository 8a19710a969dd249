// The patrol: how long each post has been left alone, and the intruders that come and are caught.
#pragma once

#include "core/base/random.h"
#include "core/rolling/simulation/task.h"

namespace tiltlab::rolling {

class PatrolTask : public Task {
public:
    struct Post {
        Zone zone;
        int visited = -1; ///< the last frame in which the guard was there
    };

    static TaskKind kind();
    static Parameters parameters();
    PatrolTask(const Simulation& simulation, const RunSpec& spec);

    const std::vector<Post>& posts() const { return posts_; }

    void advance(Simulation& simulation) override;
    /// The post to visit next, by its idleness over its distance. It stays the same until it is visited.
    std::optional<Vec3> goal() const override;
    std::optional<Ending> endingAtTimeLimit() const override;
    void measure(Metrics& metrics) const override;
    void draw(const Simulation& simulation, Recording& recording) const override;

private:
    struct Intruder {
        std::size_t ball = 0;
        int arrival = 0; ///< a frame
        Vec3 aim = Vec3::Zero();
    };

    int idleFramesOf(const Post& post) const { return frame_ - std::max(post.visited, 0); }
    void layPosts(const StageAssets& assets, const BallParams& params);
    void visitPosts(const Vec3& guard);
    void moveIntruders(Simulation& simulation);

    double stepSeconds_;
    double range_; ///< the radius of every range, or 0 for their own
    RandomStream random_;
    std::vector<Post> posts_;
    std::size_t due_ = 0;
    std::vector<Intruder> intruders_;

    int frame_ = 0;
    double idleFrames_ = 0; ///< summed over posts and frames
    int worstIdleness_ = 0; ///< frames
    int arrived_ = 0;
    int caught_ = 0;
    double framesToCatch_ = 0; ///< summed over the intruders that were caught
};

/// Draws the ranges to guard, as a layer that stays. `radius` replaces that of each, unless it is 0.
void drawRanges(const StageLayout& layout, double radius, Recording& recording);

} // namespace tiltlab::rolling
