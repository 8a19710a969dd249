// The stage editor's knowledge of the tactics world.
#pragma once

#include "ui/base/job.h"
#include "ui/editor/board/board_tool.h"
#include "ui/editor/stage/world_editor.h"

namespace tiltlab::ui {

class BoardEditor : public WorldEditor {
    Q_OBJECT

public:
    BoardEditor(StageDocument& document, SceneView& view);

    void addTools(QToolBar& tools) override;
    QString hint() const override;
    std::vector<Entry> entries() const override;
    FieldInfos fieldsOf(const TomlPath& table) const override;
    std::vector<TomlPath> mentionsOf(const TomlPath& table) const override;
    void extendForm(TableForm& form, const TomlPath& table) override;
    Bounds boundsOfSelection() const override;
    bool needsOwnName(const std::string& /*list*/) const override { return true; }

private:
    void build();
    void resize(QSize cells);
    Names namesIn(const std::string& list) const;

    StageDocument& document_;
    BoardTool tool_;
    Job building_;
};

} // namespace tiltlab::ui
