#include "core/tactics/pieces.h"

#include <cmath>
#include <numbers>

namespace tiltlab::tactics {
namespace {

constexpr Colour stone = 0xFF8A8D91;
constexpr Colour bark = 0xFF7A5636;
constexpr Colour leaves = 0xFF4F8A5B;

struct Livery {
    Colour colour;
    int paletteIndex;
};
constexpr std::array<Livery, mostTeams> liveries{
    {{0xFF0072B2, 0}, {0xFFD55E00, 3}, {0xFFCC79A7, 4}, {0xFFE69F00, 1}}};

/// Radii and heights, from the foot up.
using Profile = std::vector<std::array<float, 2>>;

class Turner {
public:
    /// Adds the solid that the profile sweeps about an upright axis.
    void turn(const Profile& profile, Point foot, Colour colour, int sides = 16, float phase = 0) {
        const auto corner = [&](std::size_t ring, int side) {
            const float angle = 2 * std::numbers::pi_v<float> * (static_cast<float>(side) + phase) / sides;
            const auto [radius, height] = profile[ring];
            return Point{foot.x + radius * std::cos(angle), foot.y + radius * std::sin(angle),
                         foot.z + height};
        };
        for (std::size_t ring = 0; ring + 1 < profile.size(); ++ring) {
            for (int side = 0; side < sides; ++side) {
                add({corner(ring, side), corner(ring, side + 1), corner(ring + 1, side)}, colour);
                if (profile[ring + 1][0] > 0) {
                    add({corner(ring, side + 1), corner(ring + 1, side + 1), corner(ring + 1, side)}, colour);
                }
            }
        }
    }

    void add(const Triangle& triangle, Colour colour) {
        mesh_.push_back(triangle);
        colours_.push_back(colour);
    }

    Shape finish(Shape shape) {
        shape.form = Form::Mesh;
        shape.mesh = std::make_shared<Mesh>(std::move(mesh_));
        shape.colours = std::make_shared<Colours>(std::move(colours_));
        return shape;
    }

private:
    Mesh mesh_;
    Colours colours_;
};

/// A tower, a slim pawn and a blob.
Profile profileOf(EndPosition liking) {
    switch (liking) {
    case EndPosition::Close:
        return {{0.38F, 0},    {0.38F, 0.12F}, {0.27F, 0.2F}, {0.25F, 0.62F},
                {0.34F, 0.7F}, {0.34F, 0.9F},  {0, 0.9F}};
    case EndPosition::Far:
        return {{0.3F, 0},      {0.3F, 0.08F},  {0.16F, 0.18F}, {0.08F, 0.6F},
                {0.19F, 0.68F}, {0.15F, 0.82F}, {0, 1.05F}};
    case EndPosition::Support:
        break;
    }
    return {{0.38F, 0}, {0.42F, 0.12F}, {0.38F, 0.28F}, {0.27F, 0.43F}, {0.12F, 0.52F}, {0, 0.58F}};
}

Shape pieceAt(const Scenario& scenario, const Placement& unit, Point foot, Purpose purpose) {
    Turner turner;
    turner.turn(profileOf(scenario.types[unit.type].endPosition), foot, liveries.at(unit.team).colour);
    return turner.finish({.name = unit.name, .purpose = purpose, .radius = markerRadius});
}

} // namespace

Point centreOf(const Board& board, Cell cell, float height) {
    return {static_cast<float>(board.column(cell)) + 0.5F,
            static_cast<float>(board.height() - board.row(cell)) - 0.5F, height};
}

Shape boardShape(const Board& board) {
    Turner turner;
    for (Cell cell = 0; cell < board.size(); ++cell) {
        const Point centre = centreOf(board, cell);
        const auto corner = [&](float x, float y) { return Point{centre.x + x / 2, centre.y + y / 2, 0}; };
        turner.add({corner(-1, -1), corner(1, -1), corner(1, 1)}, noColour);
        turner.add({corner(-1, -1), corner(1, 1), corner(-1, 1)}, noColour);
        const float phase = static_cast<float>(cell % 7) / 7; // so that no two neighbours look alike
        if (board.terrain(cell) == Terrain::Rock) {
            turner.turn({{0.48F, 0}, {0.44F, 0.3F}, {0.25F, 0.58F}, {0, 0.64F}}, centre, stone, 6, phase);
        } else if (board.terrain(cell) == Terrain::Tree) {
            turner.turn({{0.1F, 0}, {0.1F, 0.25F}}, centre, bark, 6);
            turner.turn({{0.1F, 0.25F}, {0.46F, 0.25F}, {0.2F, 0.72F}, {0.33F, 0.72F}, {0, 1.3F}}, centre,
                        leaves, 8, phase);
        }
    }
    return turner.finish({.name = "board"});
}

Shape pieceShape(const Scenario& scenario, const Placement& unit) {
    return pieceAt(scenario, unit, {}, Purpose::Actor);
}

Scene openingScene(const Scenario& scenario) {
    Scene scene{boardShape(scenario.board)};
    for (const Placement& unit : scenario.units) {
        scene.push_back(pieceAt(scenario, unit, centreOf(scenario.board, unit.cell), Purpose::Ground));
    }
    return scene;
}

int paletteIndexOf(int team) {
    return liveries.at(team).paletteIndex;
}

} // namespace tiltlab::tactics
