// From what a stage file states to what the ball meets.
#pragma once

#include "core/rolling/stage/stage_layout.h"
#include "core/rolling/stage/stage_spec.h"

namespace tiltlab::rolling {

/// Whether a stage must have its start and a goal. One that is being edited need not.
enum class Finished : std::uint8_t { No, Yes };

/// Reads each mesh file once.
StageLayout buildStage(const StageSpec& spec, FileSource& files, Finished finished = Finished::Yes,
                       int simulationVersion = newestSimulation);

/// The work of buildStage. Each kind of part names the method that adds it.
class StageBuilder {
public:
    StageBuilder(const StageSpec& spec, FileSource& files, int simulationVersion);

    StageLayout finish(Finished finished);

    void addBody(const PartSpec& part);
    void addGoal(const PartSpec& part);
    void addSwitch(const PartSpec& part);
    void addTeleporter(const PartSpec& part);
    void addJumpPad(const PartSpec& part);
    void addCoin(const PartSpec& part);
    void addBalls(const PartSpec& part);
    void addWaypoint(const PartSpec& part);
    void addEdge(const PartSpec& part);
    void addPost(const PartSpec& part);
    void addRange(const PartSpec& part);
    void addIntruders(const PartSpec& part);
    void addObstacle(const PartSpec& part);

private:
    void takeBase();
    Model modelOf(const PartSpec& part) const;
    int addPath(const PartSpec& body);
    int addSpin(const PartSpec& body);
    Zone zoneOfDevice(const PartSpec& part) const;
    void countBalls(std::int64_t count);

    const StageSpec& spec_;
    FileSource& files_;
    StageLayout layout_;
    std::vector<Zone> goalsOfBase_;
    std::vector<Marker> markers_;
    std::map<std::string, std::size_t> waypoints_;
    std::size_t triangles_ = 0;
    std::size_t balls_ = 0;
};

} // namespace tiltlab::rolling
