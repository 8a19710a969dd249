#include "ui/panels/note_list.h"

#include "core/base/system.h"
#include "ui/base/strings.h"
#include "ui/base/widgets.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QInputDialog>
#include <QSettings>

namespace tiltlab::ui {

std::string signingName() {
    return QSettings().value("name", qs(userName())).toString().toStdString();
}

void askForSigningName(QWidget* parent) {
    bool accepted = false;
    const QString name = QInputDialog::getText(parent, NoteList::tr("Your Name"),
                                               NoteList::tr("New notes and experiments are signed with:"),
                                               QLineEdit::Normal, qs(signingName()), &accepted);
    if (accepted) {
        QSettings().setValue("name", name.trimmed());
    }
}

NoteList::NoteList(const QString& invitation)
    : lines_(new QVBoxLayout),
      field_(new TextBox(invitation, 6)),
      atFrame_(named(new QCheckBox(tr("At this frame")), tr("At this frame"))) {
    field_->setStatusTip(tr("Ctrl+Return, or a click elsewhere, stores the note."));
    atFrame_->setFocusPolicy(Qt::TabFocus); // a click on it must not end the note
    atFrame_->hide();
    lines_->setSpacing(6);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addLayout(lines_);
    layout->addLayout(row({field_, atFrame_}));
    layout->addStretch();
    setFocusProxy(field_);
    connect(field_, &TextBox::finished, this, &NoteList::finishNote);
}

void NoteList::offerFrames(std::function<int()> presentFrame) {
    presentFrame_ = std::move(presentFrame);
    atFrame_->show();
}

void NoteList::present(OpenStudy* study, const Note& subject, NoteFilter isShown) {
    const bool isOther = study != study_ || subject != subject_;
    if (isOther) {
        finishNote();
    }
    study_ = study;
    subject_ = subject;
    isShown_ = std::move(isShown);
    field_->setEnabled(study != nullptr && study->writable());
    atFrame_->setEnabled(field_->isEnabled());
    field_->setPlaceholderText(study == nullptr || study->writable() ? field_->accessibleName()
                                                                     : tr("The study is read-only"));
    listNotes();
}

void NoteList::finishNote() {
    const std::string text = field_->toPlainText().trimmed().left(Notebook::longestNote).toStdString();
    const std::optional<Note> old = std::exchange(edited_, {});
    field_->clear();
    Note note = old.value_or(subject_);
    note.text = text;
    if (!old) {
        note.author = signingName();
        note.time = std::time(nullptr);
        note.frame = atFrame_->isChecked() ? std::optional(presentFrame_()) : std::nullopt;
    }
    if (!study_.isNull() && !text.empty() && note != old) {
        study_->changeNotebook({.notes = {note}}, {.notes = old ? std::vector{*old} : std::vector<Note>()});
    }
}

void NoteList::listNotes() {
    std::vector<Note> notes;
    if (!study_.isNull()) {
        std::ranges::copy_if(study_->notebook().notes, std::back_inserter(notes), isShown_);
    }
    if (std::exchange(listed_, notes) != notes) {
        clearLayout(*lines_);
        std::ranges::for_each(notes, std::bind_front(&NoteList::addLine, this));
    }
}

void NoteList::addLine(const Note& note) {
    QLabel* text = plainLabel(qs(note.text));
    text->setWordWrap(true);
    text->setTextInteractionFlags(Qt::TextSelectableByMouse);
    QLabel* signature = hintLabel(qs(note.signature()));
    QBoxLayout* foot = row({signature});
    foot->setStretch(0, 1);
    const auto addButton = [&](QToolButton* button, const std::function<void()>& pressed) {
        button->setIconSize({13, 13});
        connect(button, &QToolButton::clicked, this, pressed);
        foot->addWidget(button);
    };
    if (note.frame || note.run != subject_.run || note.figure != subject_.figure) {
        const QString subject = note.run > 0 ? tr("Run %1").arg(note.run) : tr("Figure");
        QToolButton* show = iconButton(
            "play", note.run == subject_.run && note.frame ? tr("Frame %1").arg(*note.frame) : subject);
        show->setText(show->accessibleName());
        show->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
        addButton(show, [this, note] { emit followed(note); });
    }
    if (study_->writable()) {
        addButton(iconButton("edit", tr("Edit the note")), [this, note] {
            finishNote();
            edited_ = note;
            field_->setPlainText(qs(note.text));
            field_->setFocus();
        });
        addButton(iconButton("remove", tr("Remove the note")), [this, note] {
            if (!study_.isNull() && confirms(this, tr("Remove the note? That cannot be undone."))) {
                study_->changeNotebook({}, {.notes = {note}});
            }
        });
    }
    QBoxLayout* line = stack({text});
    line->addLayout(foot);
    lines_->addLayout(line);
}

} // namespace tiltlab::ui
