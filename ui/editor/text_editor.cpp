#include "ui/editor/text_editor.h"

#include "core/experiment/library.h"
#include "ui/base/manual_view.h"
#include "ui/base/strings.h"
#include "ui/base/theme.h"
#include "ui/base/widgets.h"
#include "ui/editor/code_view.h"

#include <QBoxLayout>
#include <QCloseEvent>
#include <QMessageBox>
#include <QScreen>
#include <QSplitter>
#include <QStatusBar>
#include <QToolBar>

namespace tiltlab::ui {
namespace {

Language languageOf(const Path& file) {
    if (suffixOf(file) == ".lua") {
        return Language::Lua;
    }
    return suffixOf(file) == ".toml" ? Language::Toml : Language::Plain;
}

} // namespace

TextEditor::TextEditor(QWidget& parent, TextFile file, AskWhereToSave ask)
    : QMainWindow(&parent),
      file_(std::move(file)),
      ask_(std::move(ask)),
      code_(named(new CodeView(languageOf(file_.path)), tr("Text"))),
      fault_(new Banner),
      goToFault_(fault_->addButton(tr("Go to Line"), [this] { code_->goToLine(code_->markedLine()); })) {
    setAttribute(Qt::WA_DeleteOnClose);
    setAccessibleName(tr("Script editor"));
    setWindowTitle(tr("%1[*] – Script Editor").arg(qs(file_.path.filename().string())));
    resize((screen()->availableSize() * 0.9).boundedTo({1280, 760}));
    code_->setPlainText(qs(std::string(withoutByteOrderMark(file_.text))));
    addTools();

    auto* manual = new ManualView;
    manual->showPage(file_.manual);
    auto* left = new QWidget;
    left->setLayout(stack({code_, fault_}));
    auto* panes = new QSplitter;
    panes->addWidget(left);
    panes->addWidget(manual);
    panes->setSizes({780, 500});
    setCentralWidget(panes);
    code_->setFocus();
    statusBar()->showMessage(file_.onDisk ? QString() : tr("This is a copy. Saving asks where it goes."));

    pause_.setSingleShot(true);
    pause_.setInterval(300);
    connect(&pause_, &QTimer::timeout, this, &TextEditor::check);
    connect(code_->document(), &QTextDocument::contentsChange, &pause_, qOverload<>(&QTimer::start));
    connect(code_, &QPlainTextEdit::modificationChanged, this, &QWidget::setWindowModified);
    check();
}

void TextEditor::addTools() {
    QToolBar* tools = addToolBar(tr("Tools"));
    tools->setMovable(false);
    tools->toggleViewAction()->setVisible(false);
    tools->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    tools->setIconSize({16, 16});
    tools->addAction(icon("save"), tr("Save"), QKeySequence::Save, this, [this] { save(false); });
    tools->addAction(tr("Save As…"), Qt::CTRL | Qt::SHIFT | Qt::Key_S, this, [this] { save(true); });
    QAction* undo = tools->addAction(icon("undo"), tr("Undo"), code_, &QPlainTextEdit::undo);
    QAction* redo = tools->addAction(icon("redo"), tr("Redo"), code_, &QPlainTextEdit::redo);
    connect(code_, &QPlainTextEdit::undoAvailable, undo, &QAction::setEnabled);
    connect(code_, &QPlainTextEdit::redoAvailable, redo, &QAction::setEnabled);
    undo->setEnabled(false);
    redo->setEnabled(false);
    connect(addAction(tr("Close"), Qt::CTRL | Qt::Key_W), &QAction::triggered, this, &QWidget::close);
}

void TextEditor::check() {
    struct Finding {
        int line = 0;
        QString message;
        bool isFault = false;
    };
    TextFile typed = file_;
    typed.text = code_->toPlainText().toStdString();
    const auto judge = [typed](const std::stop_token& /*stop*/) {
        try {
            QStringList warnings = qs(typed.check(typed));
            std::ranges::transform(warnings, warnings.begin(), sentence);
            return Finding{0, warnings.join('\n')};
        } catch (const InputError& error) {
            const bool isOwn = Path(error.place().file).filename() == typed.path.filename();
            return Finding{isOwn ? error.place().line : 0, sentence(qs(isOwn ? error.cause() : error.what())),
                           true};
        }
    };
    checking_.start(judge, [this](const Finding& found) {
        isFaulty_ = found.isFault;
        showFault(found.line, found.message);
    });
}

void TextEditor::showFault(int line, const QString& message) {
    code_->markLine(line);
    fault_->setMessage(line > 0 ? tr("Line %1: %2").arg(line).arg(message) : message);
    goToFault_->setVisible(line > 0);
}

void TextEditor::showRemark(const QString& remark) {
    const QRegularExpression form(
        "(?:^|[ /])" + QRegularExpression::escape(qs(file_.path.filename().string())) + ":(\\d+): (.*)");
    if (isWindowModified() || isFaulty_) {
        return;
    }
    if (const QRegularExpressionMatch found = form.match(remark); found.hasMatch()) {
        showFault(found.captured(1).toInt(), sentence(found.captured(2)));
    } else if (code_->markedLine() > 0) {
        check();
    }
}

bool TextEditor::mayOverwrite() {
    FileSource disk("");
    return !disk.exists(file_.path.string()) || disk.read(file_.path.string()) == file_.text ||
           QMessageBox::question(
               this, tr("File Changed"),
               tr("Another program has changed the file since it was opened here. Replace it?"),
               QMessageBox::Yes | QMessageBox::Cancel, QMessageBox::Cancel) == QMessageBox::Yes;
}

bool TextEditor::save(bool elsewhere) {
    const bool asks = elsewhere || !file_.onDisk;
    const Path path = asks ? toPath(ask_(this, qs(file_.path.filename().string()))) : file_.path;
    bool written = false;
    attempt(this, [&] {
        if (path.empty() || (!asks && !mayOverwrite())) {
            return;
        }
        writeBeside(path.parent_path(), file_.beside);
        writeFile(path, code_->toPlainText().toStdString());
        written = true;
    });
    if (written) {
        pause_.stop();
        file_ = {path, true, code_->toPlainText().toStdString(), {}, file_.manual, file_.check};
        code_->document()->setModified(false);
        setWindowTitle(tr("%1[*] – Script Editor").arg(qs(path.filename().string())));
        statusBar()->showMessage(tr("Saved %1").arg(qs(path.string())), 10'000);
        check();
        emit saved(path);
    }
    return written;
}

void TextEditor::closeEvent(QCloseEvent* event) {
    event->setAccepted(!isWindowModified() ||
                       mayLoseChanges(this, tr("The text"), [this] { return save(false); }));
}

} // namespace tiltlab::ui
