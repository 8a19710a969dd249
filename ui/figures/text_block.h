// A label set in lines, with its italics, subscripts and superscripts. Any thread may measure and paint one.
#pragma once

#include <QFont>
#include <QSizeF>
#include <cmath>
#include <string>

class QPainter;

namespace tiltlab::ui {

/// The room that a label has.
struct TextRoom {
    qreal width = INFINITY;
    int lines = 4; ///< a label that needs more loses its middle
    Qt::Alignment alignment = Qt::AlignHCenter;
};

class TextBlock {
public:
    static constexpr qreal linePitch = 1.15; ///< in ems

    /// `font` is sized in pixels. An empty label has no size.
    TextBlock(std::string label, const QFont& font, const TextRoom& room = {});

    const std::string& label() const { return label_; }
    QSizeF size() const { return size_; }
    int lines() const { return lines_; }
    bool isShortened() const { return shortened_; }
    /// Whether it is all there, with no line ending inside a word.
    bool isWhole() const { return !shortened_ && !breaksWord_; }

    /// With its top left at the origin, in the painter's pen.
    void paint(QPainter& painter) const;

private:
    void measure();

    std::string label_;
    QFont font_;
    TextRoom room_;
    QSizeF size_{0, 0};
    int lines_ = 0;
    bool shortened_ = false;
    bool breaksWord_ = false;
};

} // namespace tiltlab::ui
