#include "core/tactics/board.h"

#include <algorithm>

namespace tiltlab::tactics {

namespace {

std::vector<std::array<int, 2>> placesOf(int cells, int width) {
    std::vector<std::array<int, 2>> places(cells);
    for (Cell cell = 0; cell < cells; ++cell) {
        places[cell] = {cell % width, cell / width};
    }
    return places;
}

} // namespace

Board::Board(int width, std::vector<Terrain> terrain)
    : width_(width),
      terrain_(std::move(terrain)),
      places_(placesOf(size(), width)),
      sight_(terrain_.size()),
      walks_{findWalks(Movement::Straight), findWalks(Movement::Diagonal)} {
    for (Cell from = 0; from < size(); ++from) {
        for (Cell to = 0; to < size() && isOpen(from); ++to) {
            sight_[from][to] = lineIsClear(from, to);
        }
    }
}

bool Board::isOpenAt(int column, int row) const {
    return column >= 0 && column < width_ && row >= 0 && row < height() && isOpen(cellAt(column, row));
}

bool Board::lineIsClear(Cell from, Cell to) const {
    const int columns = std::abs(column(to) - column(from));
    const int rows = std::abs(row(to) - row(from));
    const int across = column(to) < column(from) ? -1 : 1;
    const int down = row(to) < row(from) ? -width_ : width_;
    // Whole numbers tell exactly whether the line next crosses into a column (below 0), a row, or both.
    for (int lead = rows - columns; from != to;) {
        if (lead == 0 && !isOpen(from + across) && !isOpen(from + down)) {
            return false;
        }
        from += (lead <= 0 ? across : 0) + (lead >= 0 ? down : 0);
        lead += (lead <= 0 ? 2 * rows : 0) - (lead >= 0 ? 2 * columns : 0);
        if (!isOpen(from)) {
            return false;
        }
    }
    return true;
}

std::vector<Cell> Board::around(Cell centre, int radius) const {
    std::vector<Cell> cells;
    cells.reserve(std::min(2 * radius * (radius + 1) + 1, size()));
    for (int y = std::max(row(centre) - radius, 0); y <= std::min(row(centre) + radius, height() - 1); ++y) {
        const int spare = radius - std::abs(y - row(centre));
        const int last = std::min(column(centre) + spare, width_ - 1);
        for (int x = std::max(column(centre) - spare, 0); x <= last; ++x) {
            if (sees(centre, cellAt(x, y))) {
                cells.push_back(cellAt(x, y));
            }
        }
    }
    return cells;
}

std::span<const Cell> Board::within(Cell from, int steps, Movement movement) const {
    const std::vector<Cell>& all = walks(movement).nearestFirst[from];
    return {all.begin(), std::ranges::upper_bound(all, steps, {},
                                                  [&](Cell to) { return this->steps(from, to, movement); })};
}

std::vector<Cell> Board::findNeighbours(Cell cell, Movement movement) const {
    std::vector<Cell> cells;
    const int x = column(cell);
    const int y = row(cell);
    for (const int dy : {-1, 0, 1}) {
        for (const int dx : {-1, 0, 1}) {
            const int length = std::abs(dx) + std::abs(dy);
            if ((length == 1 || (length == 2 && movement == Movement::Diagonal)) && isOpen(cell) &&
                isOpenAt(x + dx, y + dy) && isOpenAt(x + dx, y) && isOpenAt(x, y + dy)) {
                cells.push_back(cellAt(x + dx, y + dy));
            }
        }
    }
    return cells;
}

Board::Walks Board::findWalks(Movement movement) const {
    Walks found;
    for (Cell cell = 0; cell < size(); ++cell) {
        found.neighbours.push_back(findNeighbours(cell, movement));
    }
    for (Cell from = 0; from < size(); ++from) {
        std::vector<std::int16_t>& counts = found.steps.emplace_back(size(), noWay);
        counts[from] = 0;
        std::vector<Cell>& reached = found.nearestFirst.emplace_back(1, from);
        for (std::size_t i = 0; i < reached.size(); ++i) {
            for (const Cell next : found.neighbours[reached[i]]) {
                if (counts[next] == noWay) {
                    counts[next] = static_cast<std::int16_t>(counts[reached[i]] + 1);
                    reached.push_back(next);
                }
            }
        }
    }
    return found;
}

} // namespace tiltlab::tactics
