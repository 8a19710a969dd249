// The grid of a battle: what stands on it, what can be seen from where, and how far it is to walk.
#pragma once

#include <array>
#include <bitset>
#include <cstdint>
#include <cstdlib>
#include <span>
#include <vector>

namespace tiltlab::tactics {

inline constexpr std::size_t longestSide = 48;

/// Counted along the rows, from the top left.
using Cell = int;
using Cells = std::bitset<longestSide * longestSide>;

enum class Terrain : std::uint8_t { Open, Rock, Tree };
enum class Movement : std::uint8_t { Straight, Diagonal };

class Board {
public:
    static constexpr int noWay = 10'000;

    Board(int width, std::vector<Terrain> terrain);

    int width() const { return width_; }
    int height() const { return size() / width_; }
    int size() const { return static_cast<int>(terrain_.size()); }
    /// Columns and rows are from 0.
    Cell cellAt(int column, int row) const { return row * width_ + column; }
    int column(Cell cell) const { return places_[cell][0]; }
    int row(Cell cell) const { return places_[cell][1]; }
    Terrain terrain(Cell cell) const { return terrain_[cell]; }
    bool isOpen(Cell cell) const { return terrain_[cell] == Terrain::Open; }

    /// Columns plus rows, which is how ranges and areas are measured.
    int distance(Cell a, Cell b) const { return std::abs(column(a) - column(b)) + std::abs(row(a) - row(b)); }
    /// Whether both are open, and the line between their centres enters no obstacle and passes between no
    /// two that touch at a corner.
    bool sees(Cell a, Cell b) const { return sight_[a][b]; }
    /// The cells within `radius` that the centre sees.
    std::vector<Cell> around(Cell centre, int radius) const;

    /// A diagonal step cuts no corner of an obstacle.
    std::span<const Cell> neighbours(Cell cell, Movement movement) const {
        return walks(movement).neighbours[cell];
    }
    /// With no unit in the way; `noWay` if there is none.
    int steps(Cell from, Cell to, Movement movement) const { return walks(movement).steps[from][to]; }

    /// The cells that are at most so many such steps away.
    std::span<const Cell> within(Cell from, int steps, Movement movement) const;

private:
    struct Walks {
        std::vector<std::vector<Cell>> neighbours;
        std::vector<std::vector<std::int16_t>> steps;
        std::vector<std::vector<Cell>> nearestFirst;
    };

    const Walks& walks(Movement movement) const { return walks_.at(static_cast<std::size_t>(movement)); }
    bool isOpenAt(int column, int row) const;
    bool lineIsClear(Cell from, Cell to) const;
    std::vector<Cell> findNeighbours(Cell cell, Movement movement) const;
    Walks findWalks(Movement movement) const;

    int width_;
    std::vector<Terrain> terrain_;
    std::vector<std::array<int, 2>> places_; ///< each cell's column and row, which spares the divisions
    std::vector<Cells> sight_;
    std::array<Walks, 2> walks_;
};

} // namespace tiltlab::tactics
