#include "ui/editor/stage/stage_document.h"

#include "ui/base/edit.h"

namespace tiltlab::ui {
namespace {

std::string changedText(const std::string& text, const StageDocument::Change& change) {
    TomlEdit edit(text);
    change(edit);
    return edit.text();
}

/// From the folder, unless the two have only the root in common, as an installed level and a home have.
std::string pathFrom(const Path& folder, const Path& file) {
    const Path whole = std::filesystem::absolute(file).lexically_normal();
    const bool related =
        folder.has_relative_path() && *whole.relative_path().begin() == *folder.relative_path().begin();
    return (related ? whole.lexically_proximate(folder) : whole).generic_string();
}

} // namespace

StageDocument::StageDocument(StageDraft draft)
    : draft_(std::move(draft)), file_(draft_.file), onDisk_(draft_.text), files_(draft_.file.parent_path()) {
    for (const auto& [path, bytes] : draft_.beside) {
        files_.substitute(path, bytes);
    }
    apply({draft_.text, {}}, true);
}

std::span<const TomlNode> StageDocument::itemsAt(const TomlPath& path) const {
    const TomlNode* list = at(path);
    return list != nullptr && list->isList() ? list->items() : std::span<const TomlNode>();
}

std::string StageDocument::textAt(const TomlPath& path) const {
    const TomlNode* node = at(path);
    return node == nullptr || node->isList() || node->isTable() ? "" : toText(node->value());
}

std::optional<double> StageDocument::numberAt(const TomlPath& path) const {
    try {
        const TomlNode* node = at(path);
        return node != nullptr ? std::optional(node->number(-1e15, 1e15)) : std::nullopt;
    } catch (const InputError&) {
        return std::nullopt;
    }
}

std::function<LoadedStage()> StageDocument::loader(const Worlds& worlds) const {
    return [file = draft_.file.parent_path() / (stem() + ".toml"), text = text(), beside = draft_.beside,
            worlds] { return loadUnsavedStage(file, text, worlds, beside); };
}

void StageDocument::apply(const State& state, bool shownAlready) {
    root_ = TomlNode::parse(state.text, draft_.name);
    state_ = state;
    variables_.clear();
    if (const TomlNode* declared = root_.find("variable"); declared != nullptr && declared->isTable()) {
        for (const TomlNode& variable : declared->members()) {
            variables_[variable.key()] = numberAt({"variable", variable.key(), "default"}).value_or(0);
        }
    }
    root_.bind(std::make_shared<const Settings>(variables_));
    emit changed();
    if (!shownAlready) {
        emit reshaped();
    }
}

void StageDocument::select(Selection selection) {
    if (selection != state_.selection) {
        state_.selection = std::move(selection);
        emit reshaped();
    }
}

void StageDocument::push(const QString& description, const State& before, State after, bool typed) {
    if (after.text != before.text) {
        undoStack_.push(new Edit<State>(description, before, std::move(after), typed,
                                        std::bind_front(&StageDocument::apply, this)));
    }
}

void StageDocument::edit(const QString& description, const std::vector<Change>& changes,
                         std::optional<Selection> selection) {
    State after{state_.text, std::move(selection).value_or(state_.selection)};
    for (const Change& change : changes) {
        after.text = changedText(after.text, change);
    }
    push(description, state_, std::move(after), false);
}

void StageDocument::type(const QString& description, const Change& change) {
    push(description, state_, {changedText(state_.text, change), state_.selection}, true);
}

void StageDocument::drag(const Change& change) {
    beforeDrag_ = beforeDrag_.value_or(state_);
    if (std::string text = changedText(beforeDrag_->text, change); text != state_.text) {
        apply({std::move(text), state_.selection}, true);
    }
}

void StageDocument::finishDrag(const QString& description) {
    if (const std::optional<State> before = std::exchange(beforeDrag_, {})) {
        push(description, *before, state_, false);
    }
}

void StageDocument::cancelDrag() {
    if (const std::optional<State> before = std::exchange(beforeDrag_, {})) {
        apply(*before, false);
    }
}

bool StageDocument::changedOnDisk() const {
    FileSource disk("");
    return !file_.empty() && disk.exists(file_.string()) && disk.read(file_.string()) != onDisk_;
}

void StageDocument::save(const Path& file, const std::vector<TomlPath>& references) {
    const Path target = std::filesystem::absolute(file).lexically_normal();
    const Path home = draft_.file.parent_path();
    const std::string saved = changedText(state_.text, [&](TomlEdit& edit) {
        for (const TomlPath& reference : references) {
            const std::string path = textAt(reference);
            const bool staysRight = Path(path).is_absolute()
                                        ? !draft_.file.empty() && draft_.text.find(path) != std::string::npos
                                        : draft_.beside.contains(path) || home == target.parent_path();
            if (!path.empty() && !staysRight) {
                edit.set(reference, tomlText(pathFrom(target.parent_path(), home / path)));
            }
        }
    });
    writeBeside(target.parent_path(), draft_.beside);
    writeFile(target, saved);
    file_ = target;
    onDisk_ = saved;
    undoStack_.setClean();
}

} // namespace tiltlab::ui
