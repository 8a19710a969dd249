#include "ui/play/turn_hands.h"

#include "ui/base/colours.h"
#include "ui/base/strings.h"
#include "ui/base/widgets.h"
#include "ui/scene/overlay_painter.h"

#include <QCheckBox>
#include <QMouseEvent>
#include <QPainter>

namespace tiltlab::ui {
namespace {

QPolygonF outlineAbout(Point centre, float half, const Projection& projection) {
    return tileOutline({centre.x - half, centre.y - half, centre.z},
                       {centre.x + half, centre.y + half, centre.z}, projection);
}

} // namespace

TurnHands::TurnHands(SceneView& view, const Names& actors) : view_(view), verbs_(row({})) {
    QBoxLayout* line = row({});
    line->setContentsMargins(8, 4, 8, 4);
    line->addLayout(verbs_);
    line->addStretch();
    line->addWidget(plainLabel(tr("You command")));
    for (const std::string& actor : actors) {
        auto* box = actors_[actor] = new QCheckBox(withoutMnemonic(qs(actor)));
        box->setChecked(true);
        box->setFocusPolicy(Qt::TabFocus);
        line->addWidget(box);
    }
    auto* content = new QWidget;
    content->setLayout(line);
    content->setMinimumHeight(2 * fontMetrics().height() + 6); // with buttons or without
    content->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    setLayout(stack({content}));
    view.installEventFilter(this);
    view.setMouseTracking(true);
    connect(&view, &SceneView::painting, this, &TurnHands::paintOffers);
}

Names TurnHands::delegated() const {
    Names names;
    for (const auto& [actor, box] : actors_) {
        names.insert(names.end(), box->isChecked() ? 0 : 1, actor);
    }
    return names;
}

void TurnHands::lockActors() {
    std::ranges::for_each(actors_, [](const auto& actor) { actor.second->setEnabled(false); });
}

void TurnHands::aim(const LiveRun& /*live*/) {
    view_.setCamera({.yaw = 0, .pitch = 55, .framed = view_.viewState().replays->bounds()});
    view_.setLayerShown("Reach", false); // the offers show it
}

void TurnHands::hold(LiveRun* live) {
    live_ = live;
    shown_ = view_.viewState().frame;
    withdrawOffers();
}

int TurnHands::advance(double seconds) {
    constexpr double haste = 2;
    const Recording& recording = *live_->recording();
    shown_ = std::min<double>(shown_ + haste * seconds / recording.frameSeconds, recording.lastFrame);
    if (shown_ == recording.lastFrame && offers_.empty() && !live_->run().hasEnded()) {
        if (actors_.at(live_->run().actor())->isChecked()) {
            listOffers();
        } else {
            live_->step();
        }
    }
    return static_cast<int>(shown_);
}

void TurnHands::withdrawOffers() {
    offers_.clear();
    clearLayout(*verbs_);
    view_.update();
}

void TurnHands::listOffers() {
    const std::vector<bool> legal = live_->run().legalChoices();
    Names verbs;
    for (std::size_t choice = 0; choice < legal.size(); ++choice) {
        if (legal[choice]) {
            addOnce(verbs, offers_.emplace_back(Offer{choice, live_->run().describe(choice)}).info.verb);
        }
    }
    std::ranges::rotate(verbs, verbs.begin() + 1); // the first choice ends the turn
    verb_ = verbs.front();
    verbs_->addWidget(headingLabel(qs(capitalised(live_->run().actor()))));
    for (int number = 1; const std::string& verb : verbs) {
        const Offer& first =
            *std::ranges::find(offers_, verb, [](const Offer& offer) { return offer.info.verb; });
        auto* button = new QPushButton(withoutMnemonic(qs(capitalised(verb))));
        button->setFocusPolicy(Qt::TabFocus);
        button->setCheckable(first.info.place.has_value());
        button->setAutoExclusive(true);
        button->setChecked(verb == verb_);
        button->setShortcut(first.info.place ? Qt::Key_0 + number++ : Qt::Key_Space);
        button->setToolTip(plainTip(qs(first.info.help) + " (" + button->shortcut().toString() + ")"));
        connect(button, &QPushButton::clicked, this, [this, first] {
            verb_ = first.info.verb;
            view_.update();
            if (!first.info.place && !offers_.empty()) {
                take(first.choice);
            }
        });
        verbs_->addWidget(button);
    }
    view_.showLive(live_->recording(), live_->recording()->lastFrame);
}

void TurnHands::take(std::size_t choice) {
    withdrawOffers();
    live_->step({static_cast<double>(choice)});
}

const TurnHands::Offer* TurnHands::offerAt(QPointF place) const {
    const Projection projection = view_.projection();
    const auto found = std::ranges::find_if(offers_, [&](const Offer& offer) {
        return offer.info.verb == verb_ && offer.info.place &&
               outlineAbout(*offer.info.place, 0.5F, projection).containsPoint(place, Qt::OddEvenFill);
    });
    return found == offers_.end() ? nullptr : &*found;
}

bool TurnHands::eventFilter(QObject* /*watched*/, QEvent* event) {
    const auto* mouse = dynamic_cast<const QMouseEvent*>(event);
    if (mouse == nullptr || offers_.empty()) {
        return false;
    }
    pointer_ = mouse->position();
    view_.update();
    if (event->type() == QEvent::MouseButtonPress || event->type() == QEvent::MouseButtonDblClick) {
        pressedAt_ = pointer_;
    } else if (const Offer* offer = offerAt(pointer_);
               offer != nullptr && event->type() == QEvent::MouseButtonRelease &&
               mouse->button() == Qt::LeftButton && (pointer_ - pressedAt_).manhattanLength() < 4) {
        take(offer->choice);
    }
    return event->type() == QEvent::MouseButtonDblClick; // a drag still turns the camera
}

void TurnHands::paintOffers(QPainter& painter) const {
    const Projection projection = view_.projection();
    const auto paintCell = [&](Point centre, QColor colour, int alpha) {
        painter.setPen(QPen(colour, 1.2));
        colour.setAlpha(alpha);
        painter.setBrush(colour);
        painter.drawConvexPolygon(outlineAbout(centre, 0.44F, projection));
    };
    for (const Offer& offer : offers_) {
        if (offer.info.verb == verb_ && offer.info.place) {
            paintCell(*offer.info.place, seriesColour(offer.info.area.empty() ? 0 : 1),
                      offer.info.effects.empty() ? 40 : 110);
        }
    }
    if (const Offer* offer = offerAt(pointer_)) {
        for (const Point cell :
             offer->info.area.empty() ? std::vector{*offer->info.place} : offer->info.area) {
            paintCell(cell, seriesColour(offer->info.area.empty() ? 0 : 3), 130);
        }
        const DepthBuffer onTop;
        OverlayPainter overlay(painter, view_.viewState(), projection, onTop, 1);
        for (const auto& [cell, effect] : offer->info.effects) {
            overlay.at(toVector(cell),
                       [&, words = qs(effect)](QPointF at) { overlay.label(at + QPointF(12, 0), words); });
        }
    }
}

} // namespace tiltlab::ui
