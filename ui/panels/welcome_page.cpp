#include "ui/panels/welcome_page.h"

#include "ui/base/strings.h"
#include "ui/base/theme.h"
#include "ui/base/widgets.h"

#include <QBoxLayout>
#include <QPushButton>

namespace tiltlab::ui {

WelcomePage::WelcomePage(ExperimentDocument& document, QAction& run, QAction& open) {
    setBackgroundRole(QPalette::Base);
    setAutoFillBackground(true);
    auto* logo = new QLabel;
    logo->setPixmap(icon("tiltlab").pixmap(QSize(72, 72), devicePixelRatioF()));
    QLabel* name = headingLabel({});
    QFont large = name->font();
    large.setPointSizeF(large.pointSizeF() * 1.6);
    name->setFont(large);
    name->setWordWrap(true);
    QLabel* hint =
        hintLabel(tr("Press Run to sweep the experiment on the left. Figures fill in here as it goes, "
                     "and a click on any mark replays its run."));

    QLabel* description = plainLabel();
    description->setWordWrap(true);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(60, 8, 60, 8);
    layout->setSpacing(12);
    layout->addStretch();
    for (QLabel* label : {logo, name, description, hint}) {
        label->setAlignment(Qt::AlignCenter);
        layout->addWidget(label);
    }
    layout->addLayout(row({nullptr, pushButton(run), pushButton(open), nullptr}));
    layout->addStretch();
    connect(&document, &ExperimentDocument::validationChanged, this, [=, &document] {
        name->setText(qs(document.experiment().name));
        description->setText(qs(document.experiment().description).trimmed().left(900));
    });
}

} // namespace tiltlab::ui
