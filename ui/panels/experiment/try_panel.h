// Sliders for the parameters of an agent and a stage. The run is simulated again as they move.
#pragma once

#include "ui/base/widgets.h"
#include "ui/models/models.h"

class QGridLayout;
class QLineEdit;
class QSlider;

namespace tiltlab::ui {

class TryPanel : public QWidget {
    Q_OBJECT

public:
    explicit TryPanel(Models& models);

    /// Takes the stage, the agent and the values of the run in the replay.
    void startFromLead();

protected:
    void showEvent(QShowEvent* event) override;

private:
    struct Control {
        Parameter parameter;
        double step = 0; ///< of a slider's notch
        QSlider* slider = nullptr;
        QLineEdit* field = nullptr;
    };

    void listChoices(const World& world);
    void listFiles();
    void followFiles();
    void followVariant();
    std::vector<std::shared_ptr<const AgentFile>> measures() const;
    /// Null while there is none.
    const Stage* stage() const;
    void startFromExperiment();
    void buildControls();
    void addSlider(const Parameter& parameter, int line);
    void set(const std::string& name, const Value& value);
    void setWithDependents(const std::string& name, const Value& value);
    void showValues();
    void simulate();

    Models& models_;
    QComboBox* stageBox_ = comboBox(tr("Stage to try"));
    QComboBox* agentBox_ = comboBox(tr("Agent to try"));
    QGridLayout* grid_;
    ErrorLabel* error_ = new ErrorLabel;
    std::map<std::string, LoadedStage> stages_; ///< by their names
    const World* world_ = nullptr;              ///< of the listed stages and agents
    RunSpec spec_;
    Names weights_;   ///< they keep their sum of 1
    Names following_; ///< the parameters that the stage's variant sets, until they are moved
    std::vector<Control> controls_;
};

} // namespace tiltlab::ui
