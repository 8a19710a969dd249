#include "ui/panels/figures/overview_page.h"

#include "core/analysis/filter.h"
#include "ui/base/strings.h"
#include "ui/base/widgets.h"

#include <QBoxLayout>

namespace tiltlab::ui {
namespace {

QLabel* paragraph() {
    QLabel* label = plainLabel();
    label->setWordWrap(true);
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    return label;
}

QString bulleted(const Names& lines) {
    return lines.empty() ? QString() : plainTitle("•  " + joined(lines, "\n•  "));
}

} // namespace

OverviewPage::OverviewPage(Workspace& workspace)
    : workspace_(workspace),
      name_(headingLabel({})),
      byLine_(hintLabel()),
      description_(paragraph()),
      design_(paragraph()),
      findings_(paragraph()),
      stars_(hintLabel()),
      notes_(new NoteList(tr("A note on the study"))),
      files_(new QVBoxLayout) {
    setAccessibleName(tr("Overview"));
    setFrameShape(QFrame::NoFrame);
    setWidgetResizable(true);
    setBackgroundRole(QPalette::Base);
    QFont large = name_->font();
    large.setPointSizeF(large.pointSizeF() * 1.5);
    name_->setFont(large);
    name_->setWordWrap(true);
    auto* layout = new QVBoxLayout(new QWidget);
    layout->setContentsMargins(20, 12, 20, 12);
    for (QWidget* part : std::initializer_list<QWidget*>{
             name_, byLine_, description_, headingLabel(tr("Findings")), findings_,
             headingLabel(tr("What was varied")), design_, headingLabel(tr("Notes")), stars_, notes_,
             headingLabel(tr("Stages and scripts"))}) {
        layout->addSpacing(part->font().bold() && part != name_ ? 6 : 0);
        layout->addWidget(part);
    }
    layout->addLayout(files_);
    layout->addStretch();
    files_->setSpacing(0);
    setWidget(layout->parentWidget());
    widget()->setBackgroundRole(QPalette::Base);

    connect(&workspace, &Workspace::snapshotChanged, this, &OverviewPage::refresh);
    connect(&workspace, &Workspace::notesChanged, this, &OverviewPage::showNotes);
    connect(&reading_, &Job::failed, this,
            [this](const QString& message) { findings_->setText(sentence(message)); });
    connect(notes_, &NoteList::followed, this, [this](const Note& note) {
        if (note.run > 0) {
            workspace_.select({{0, note.run}}, note.frame);
        } else {
            emit figureWanted(note.figure);
        }
    });
}

void OverviewPage::showEvent(QShowEvent* /*event*/) {
    if (outdated_) {
        refresh(Job::Earlier::Dropped);
    }
}

void OverviewPage::refresh(Job::Earlier earlier) {
    showNotes();
    const OpenStudy* study = workspace_.shownStudy();
    outdated_ = !isVisible() || study == nullptr;
    if (outdated_) {
        return;
    }
    // The words come at once, and the findings when all runs have been through.
    const auto read = [path = study->path(), table = study->table(),
                       titles = workspace_.snapshot().titles](bool withFindings) {
        return [=](const std::stop_token& stop) {
            auto reader = std::make_unique<StudyReader>(path, stop);
            std::pair made(overviewOf(*reader), storedTexts(*reader));
            reader.reset(); // or a sweep that ends would wait
            if (withFindings) {
                addFindings(made.first, *table, table->allRows(), titles);
            }
            return made;
        };
    };
    const auto take = [this, path = study->path()](const std::pair<Overview, std::vector<StoredText>>& made) {
        present(made.first, made.second, path);
    };
    if (earlier == Job::Earlier::Dropped || name_->text().isEmpty()) {
        reading_.start(read(false), take, earlier);
        earlier = Job::Earlier::AllFinish;
    }
    reading_.start(read(true), take, earlier);
}

void OverviewPage::present(const Overview& overview, const std::vector<StoredText>& texts,
                           const Path& study) {
    name_->setText(qs(overview.name));
    byLine_->setText(qs(overview.byLine()));
    byLine_->setToolTip(plainTip(qs(overview.versions)));
    description_->setText(qs(overview.description).trimmed());
    description_->setVisible(!overview.description.empty());
    design_->setText(bulleted(overview.design));
    findings_->setText(bulleted(overview.findings));
    clearLayout(*files_);
    for (const StoredText& stored : texts) {
        QToolButton* open = iconButton("edit", tr("Open %1").arg(qs(stored.name)));
        open->setText(withoutMnemonic(qs(stored.name + ", " + stored.role)));
        open->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
        connect(open, &QToolButton::clicked, this, [=, this] { emit textWanted(study, stored); });
        files_->addWidget(open);
    }
    if (texts.empty()) {
        files_->addWidget(hintLabel(tr("The study holds none as text.")));
    }
}

void OverviewPage::showNotes() {
    OpenStudy* study = workspace_.shownStudy();
    const std::int64_t stars = study != nullptr ? std::ssize(study->notebook().stars) : 0;
    stars_->setText(
        tr("%1 with a star; Edit > Only Starred Runs lists them.").arg(qs(counted(stars, "run"))));
    stars_->setVisible(stars > 0);
    notes_->present(study, {}, [](const Note& /*note*/) { return true; });
}

} // namespace tiltlab::ui
