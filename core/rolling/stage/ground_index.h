// Answers the probes' one question, whether a vertical segment meets the stage, from a grid laid over it.
#pragma once

#include "core/world/scene.h"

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

private:
    /// A triangle that is not upright, with its corners counter-clockwise from above.
    struct Facet {
        Triangle corners;
        float low = 0;
        float high = 0;

        bool contains(double x, double y) const;
        bool crosses(double x, double y, double bottom, double top) const;
    };

    struct Entry {
        std::uint32_t facet : 31;
        bool coversCell : 1; ///< true for most, which spares the exact test
    };

    /// The columns that a facet touches in one row of cells.
    struct Span {
        int row = 0;
        int first = 0;
        int last = 0;
    };

    void layGrid(const Bounds& bounds, double cellSize);
    std::vector<Span> spansOf(const Facet& facet) const;
    bool fitsIn(std::size_t budget) const;
    void fillCells();

    std::vector<Facet> facets_;
    double originX_ = 0;
    double originY_ = 0;
    double cellsPerMetre_ = 1;
    int columns_ = 0;
    int rows_ = 0;
    std::vector<std::uint32_t> firstEntry_; ///< for each cell, and one past the last
    std::vector<Entry> entries_;
};

} // namespace tiltlab::rolling
