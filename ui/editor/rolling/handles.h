// The arrows, rings and knobs by which the selection is moved, turned and sized.
#pragma once

#include "ui/editor/rolling/placed_part.h"

#include <QPolygonF>

class QPainter;

namespace tiltlab::ui {

enum class Manipulation : std::uint8_t { Move, Turn, Size };

struct Handle {
    Manipulation manipulation = Manipulation::Move;
    int axis = -1; ///< of the stage, or for a size, of the part; -1 where a part is grabbed itself
    Vec3 origin = Vec3::Zero();
    Vec3 direction = Vec3::UnitZ(); ///< along which it moves, or about which it turns
    QPolygonF outline;              ///< in the picture
};

/// Without those that are seen end on. They are equally large at any distance.
std::vector<Handle> handlesOf(std::span<const PlacedPart> selected, Manipulation manipulation,
                              const Projection& projection);

/// May be null.
const Handle* handleAt(std::span<const Handle> handles, QPointF place);

void paintHandle(QPainter& painter, const Handle& handle, bool isHot);

} // namespace tiltlab::ui
