#include "core/paths/neighbourhoods.h"

namespace tiltlab::paths {

std::span<const Neighbourhoods::Neighbour> Neighbourhoods::of(const NearestNeighbours& states, Node node,
                                                              double radius) {
    constexpr std::size_t mostKept = 64; // or a dense tree's memory would grow with the square of its nodes
    if (radius != radius_) {
        radius_ = radius;
        ++round_;
        known_.resize(states.size());
    }
    while (known_.size() < states.size()) {
        states.near(states[known_.size()], radius, found_);
        known_.emplace_back();
        for (const Node other : found_) {
            if (other < known_.size()) {
                known_[other].round = -1;
            }
        }
    }
    if (known_[node].round == round_) {
        return known_[node].neighbours;
    }
    states.near(states[node], radius, found_);
    const bool keeps = found_.size() <= mostKept;
    known_[node].round = keeps ? round_ : -1;
    std::vector<Neighbour>& neighbours = keeps ? known_[node].neighbours : crowded_;
    neighbours.clear();
    neighbours.reserve(found_.size());
    for (const Node other : found_) {
        neighbours.push_back({other, (states[other].at - states[node].at).norm()});
    }
    return neighbours;
}

} // namespace tiltlab::paths
