// The editor of one agent: its label, its stages, and how each parameter varies.
#pragma once

#include "ui/base/search_menu.h"
#include "ui/models/variation.h"
#include "ui/panels/experiment/fields.h"

class QVBoxLayout;

namespace tiltlab::ui {

class AgentCard : public QFrame {
    Q_OBJECT

public:
    AgentCard(ExperimentDocument& document, std::size_t index, FieldErrors& errors);

signals:
    void editorWanted(const std::string& file);

private:
    using Change = std::function<void(AgentSetup&)>;

    const AgentSetup& agent() const { return document_.experiment().agents[index_]; }
    std::string field(const std::string& key) const { return "agent." + std::to_string(index_) + key; }
    void edit(const QString& description, const Change& change);
    void type(const QString& what, const Change& change);

    void addHeader();
    QMenu* stagesMenu();

    void addPoints();

    ExperimentDocument& document_;
    std::size_t index_;

    QVBoxLayout* layout_;
    SearchMenu* more_ = new SearchMenu; ///< the parameters that have no row
};

} // namespace tiltlab::ui
