// Answers the probes' one question, whether a vertical segment meets the stage, from a grid laid over it.
#pragma once

#include "core/rolling/geometry/vectors.h"

#include <cstdint>
#include <vector>

namespace tiltlab::rolling {

class GroundIndex {
public:
    explicit GroundIndex(const Mesh& mesh);

    /// Whether any triangle, of either winding, crosses the vertical at (x, y) between the two heights.
    bool hits(double x, double y, double low, double high) const {
        const double column = (x - originX_) * cellsPerMetre_;
        const double row = (y - originY_) * cellsPerMetre_;
        const bool inside = column >= 0 && column < columns_ && row >= 0 && row < rows_;
        if (!inside) {
            return false;
        }
        const int cell = static_cast<int>(row) * columns_ + static_cast<int>(column);
        for (std::uint32_t i = firstEntry_[cell]; i < firstEntry_[cell + 1]; ++i) {
            const Facet& facet = facets_[entries_[i].facet];
            const bool surely = entries_[i].coversCell && facet.low >= low && facet.high <= high;
            if (surely || facet.crosses(x, y, low, high)) {
                return true;
            }
        }
        return false;
    }

    /// Points on a circle, as the cosines and sines of their angles. They fill the processor's vector lanes.
    struct ProbeBatch {
        static constexpr std::size_t size = 8;
        std::array<float, size> cosines{};
        std::array<float, size> sines{};
    };
    static constexpr std::uint8_t unsure = 2;

    /// Writes what `hits` gives at each point of the batches, whose angles start from `centre` + `along`.
    /// Where that takes more than one cell's summary it writes `unsure`, and then returns false.
    bool probeRingFast(const Vec2& centre, const Vec2& along, std::span<const ProbeBatch> batches, double low,
                       double high, std::uint8_t* found) const;

private:
    /// A triangle that is not upright, with its corners counter-clockwise from above.
    struct Facet {
        Triangle corners;
        float low = 0;
        float high = 0;

        bool contains(double x, double y) const;
        /// Of its plane.
        double heightAt(double x, double y) const;
        bool crosses(double x, double y, double bottom, double top) const;
    };

    struct Entry {
        std::uint32_t facet : 31;
        bool coversCell : 1; ///< true for most, which spares the exact test
    };

    // A cell's summary has the lowest level of anything in it in its upper half, and the highest in its
    // lower, with this bit unless the cell is filled.
    static constexpr std::int32_t open = 1 << 14;
    static constexpr int topLevel = 16'000;
    static constexpr std::int32_t emptyCell = (topLevel + 2) << 16 | open;

    /// The columns that a facet touches in one row of cells.
    struct Span {
        int row = 0;
        int first = 0;
        int last = 0;
    };

    void layGrid(const Bounds& bounds, double cellSize);
    std::vector<Span> spansOf(const Facet& facet) const;
    bool fitsIn(std::size_t budget) const;
    /// Rounded down, and at most one beyond the lowest or the highest.
    int levelOf(double z) const;
    std::int32_t& summaryOf(int column, int row) {
        return summaries_[(row + 1) * (columns_ + 2) + column + 1];
    }
    /// Returns whether the facet fills the cell.
    bool summarize(const Facet& facet, int column, int row);
    void fillCells();
    void closeSeams(const Mesh& mesh);

    std::vector<Facet> facets_;
    double originX_ = 0;
    double originY_ = 0;
    double originZ_ = 0;
    double cellsPerMetre_ = 1;
    double levelsPerMetre_ = 1;
    int columns_ = 0;
    int rows_ = 0;
    std::vector<std::uint32_t> firstEntry_; ///< for each cell, and one past the last
    std::vector<Entry> entries_;
    std::vector<std::int32_t> summaries_ = std::vector(4, emptyCell); ///< with a rim of empty cells
};

} // namespace tiltlab::rolling
