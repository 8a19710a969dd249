// Commands units turn by turn: choose what to do, see where it can be done, and click there.
#pragma once

#include "ui/play/hands.h"

class QBoxLayout;
class QCheckBox;

namespace tiltlab::ui {

class TurnHands : public Hands {
    Q_OBJECT

public:
    /// Each of `actors` has a box; the run's own agent plays those that are not ticked.
    TurnHands(SceneView& view, const Names& actors);

    /// Those that are left to the run's agent.
    Names delegated() const;
    /// For good, once an attempt has been made.
    void lockActors();

    void aim(const LiveRun& live) override;
    void hold(LiveRun* live) override;
    int advance(double seconds) override;

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    struct Offer {
        std::size_t choice = 0;
        ChoiceInfo info;
    };

    void listOffers();
    void withdrawOffers();
    void take(std::size_t choice);
    /// Of the chosen verb; may be null.
    const Offer* offerAt(QPointF place) const;
    void paintOffers(QPainter& painter) const;

    SceneView& view_;
    QBoxLayout* verbs_;
    std::map<std::string, QCheckBox*> actors_;
    LiveRun* live_ = nullptr;
    double shown_ = 0; ///< the frame, which lags while moves are played out
    std::vector<Offer> offers_;
    std::string verb_;
    QPointF pointer_;
    QPointF pressedAt_;
};

} // namespace tiltlab::ui
