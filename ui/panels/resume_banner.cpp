#include "ui/panels/resume_banner.h"

#include "ui/base/strings.h"

#include <QFileInfo>
#include <QPushButton>

namespace tiltlab::ui {

ResumeBanner::ResumeBanner(Sweeper& sweeper) {
    studies_.removeIf([](const QString& study) { return !QFileInfo::exists(study); });
    QPushButton* resume = addButton(tr("Resume"), [this, &sweeper] {
        sweeper.resume(toPath(studies_.takeLast()));
        offerNext();
    });
    addButton(tr("Dismiss"), [this] {
        Sweeper::forget(studies_.takeLast());
        offerNext();
    });
    connect(&sweeper, &Sweeper::changed, this,
            [resume, &sweeper] { resume->setEnabled(sweeper.state() == Sweeper::State::Idle); });
    offerNext();
}

void ResumeBanner::offerNext() {
    setMessage(studies_.isEmpty()
                   ? QString()
                   : tr("The sweep of %1 was not finished.").arg(QFileInfo(studies_.last()).fileName()));
}

} // namespace tiltlab::ui
