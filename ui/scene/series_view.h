// The lead's time series, a strip for each group, with its scale and its values at the cursor. Those of
// ghosts are dashed, in the ghosts' colours.
#pragma once

#include "ui/scene/time_views.h"

namespace tiltlab::ui {

class SeriesView : public TimeView {
    Q_OBJECT

public:
    struct Curve {
        const TimeSeries* series = nullptr;
        std::size_t run = 0;
    };

    struct Strip {
        std::vector<Curve> curves; ///< the lead's first
        float low = 0;
        float high = 1e-3F;
    };

    explicit SeriesView(Playback& played);

    const std::vector<Strip>& strips() const { return strips_; }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void gatherStrips();
    QRectF plotOf(std::size_t strip) const;
    void paintCurves();
    void paintValues(QPainter& painter, std::size_t strip) const;

    std::vector<Strip> strips_;
    QPixmap curves_; ///< they stay the same from frame to frame
    QColor curvesPaper_;
};

} // namespace tiltlab::ui
