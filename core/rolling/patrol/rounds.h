// The patrol task during a run: how long each post has been left alone, and the intruders that come and are
// caught.
#pragma once

#include "core/base/random.h"
#include "core/rolling/course.h"
#include "core/world/world.h"

namespace tiltlab::rolling {

class Cast;

class Rounds {
public:
    struct Post {
        Zone zone;
        int visited = -1; ///< the last frame in which the guard was there
    };

    static Parameters parameters();
    static std::vector<Column> metricColumns();
    Rounds(const Course& course, const RunSpec& spec, const Cast& cast, Recording* recording);

    /// Call after each step, and once before the first.
    void advance(Cast& cast);

    const std::vector<Post>& posts() const { return posts_; }
    /// The one to visit next, by its idleness and its distance. It stays the same until it is visited.
    const Post* due() const { return posts_.empty() ? nullptr : &posts_[due_]; }
    bool allVisited() const;
    std::vector<Value> metrics() const;

private:
    struct Intruder {
        std::size_t ball = 0;
        int arrival = 0; ///< a frame
        Vec3 aim = Vec3::Zero();
    };

    void layPosts(const Course& course, const Settings& settings);
    void visitPosts(const Cast& cast);
    void moveIntruders(Cast& cast);

    Recording* recording_;
    double stepSeconds_;
    RandomStream random_;
    std::vector<Post> posts_;
    std::size_t due_ = 0;
    std::vector<Intruder> intruders_;

    int frame_ = 0;
    double idleFrames_ = 0; ///< summed over posts and frames
    int worstIdleness_ = 0;
    int arrived_ = 0;
    int caught_ = 0;
    double framesToCatch_ = 0;
};

/// As a layer that stays. `radius` replaces that of each range, unless it is 0.
void drawRanges(const StageLayout& layout, double radius, Recording& recording);

} // namespace tiltlab::rolling
