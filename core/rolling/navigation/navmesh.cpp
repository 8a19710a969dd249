#include "core/rolling/navigation/navmesh.h"

#include "core/base/cancellation.h"

#include <DetourNavMesh.h>
#include <DetourNavMeshBuilder.h>
#include <DetourNavMeshQuery.h>
#include <Recast.h>
#include <RecastAlloc.h>

#include <cmath>
#include <span>

// Recast's y is up, and its z is the stage's y. Lengths are from the island's lowest corner.

namespace tiltlab::rolling {
namespace {

constexpr double heightLevels = 60'000;       // Recast keeps a height in 16 bits
constexpr unsigned spanIndexMask = 0xFFFFFFU; // and a span's index in 24
/// Recast's direction for each side of a cell.
constexpr std::array recastDirections{2, 1, 0, 3};

template <class Thing>
using Owned = std::unique_ptr<Thing, void (*)(Thing*)>;

template <class Item>
Item* zeroed(std::size_t count) {
    auto* items = static_cast<Item*>(rcAlloc(count * sizeof(Item), RC_ALLOC_PERM));
    std::uninitialized_value_construct_n(items, count);
    return items;
}

/// Recast would find its own connections, by other rules; so the grid's are written in.
Owned<rcCompactHeightfield> compactHeightfieldOf(const WalkableGrid& grid, int island,
                                                 const Eigen::AlignedBox3d& box) {
    const Heightfield& heightfield = grid.heightfield();
    const std::vector<Node>& nodes = grid.nodesOf(island);
    const Eigen::Vector2i low = heightfield.cellAt(box.min().head<2>());
    const Eigen::Vector2i size = (heightfield.cellAt(box.max().head<2>()) - low).array() + 1;
    Owned<rcCompactHeightfield> made(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
    made->width = size.x();
    made->height = size.y();
    made->spanCount = static_cast<int>(nodes.size());
    made->cs = static_cast<float>(heightfield.cellSize());
    made->ch = static_cast<float>(std::max(heightfield.cellSize(), box.sizes().z() / heightLevels));
    const Eigen::Vector3f far(made->cs * static_cast<float>(size.x()),
                              static_cast<float>(box.sizes().z()) + made->ch,
                              made->cs * static_cast<float>(size.y()));
    rcVcopy(made->bmax, far.data());
    made->cells = zeroed<rcCompactCell>(size.prod());
    made->spans = zeroed<rcCompactSpan>(nodes.size());
    made->areas = zeroed<unsigned char>(nodes.size());

    const auto cellOf = [&](Node node) -> rcCompactCell& {
        const Eigen::Vector2i cell = heightfield[node].cell - low;
        return made->cells[cell.y() * size.x() + cell.x()];
    };
    for (auto index = static_cast<unsigned>(nodes.size()); index-- > 0;) {
        cancellationPoint();
        cellOf(nodes[index]).index = index & spanIndexMask;
        ++cellOf(nodes[index]).count;
    }
    for (std::size_t index = 0; index < nodes.size(); ++index) {
        cancellationPoint();
        rcCompactSpan& span = made->spans[index];
        span.y = static_cast<unsigned short>(
            std::lround((heightfield[nodes[index]].top - box.min().z()) / made->ch));
        made->areas[index] = RC_WALKABLE_AREA;
        for (int side = 0; side < WalkableGrid::sides; ++side) {
            const Node next = grid.neighbour(nodes[index], side);
            const auto layer =
                next == noNode ? RC_NOT_CONNECTED
                               : std::ranges::lower_bound(nodes, next) - nodes.begin() - cellOf(next).index;
            rcSetCon(span, recastDirections.at(side),
                     static_cast<int>(std::min<std::ptrdiff_t>(layer, RC_NOT_CONNECTED)));
        }
    }
    return made;
}

Owned<rcPolyMesh> polygonsOf(rcCompactHeightfield& cells) {
    constexpr float mostDeviation = 0.8F; // of an outline from the cells, in cells
    constexpr int longestSide = 48;       // cells
    rcContext context(false);
    const Owned<rcContourSet> outlines(rcAllocContourSet(), rcFreeContourSet);
    Owned<rcPolyMesh> polygons(rcAllocPolyMesh(), rcFreePolyMesh);
    // Monotone regions never lie over themselves, as a spiral's would by the other methods.
    bool built = rcBuildRegionsMonotone(&context, cells, 0, 0, 0);
    cancellationPoint();
    built = built && rcBuildContours(&context, cells, mostDeviation, longestSide, *outlines);
    cancellationPoint();
    if (!built || !rcBuildPolyMesh(&context, *outlines, DT_VERTS_PER_POLYGON, *polygons) ||
        polygons->npolys == 0) {
        polygons.reset();
    }
    return polygons;
}

std::unique_ptr<dtNavMesh> searchable(rcPolyMesh& polygons) {
    std::fill_n(polygons.flags, polygons.npolys, 1);
    dtNavMeshCreateParams tile{.verts = polygons.verts,
                               .vertCount = polygons.nverts,
                               .polys = polygons.polys,
                               .polyFlags = polygons.flags,
                               .polyAreas = polygons.areas,
                               .polyCount = polygons.npolys,
                               .nvp = polygons.nvp,
                               .cs = polygons.cs,
                               .ch = polygons.ch};
    rcVcopy(tile.bmin, polygons.bmin);
    rcVcopy(tile.bmax, polygons.bmax);
    unsigned char* data = nullptr;
    int size = 0;
    auto mesh = std::make_unique<dtNavMesh>();
    if (!dtCreateNavMeshData(&tile, &data, &size) ||
        dtStatusFailed(mesh->init(data, size, DT_TILE_FREE_DATA))) {
        dtFree(data);
        mesh.reset();
    }
    return mesh;
}

} // namespace

Navmesh::Navmesh(const WalkableGrid& grid, int island) : grid_(grid), island_(island) {
    Eigen::AlignedBox3d box;
    for (const Node node : grid.nodesOf(island)) {
        cancellationPoint();
        box.extend(grid.position(node));
    }
    origin_ = box.min() - Vec3(1, 1, 0) * grid.heightfield().cellSize() / 2;
    const Owned<rcPolyMesh> polygons = polygonsOf(*compactHeightfieldOf(grid, island, box));
    if (!polygons) {
        return;
    }
    polygons_ = polygons->npolys;
    mesh_ = searchable(*polygons);
    for (std::ptrdiff_t corner = 0; corner < polygons->nverts; ++corner) {
        using Vertex = Eigen::Vector3<unsigned short>;
        const Eigen::Vector3f point =
            Vertex(polygons->verts + Vertex::SizeAtCompileTime * corner)
                .cast<float>()
                .cwiseProduct(Eigen::Vector3f(polygons->cs, polygons->ch, polygons->cs));
        corners_.push_back({toStage(point.data())});
    }

    std::vector<Vec2> arriving(corners_.size(), Vec2::Zero());
    std::vector<Vec2> leaving = arriving; // along the island's boundary, which runs clockwise
    const auto most = static_cast<std::ptrdiff_t>(polygons->nvp);
    for (std::ptrdiff_t polygon = 0; polygon < polygons_; ++polygon) {
        const unsigned short* own = polygons->polys + 2 * most * polygon;
        const std::ptrdiff_t count = std::find(own, own + most, RC_MESH_NULL_IDX) - own;
        for (std::ptrdiff_t i = 0; i < count; ++i) {
            const Node from = own[i];
            const Node to = own[(i + 1) % count];
            const bool rim = own[most + i] == RC_MESH_NULL_IDX;
            if (rim || from < to) {
                sides_.push_back({from, to});
            }
            if (rim) {
                leaving[from] = arriving[to] = (corners_[to].position - corners_[from].position).head<2>();
            }
        }
    }
    for (std::size_t corner = 0; corner < corners_.size(); ++corner) {
        corners_[corner].juts = cross(arriving[corner], leaving[corner]) > 0;
    }
}

Navmesh::~Navmesh() = default;

Vec3 Navmesh::toStage(const float* point) const {
    return origin_ + Vec3(point[0], point[2], point[1]);
}

std::vector<Node> Navmesh::path(Node from, Node to) const {
    constexpr int fewestSearchNodes = 64;
    constexpr int mostSearchNodes = 65'535; // Detour's limit
    constexpr double snapCells = 6;
    constexpr double snapHeight = 8; // times that; a polygon is flat, and its ground need not be
    dtNavMeshQuery query;
    if (!mesh_ || dtStatusFailed(query.init(mesh_.get(),
                                            std::clamp(2 * polygons_, fewestSearchNodes, mostSearchNodes)))) {
        return {};
    }
    const dtQueryFilter any;
    const double reach = snapCells * grid_.heightfield().cellSize();
    const Eigen::Vector3f extents = Vec3(reach, snapHeight * reach, reach).cast<float>();
    std::array<dtPolyRef, 2> ends{};
    std::array<Eigen::Vector3f, 2> points;
    for (std::size_t end = 0; end < 2; ++end) {
        const Eigen::Vector3f at = (grid_.position(end == 0 ? from : to) - origin_).cast<float>();
        query.findNearestPoly(Eigen::Vector3f(at.x(), at.z(), at.y()).data(), extents.data(), &any,
                              &ends[end], points[end].data());
    }
    std::vector<dtPolyRef> corridor(polygons_);
    int count = 0;
    query.findPath(ends[0], ends[1], points[0].data(), points[1].data(), &any, corridor.data(), &count,
                   polygons_);
    if (count == 0 || corridor[count - 1] != ends[1]) {
        return {};
    }
    std::vector<Eigen::Vector3f> bends(count + 2);
    query.findStraightPath(points[0].data(), points[1].data(), corridor.data(), count, bends.front().data(),
                           nullptr, nullptr, &count, count + 2);
    std::vector<Node> nodes{from};
    for (int bend = 1; bend + 1 < count; ++bend) {
        if (const Node node = grid_.nearest(toStage(bends[bend].data()), reach, island_); node != noNode) {
            nodes.push_back(node);
        }
    }
    nodes.push_back(to);
    return nodes;
}

} // namespace tiltlab::rolling
