#include "ui/panels/file_commands.h"

#include "core/study/csv.h"
#include "core/study/several_studies.h"
#include "ui/base/strings.h"
#include "ui/base/widgets.h"
#include "ui/editor/stage/stage_editor.h"
#include "ui/figures/report_file.h"
#include "ui/panels/file_dialogs.h"
#include "ui/panels/import_dialog.h"
#include "ui/panels/note_list.h"
#include "ui/share/shared_page.h"

#include <QCheckBox>
#include <QDir>
#include <QFileInfo>
#include <QMenu>
#include <QMessageBox>
#include <QSettings>

namespace tiltlab::ui {
namespace {

const QString recentKey = "recentFiles";

void remember(const Path& file) {
    constexpr int mostRecent = 10;
    QStringList files = QSettings().value(recentKey).toStringList();
    files.prepend(qs(std::filesystem::absolute(file).lexically_normal().string()));
    files.removeDuplicates();
    QSettings().setValue(recentKey, files.mid(0, mostRecent));
}

} // namespace

FileCommands::FileCommands(Models& models, QWidget& window) : models_(models), window_(window) {
    connect(&models.workspace, &Workspace::opened, this, remember);
    connect(&models.sweeper, &Sweeper::resumed, this,
            [this](const Path& study) { loadExperimentOf(study, true); });
    connect(&texts_, &TextCommands::stageMade, this,
            [this](const Path& file) { emit stagesOpened({{file.string()}}); });
    for (const Job* job : {&exporting_, &reporting_, &sharing_}) {
        connect(job, &Job::failed, this, [this](const QString& message) { showError(&window_, message); });
    }
}

void FileCommands::open(const QStringList& files, std::optional<std::int64_t> run) {
    std::vector<Path> studies;
    std::vector<StageChoice> stages;
    for (const QString& file : files) {
        attempt(&window_, [&, name = file.toStdString()] {
            const FileKind kind = kindOf(name, models_.document.worlds());
            if (contains({".csv", ".tsv"}, suffixOf(name))) {
                importFile(name);
            } else if (kind == FileKind::Study) {
                studies.emplace_back(name);
            } else if (kind == FileKind::Experiment) {
                openExperiment(name);
            } else if (kind == FileKind::Stage) {
                stages.push_back(
                    {contains(builtInStages(), name) ? name : std::filesystem::absolute(name).string()});
            } else {
                editStage(name);
            }
        });
    }
    if (!stages.empty()) {
        emit stagesOpened(stages);
    }
    if (!studies.empty()) {
        models_.workspace.open(studies, run);
        loadExperimentOf(studies.front(), true);
    }
}

void FileCommands::askToOpen() {
    open(askForFiles(&window_, tr("Open"),
                     {tr("Studies, experiments, stages and meshes (*.tiltlab *.toml *.lua *.sol *%1)")
                          .arg(qs(joined(models_.document.worlds().front()->info().meshSuffixes, " *"))),
                      tr("All files (*)")}));
}

void FileCommands::askToImport() {
    for (const QString& file :
         askForFiles(&window_, tr("Import"), {tr("Tables (*.csv *.tsv *.txt)"), tr("All files (*)")})) {
        importFile(toPath(file));
    }
}

void FileCommands::importFile(const Path& file) {
    auto* dialog = new ImportDialog(file, models_.document.worlds(), &window_);
    connect(dialog, &ImportDialog::imported, this,
            [this](const Path& study) { models_.workspace.open({study}); });
    dialog->open();
}

void FileCommands::listRecent(QMenu& menu) {
    menu.clear();
    for (const QString& file : QSettings().value(recentKey).toStringList()) {
        menu.addAction(withoutMnemonic(QFileInfo(file).fileName()), this, [this, file] { open({file}); })
            ->setStatusTip(file);
    }
    if (menu.isEmpty()) {
        menu.addAction(tr("No recent files"))->setEnabled(false);
    }
}

void FileCommands::listExamples(QMenu& menu) {
    for (const std::string& name : builtInExperiments()) {
        menu.addAction(qs(loadExperiment(name).name), this, [this, name] { open({qs(name)}); })
            ->setStatusTip(tr("Commands know it as %1").arg(qs(name)));
    }
}

void FileCommands::openExperiment(const std::string& name) {
    Experiment experiment = loadExperiment(name);
    const bool builtIn = contains(builtInExperiments(), name);
    if (!builtIn) {
        // The editor has no place for a name that it does not know, so a faulty file is refused, with its
        // line.
        planExperiment(experiment, models_.document.worlds());
    }
    if (mayDiscardEdits()) {
        models_.document.reset(std::move(experiment), builtIn ? Path() : std::filesystem::absolute(name));
        if (!builtIn) {
            remember(name);
        }
    }
}

void FileCommands::editStage(const std::string& name) {
    attempt(&window_, [&] {
        const std::shared_ptr<const StageFiles> source = models_.document.copyOfStage(name);
        const std::string suffix = suffixOf(source ? source->entry : name);
        try {
            if (suffix != ".lua") {
                return openEditor(draftOf(name, source.get()));
            }
        } catch (const InputError&) { // text that is not TOML is mended as text
            if (suffix != ".toml") {
                throw;
            }
        }
        texts_.editStage(name);
    });
}

void FileCommands::openEditor(StageDraft draft) {
    const auto saved = [this](const Path& file) {
        if (const std::vector<StageChoice>& stages = models_.document.experiment().stages;
            std::ranges::count(stages, file.string(), &StageChoice::file) == 0) {
            emit stagesOpened({{file.string()}});
        }
        models_.document.reloadStages();
    };
    openStageEditor(
        window_, std::move(draft),
        {models_.document.worlds(),
         [](QWidget* parent, const QString& suggested) {
             return askWhereToSave(parent, tr("Save Stage"), suggested, {tr("Stages (*.toml)")});
         },
         [](QWidget* parent) { return askForFiles(parent, tr("Add Meshes"), {tr("All files (*)")}); }, saved,
         [this](const Path& file) { texts_.editStage(file.string()); },
         std::bind_front(&PlayCommands::playUnsaved, &play_)});
}

void FileCommands::newExperiment() {
    if (mayDiscardEdits()) {
        const WorldInfo& world = models_.document.worlds().front()->info();
        models_.document.reset({.name = tr("New experiment").toStdString(),
                                .author = signingName(),
                                .stages = {loadExperiment(firstExperiment).stages.front()},
                                .agents = {{.kind = world.agents.front().name}}});
    }
}

void FileCommands::editExperimentOf(const Path& study) {
    if (mayDiscardEdits()) {
        loadExperimentOf(study, false);
    }
}

void FileCommands::loadExperimentOf(const Path& study, bool onlyIfUntouched) {
    using Loaded = std::pair<std::optional<Plan>, QString>;
    const auto load = [study, worlds = models_.document.worlds()](const std::stop_token& /*stop*/) -> Loaded {
        try {
            return {StudyReader(study).plan(worlds), {}};
        } catch (const InputError& error) {
            return {std::nullopt, qs(error.what())};
        }
    };
    loading_.start(load, [this, onlyIfUntouched](const Loaded& loaded) {
        const auto& [plan, problem] = loaded;
        ExperimentDocument& document = models_.document;
        if (plan && (!onlyIfUntouched || (document.file().empty() && document.undoStack().count() == 0))) {
            StageCache cache;
            for (std::size_t i = 0; i < plan->stages().size(); ++i) {
                cache[plan->experiment().stages[i].file] = plan->stages()[i];
            }
            document.reset(plan->experiment(), {}, std::move(cache));
        } else if (!onlyIfUntouched) {
            showError(&window_, problem);
        }
    });
}

bool FileCommands::saveExperiment() {
    return models_.document.file().empty() ? saveExperimentAs()
                                           : saveExperimentTo(Path(models_.document.file()));
}

bool FileCommands::saveExperimentAs() {
    const QString file = askWhereToSave(&window_, tr("Save Experiment"),
                                        qs(fileStem(models_.document.experiment().name) + ".toml"),
                                        {tr("Experiments (*.toml)")});
    return !file.isEmpty() && saveExperimentTo(toPath(file));
}

bool FileCommands::saveExperimentTo(const Path& file) {
    return attempt(&window_, [&] {
        models_.document.save(file);
        remember(file);
        emit done(tr("Saved %1").arg(qs(file.string())));
    });
}

bool FileCommands::mayDiscardEdits() {
    return models_.document.undoStack().isClean() ||
           mayLoseChanges(&window_, tr("The experiment"), [this] { return saveExperiment(); });
}

void FileCommands::saveStudyAs() {
    const QPointer<OpenStudy> study = models_.workspace.shownStudy();
    if (study.isNull()) {
        return; // it was closed, and the snapshot has yet to follow
    }
    const QString file = askWhereToSave(&window_, tr("Save Study As"), study->name() + ".tiltlab",
                                        {tr("Studies (*.tiltlab)")});
    if (file.isEmpty() || study.isNull()) {
        return;
    }
    const Path target = std::filesystem::weakly_canonical(toPath(file));
    if (target == study->path()) {
        return; // it is saved as it changes
    }
    if (std::ranges::count(models_.workspace.studies(), target, &OpenStudy::path) > 0) {
        showError(&window_, tr("%1 is open; close it first, or choose another name").arg(file));
        return;
    }
    const auto switchOver = [this, study](const Path& copy) {
        emit done(tr("Saved %1").arg(qs(copy.string())));
        if (!models_.sweeper.isSweeping(*study)) { // later stars and notes belong in the copy
            models_.workspace.open({copy});
        }
    };
    connect(study, &OpenStudy::savedAs, this, switchOver, Qt::SingleShotConnection);
    study->saveAs(target);
}

void FileCommands::exportReport() {
    const Snapshot snapshot = models_.workspace.snapshot();
    if (snapshot.paths.size() > 1) {
        showError(&window_, tr("A report is of one study; tick just one under Studies"));
        return;
    }
    const QString file =
        askWhereToSave(&window_, tr("Export Report"), qs(snapshot.paths.front().stem().string()) + ".pdf",
                       {tr("PDF (*.pdf)")});
    const auto make = [snapshot, worlds = models_.document.worlds()](const std::stop_token& /*stop*/) {
        return makeReport(snapshot.paths.front(), worlds, snapshot.filter);
    };
    const auto write = [this, file](const Report& report) {
        if (writeWithProgress(&window_, file,
                              [&](const auto& progress) { writeReport(report, toPath(file), progress); })) {
            emit done(tr("Saved %1").arg(file));
        }
    };
    if (!file.isEmpty()) {
        std::ranges::for_each(models_.workspace.studies(), &OpenStudy::storeNotes);
        reporting_.start(make, write, Job::Earlier::AllFinish);
    }
}

void FileCommands::share() {
    const QPointer<OpenStudy> study = models_.workspace.shownStudy();
    if (models_.workspace.snapshot().paths.size() > 1) {
        showError(&window_, tr("A page is of one study; tick just one under Studies"));
        return;
    }
    QMessageBox question(QMessageBox::NoIcon, tr("Share"),
                         tr("Share writes one page with the study's figures, replays, notes and scripts. It "
                            "opens offline, in any browser."),
                         QMessageBox::Ok | QMessageBox::Cancel, &window_);
    question.setCheckBox(new QCheckBox(tr("Leave out names, for a blind review")));
    const QString file =
        question.exec() == QMessageBox::Ok && !study.isNull()
            ? askWhereToSave(&window_, tr("Share"), study->name() + ".html", {tr("Page (*.html)")})
            : QString();
    if (file.isEmpty() || study.isNull()) {
        return;
    }
    study->storeNotes(); // and figures and titles, since the page is made from the file
    const auto write = [file, path = study->path(), worlds = models_.document.worlds(),
                        options =
                            ShareOptions{question.checkBox()->isChecked()}](const std::stop_token& /*stop*/) {
        return tr("Saved %1. %2")
            .arg(file, qs(joined(writeSharedPage(path, worlds, options, toPath(file)), " ")));
    };
    sharing_.start(write, [this](const QString& message) { emit done(message); }, Job::Earlier::AllFinish);
}

void FileCommands::exportRuns() {
    const Snapshot snapshot = models_.workspace.snapshot();
    const QString file =
        askWhereToSave(&window_, tr("Export Runs"), qs(snapshot.paths.front().stem().string()) + ".csv",
                       {tr("CSV (*.csv)")});
    const auto write = [file, snapshot](const std::stop_token& /*stop*/) {
        const RunTable table = readStudies(snapshot.paths, Hashes::Included);
        const Rows rows = selectRows(table, snapshot.filter);
        writeFile(toPath(file), [&](std::ostream& out) { writeRuns(out, table, rows); });
        return tr("Saved %1 in %2").arg(qs(counted(std::ssize(rows), "run")), file);
    };
    if (!file.isEmpty()) {
        exporting_.start(
            write, [this](const QString& message) { emit done(message); }, Job::Earlier::AllFinish);
    }
}

} // namespace tiltlab::ui
