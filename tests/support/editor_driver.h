// Works the stage editor by places of its stage.
#pragma once

#include "tests/support/driver.h"
#include "tests/support/folder.h"

#include <QLineEdit>

namespace tiltlab::test {

class EditorDriver : public Driver {
public:
    using Driver::Driver;

    ui::SceneView& view() { return find<ui::SceneView>("Stage"); }

    QPointF placeOf(QVector3D point) {
        settle();
        return view().projection().toPicture(point).value();
    }

    /// What the three fields of this name say.
    QVector3D positionOf(const QString& field) {
        const auto part = [&](const char* axis) { return find<QLineEdit>(field + axis).text().toFloat(); };
        return {part(" X"), part(" Y"), part(" Z")};
    }

    void key(const QKeySequence& keys) {
        press(keys);
        settle();
    }

    void clickAt(QVector3D point, Qt::KeyboardModifiers modifiers = {}) {
        const QPointF place = placeOf(point);
        click(view(), place, modifiers);
        settle();
    }

    void dragBy(QVector3D from, QVector3D shift) {
        const QPolygonF path{placeOf(from), placeOf(from + shift / 2), placeOf(from + shift)};
        drag(view(), path);
        settle();
    }

    /// By the arrow of a part at `centre` that points along the shift, or against it.
    void dragArrow(QVector3D centre, QVector3D shift) {
        const QVector3D axis = shift * shift / shift.lengthSquared();
        settle();
        dragBy(centre + axis * static_cast<float>(60 / view().projection().scaleAt(centre)), shift);
    }

    /// Saves the stage, under `stem` if it has no file yet, and gives the file's text.
    std::string saved(const std::string& stem = {}) {
        if (!stem.empty()) {
            expectFile(stem);
        }
        click("Save");
        settle();
        return bytesOf(models.document.experiment().stages.back().file);
    }
};

} // namespace tiltlab::test
