// The editor of the experiment: its stages, its agents, and the values that they all share.
#pragma once

#include "ui/panels/experiment/fields.h"
#include "ui/panels/experiment/sweep_bar.h"

class QVBoxLayout;

namespace tiltlab::ui {

class StageList;

class ExperimentPanel : public QWidget {
    Q_OBJECT

public:
    explicit ExperimentPanel(Models& models);

    SweepBar& sweepBar() { return *sweepBar_; }
    void addStages(const std::vector<StageChoice>& stages);
    void openGallery();

signals:
    void playWanted(const tiltlab::StageChoice& stage);
    void solveWanted(const tiltlab::StageChoice& stage);
    void editorWanted(const std::string& stage);
    void scriptEditorWanted(const std::string& file);

protected:
    void changeEvent(QEvent* event) override;

private:
    void rebuild();
    void showValidation();
    void addHeading(const QString& text, QToolButton* button = nullptr);
    void addWords();
    void addStageList();
    void addAgentCards();
    void addSharedValues();
    void addMeasures();
    void addRepeats();

    ExperimentDocument& document_;
    QVBoxLayout* form_;
    QScrollArea* scroller_;
    SweepBar* sweepBar_;
    Banner* warnings_ = new Banner;
    FieldErrors errors_;
    StageList* stages_ = nullptr;
    std::optional<bool> stagesFolded_;
};

} // namespace tiltlab::ui
