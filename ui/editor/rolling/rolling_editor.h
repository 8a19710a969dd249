// The stage editor's knowledge of the rolling world.
#pragma once

#include "ui/base/job.h"
#include "ui/editor/stage/world_editor.h"

#include <QTimer>

class QMenu;

namespace tiltlab::rolling {
struct PartKind;
}

namespace tiltlab::ui {

class PartTool;

class RollingEditor : public WorldEditor {
    Q_OBJECT

public:
    RollingEditor(StageDocument& document, SceneView& view, Playback& playback,
                  std::function<QStringList(QWidget*)> askForMeshes);

    void addTools(QToolBar& tools) override;
    QString hint() const override;
    std::vector<Entry> entries() const override;
    FieldInfos fieldsOf(const TomlPath& table) const override;
    std::vector<TomlPath> mentionsOf(const TomlPath& table) const override;
    void extendForm(TableForm& form, const TomlPath& table) override;
    Bounds boundsOfSelection() const override;
    std::vector<TomlPath> dependentsOf(const TomlPath& table) const override;
    bool needsOwnName(const std::string& list) const override { return list == "waypoint" || list == "body"; }

private:
    void build();
    void tryNavigator();
    void solve();
    QMenu* makeAddMenu();
    void add(const rolling::PartKind& kind, const std::string& keys);
    void addStop(const TomlPath& body);
    void addFaceField(TableForm& form, const TomlPath& body);
    Names namesIn(const std::string& list) const;

    StageDocument& document_;
    SceneView& view_;
    std::function<QStringList(QWidget*)> askForMeshes_;
    PartTool* tool_;
    bool showsRoute_ = true;
    Job building_;
    QTimer pause_; ///< before the navigator tries a stage that is still being dragged
    Job navigating_;
    Job solving_{tr("Searching for a way")};
    QStringList warnings_;
};

} // namespace tiltlab::ui
