// The parts of a figure that are not its marks, each at its place on the page.
#pragma once

#include "ui/figures/plot_style.h"
#include "ui/figures/text_block.h"

#include <QTransform>

namespace tiltlab::ui {

struct PlacedText {
    TextBlock block;
    QTransform transform; ///< from the block to the page
    Label label;
    std::string option; ///< of a figure's style, by which these words can be replaced
    QColor ink;         ///< invalid for the figure's

    /// The point at `anchor` of the block, from {0, 0} at its top left to {1, 1}, lies on `at`.
    PlacedText(TextBlock text, QPointF at, QPointF anchor, Label of, qreal degrees = 0);

    /// Less `inset` above and below, where letters do not fill it.
    QPolygonF outline(qreal inset = 0) const;
    QRectF bounds() const { return outline().boundingRect(); }
    bool overlaps(const PlacedText& other, qreal inset) const;
};

/// How one category's marks look, in a legend.
struct KeySample {
    QRectF rect;
    int category = 0;
};

/// It is upright if it is taller than wide.
struct ColourBar {
    QRectF rect;
};

struct Drawing {
    std::vector<PlacedText> texts;
    QList<QLineF> lines;     ///< axes and ticks
    QList<QLineF> gridLines; ///< under the marks
    std::vector<KeySample> samples;
    std::vector<ColourBar> colourBars;
    QRectF backing; ///< of a legend that lies on a panel
    Names warnings;

    /// An empty text is left out, and one that was shortened gives a warning.
    void add(PlacedText text);
    void add(const Drawing& other, QPointF shift = {});
    /// Of all but the grid's lines.
    QRectF bounds() const;
};

/// For a warning: "'The beginning of a long…'"
std::string quotedLabel(const Label& label);

} // namespace tiltlab::ui
