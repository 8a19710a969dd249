// Some of a study's notes, each with its author and time, and a field in which to write another.
#pragma once

#include "ui/base/text_box.h"
#include "ui/models/open_study.h"

#include <QPointer>
#include <QWidget>

class QCheckBox;
class QVBoxLayout;

namespace tiltlab::ui {

/// The name under which the user signs.
std::string signingName();
void askForSigningName(QWidget* parent);

class NoteList : public QWidget {
    Q_OBJECT

public:
    using NoteFilter = std::function<bool(const Note&)>;

    explicit NoteList(const QString& invitation);

    /// A new note is on the run or the figure of `subject`. `study` may be null.
    void present(OpenStudy* study, const Note& subject, NoteFilter isShown);
    /// With this, a new note can be pinned to the frame that it gives.
    void offerFrames(std::function<int()> presentFrame);
    /// Stores what has been typed.
    void finishNote();

signals:
    /// The user wants to see what the note is on.
    void followed(const tiltlab::Note& note);

private:
    void listNotes();
    void addLine(const Note& note);

    QPointer<OpenStudy> study_;
    Note subject_;
    NoteFilter isShown_;
    std::vector<Note> listed_;
    std::optional<Note> edited_; ///< the one whose text is in the field
    std::function<int()> presentFrame_;
    QVBoxLayout* lines_;
    TextBox* field_;
    QCheckBox* atFrame_;
};

} // namespace tiltlab::ui
