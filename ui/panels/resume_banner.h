// Offers to resume the studies whose sweeps an earlier window left unfinished, the latest first.
#pragma once

#include "ui/base/widgets.h"
#include "ui/models/sweeper.h"

namespace tiltlab::ui {

class ResumeBanner : public Banner {
    Q_OBJECT

public:
    explicit ResumeBanner(Sweeper& sweeper);

private:
    void offerNext();

    QStringList studies_ = Sweeper::unfinished();
};

} // namespace tiltlab::ui
