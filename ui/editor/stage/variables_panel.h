// A slider for each of a stage's variables. It sets the default, which is the variant that the editor shows.
#pragma once

#include "ui/editor/stage/stage_document.h"

#include <QWidget>

class QGridLayout;

namespace tiltlab::ui {

bool isVariableName(const QString& name);
/// With a range about the value.
void declareVariable(TomlEdit& edit, const std::string& name, double value);

class VariablesPanel : public QWidget {
    Q_OBJECT

public:
    explicit VariablesPanel(StageDocument& document);

private:
    void askForVariable();
    void rebuild();
    void addSlider(const std::string& name);

    StageDocument& document_;
    QGridLayout* rows_;
    bool isSliding_ = false;
};

} // namespace tiltlab::ui
