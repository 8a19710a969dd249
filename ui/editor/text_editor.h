// The window in which scripts, and stages as text, are written: checked as they are typed, with the manual
// beside them.
#pragma once

#include "core/base/files.h"
#include "core/base/text.h"
#include "ui/base/job.h"

#include <QMainWindow>
#include <QTimer>

namespace tiltlab::ui {

class Banner;
class CodeView;

struct TextFile {
    Path path;           ///< or only a name, for one that is built in or comes out of a study
    bool onDisk = false; ///< otherwise saving asks where
    std::string text;
    FileMap beside; ///< of one that is not on the disk: the files that it refers to, which are saved with it
    QString manual; ///< a link to its part of the manual
    /// Throws an InputError on a fault, and returns any warnings. Any thread may call.
    std::function<Names(const TextFile&)> check;
};

class TextEditor : public QMainWindow {
    Q_OBJECT

public:
    using AskWhereToSave = std::function<QString(QWidget* parent, const QString& suggested)>;

    TextEditor(QWidget& parent, TextFile file, AskWhereToSave ask);

    const Path& path() const { return file_.path; }
    /// Marks the line if a run's remark, such as "mine.lua:7: ...", is of this file as it is saved.
    void showRemark(const QString& remark);

signals:
    void saved(const tiltlab::Path& file);

protected:
    void closeEvent(QCloseEvent* event) override;

private:
    void addTools();
    void check();
    void showFault(int line, const QString& message);
    bool save(bool elsewhere);
    bool mayOverwrite();

    TextFile file_; ///< as it was last read or saved
    AskWhereToSave ask_;
    CodeView* code_;
    Banner* fault_;
    QWidget* goToFault_;
    bool isFaulty_ = false;
    QTimer pause_;
    Job checking_;
};

} // namespace tiltlab::ui
