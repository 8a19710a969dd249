// The part of the stage editor that knows a world: what its stages hold, how they look, and what the mouse
// does.
#pragma once

#include "core/base/toml_field.h"
#include "ui/editor/stage/stage_document.h"
#include "ui/scene/scene_view.h"

class QToolBar;

namespace tiltlab::ui {

class TableForm;

class WorldEditor : public QObject {
    Q_OBJECT

public:
    /// A row of the list of parts.
    struct Entry {
        TomlPath path;
        QString title;
    };

    virtual void addTools(QToolBar& tools) = 0;
    /// A line on what the mouse does.
    virtual QString hint() const = 0;
    virtual std::vector<Entry> entries() const = 0;
    /// Of the file itself, or of a table that is among the entries.
    virtual FieldInfos fieldsOf(const TomlPath& table) const = 0;
    /// The values elsewhere that repeat this table's name.
    virtual std::vector<TomlPath> mentionsOf(const TomlPath& table) const = 0;
    /// Adds what is no plain field.
    virtual void extendForm(TableForm& form, const TomlPath& table) = 0;
    /// Empty if the selection has no place.
    virtual Bounds boundsOfSelection() const = 0;
    /// What must go when this table does.
    virtual std::vector<TomlPath> dependentsOf(const TomlPath& /*table*/) const { return {}; }
    /// Whether no two tables of this list may have one name.
    virtual bool needsOwnName(const std::string& list) const = 0;

signals:
    /// The last change has been built. `replays` is null if it cannot be, and then the one message says why.
    void previewed(std::shared_ptr<const tiltlab::ui::ReplaySet> replays, const QStringList& messages);
    /// How an agent fares on it; empty while that is not known.
    void tried(const QString& verdict, const tiltlab::ui::Guide& route);
};

} // namespace tiltlab::ui
