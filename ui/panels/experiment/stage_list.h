// The experiment's stages: a row for each, with its picture, under a heading that folds them away.
#pragma once

#include "ui/panels/experiment/fields.h"

namespace tiltlab::ui {

class StageList : public QWidget {
    Q_OBJECT

public:
    /// `folded` outlasts this. While it has no value, a long list is folded.
    StageList(ExperimentDocument& document, FieldErrors& errors, std::optional<bool>& folded);

    /// Draws the pictures, of the variants that the experiment begins with.
    void showPictures();

signals:
    void galleryWanted();
    void playWanted(const tiltlab::StageChoice& stage);
    void solveWanted(const tiltlab::StageChoice& stage);
    void editorWanted(const std::string& stage);
    void foldingChanged();

protected:
    /// A picture is the handle by which its row is dragged.
    bool eventFilter(QObject* picture, QEvent* event) override;

private:
    QLayout* stageRow(std::size_t index);
    void move(std::size_t from, std::size_t to);

    ExperimentDocument& document_;
    std::vector<QLabel*> thumbnails_;
    std::vector<std::pair<std::shared_ptr<const Stage>, Settings>> pictured_;
    Job picturing_;
};

} // namespace tiltlab::ui
