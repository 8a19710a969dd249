// The editor of one agent: its label, its stages, and how each parameter varies.
#pragma once

#include "ui/models/variation.h"
#include "ui/panels/experiment/fields.h"

class QVBoxLayout;

namespace tiltlab::ui {

class AgentCard : public QFrame {
    Q_OBJECT

public:
    AgentCard(ExperimentDocument& document, std::size_t index, FieldErrors& errors);

private:
    using Change = std::function<void(AgentSetup&)>;

    const AgentSetup& agent() const { return document_.experiment().agents[index_]; }
    std::string field(const std::string& key) const { return "agent." + std::to_string(index_) + key; }
    void edit(const QString& description, const Change& change);
    void type(const QString& what, const Change& change);

    void addHeader();
    QMenu* stagesMenu();
    void addParameter(const Parameter& parameter);
    QComboBox* variationBox(const Parameter& parameter);
    QLayout* rangeFields(const std::string& name, const Range& range);
    QLayout* betweenFields(const std::string& name);
    QWidget* boundField(const std::string& name, bool upper);
    void addSimplexStep();
    void addPoints();

    ExperimentDocument& document_;
    std::size_t index_;
    FieldErrors& errors_;
    QVBoxLayout* layout_;
    QMenu* more_; ///< the parameters that have no row
};

} // namespace tiltlab::ui
