// The rows that say how parameters vary: those of one agent, or those that hold for every agent.
#pragma once

#include "ui/base/search_menu.h"
#include "ui/models/variation.h"
#include "ui/panels/experiment/fields.h"

namespace tiltlab::ui {

class ParameterRows : public QWidget {
    Q_OBJECT

public:
    /// Without an agent, of the experiment's [set] and [sweep]. The parameters that have no row go into
    /// `menu`.
    ParameterRows(ExperimentDocument& document, std::optional<std::size_t> agent, FieldErrors& errors,
                  SearchMenu& menu);

private:
    using Change = std::function<void(AgentSetup&)>;

    /// Such as "agent.0.sweep.tilt" for "sweep.tilt".
    std::string field(const std::string& key) const;
    Parameters parameters() const;
    void apply(Experiment& experiment, const Change& change) const;
    void edit(const QString& description, const Change& change);
    void type(const QString& what, const Change& change);

    void addParameter(const Parameter& parameter);
    QComboBox* variationBox(const Parameter& parameter);
    QLayout* rangeFields(const std::string& name, const Range& range);
    QWidget* listField(const Parameter& parameter, bool isDrawn);
    QLayout* betweenFields(const std::string& name);
    QWidget* boundField(const std::string& name, bool upper);
    void addSimplexStep();

    ExperimentDocument& document_;
    std::optional<std::size_t> agent_;
    AgentSetup shown_; ///< as it was when the rows were made
    FieldErrors& errors_;
    QBoxLayout* layout_;
};

} // namespace tiltlab::ui
