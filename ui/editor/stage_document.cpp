#include "ui/editor/stage_document.h"

#include "core/rolling/stage/stage_checks.h"
#include "core/rolling/world/other_balls.h"
#include "core/rolling/world/recorder.h"
#include "core/rolling/world/rolling_world.h"
#include "ui/base/edit.h"
#include "ui/base/strings.h"

#include <mutex>

namespace tiltlab::ui {

using namespace rolling;

/// Reads each mesh once, on whichever thread asks.
class StageDocument::Models {
public:
    explicit Models(FileMap files) : builtIn(std::move(files)) {}

    /// Through the text of its file, so that it meets every check that the file will.
    StageLayout build(const StageSpec& spec, Finished finished) {
        const auto model = [this](const std::string& path,
                                  const SourceLocation& /*askedFrom*/) -> const Model& {
            const std::scoped_lock turn(mutex_);
            FileSource files = builtIn.contains(path) ? FileSource(builtIn, "") : FileSource("");
            return read_.contains(path) ? read_.at(path)
                                        : read_.emplace(path, readModel(path, files, {})).first->second;
        };
        try {
            StageLayout layout = buildStage(
                readStageSpec(TomlNode::parse(stageText(spec), ""), allParameters()), model, finished);
            FileSource disk("");
            enlistOtherBalls(layout, disk);
            return layout;
        } catch (const InputError& error) {
            throw InputError(error.cause());
        }
    }

    const FileMap builtIn;

private:
    std::mutex mutex_;
    std::map<std::string, Model> read_;
};

StageDocument::StageDocument(const std::string& name, FileMap builtIn)
    : models_(std::make_shared<Models>(std::move(builtIn))) {
    StageSpec spec{.name = stemOf(name),
                   .bodies = {{.mesh = name.empty() ? "" : std::filesystem::absolute(name).string()}}};
    if (name.empty()) {
        spec = {.name = tr("New stage").toStdString(),
                .start = Triple{0, 0, 0.4},
                .bodies = {{.shape = "box", .size = {10, 20, 0.5}, .placement = {.position = {0, 7, -0.25}}}},
                .spots = {{.position = {0, 14, 0.4}}}};
    } else if (models_->builtIn.contains(name)) {
        spec = readStageSpec(TomlNode::parse(models_->builtIn.at(name), name), allParameters());
    } else if (suffixOf(name) == ".toml") {
        file_ = std::filesystem::absolute(name);
        spec = readStageSpec(TomlNode::parse(FileSource("").read(name), name), allParameters());
        const auto lengthen = [this](std::string& path) {
            path = path.empty() ? "" : (file_.parent_path() / path).lexically_normal().string();
        };
        std::ranges::for_each(spec.bodies, lengthen, &BodySpec::mesh);
        std::ranges::for_each(spec.spots, [&](SpotSpec& spot) { lengthen(spot.ball.file); });
    }
    connect(&building_, &Job::failed, this, [this](const QString& message) {
        error_ = message;
        emit previewChanged();
    });
    apply(spec, false);
}

void StageDocument::edit(const QString& description, const Change& change, bool typed) {
    StageSpec after = spec_;
    change(after);
    if (after != spec_) {
        undoStack_.push(new Edit<StageSpec>(description, spec_, std::move(after), typed,
                                            std::bind_front(&StageDocument::apply, this)));
    }
}

void StageDocument::apply(const StageSpec& spec, bool shownAlready) {
    spec_ = spec;
    const auto build = [spec, models = models_](const std::stop_token& /*stop*/) {
        const auto layout = std::make_shared<const StageLayout>(models->build(spec, Finished::No));
        StagePreview preview{layout,
                             std::make_shared<ReplaySet>(std::vector<RunReplay>{{{}, previewOf(*layout)}}),
                             warningsOn(*layout)};
        if (!layout->hasGoal()) {
            preview.warnings.push_back(
                tr("there is no goal yet; add one, and click where it belongs").toStdString());
        }
        return preview;
    };
    const auto take = [this](StagePreview preview) {
        preview_ = std::move(preview);
        error_.clear();
        emit previewChanged();
    };
    building_.start(build, take, Job::Earlier::Finishes);
    if (!shownAlready) {
        emit reshaped();
    }
}

void StageDocument::save(const Path& file) {
    models_->build(spec_, Finished::Yes);
    const Path folder = std::filesystem::absolute(file).parent_path();
    StageSpec saved = spec_;
    for (BodySpec& body : saved.bodies) {
        if (const auto mesh = models_->builtIn.find(body.mesh); mesh != models_->builtIn.end()) {
            if (FileSource there(folder); there.exists(body.mesh) && there.read(body.mesh) != mesh->second) {
                throw InputError(
                    {body.mesh},
                    "the stage's mesh would replace another file of this name; save it in another folder");
            }
            writeFile(folder / body.mesh, mesh->second);
        } else if (!body.mesh.empty()) {
            body.mesh = Path(body.mesh).lexically_proximate(folder).generic_string();
        }
    }
    for (SpotSpec& spot : saved.spots) {
        if (std::string& script = spot.ball.file; !script.empty()) {
            script = std::filesystem::absolute(script).lexically_proximate(folder).generic_string();
        }
    }
    writeFile(file, stageText(saved));
    file_ = std::filesystem::absolute(file);
    undoStack_.setClean();
}

} // namespace tiltlab::ui
