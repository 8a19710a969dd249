// The fields of one part of a stage.
#pragma once

#include "ui/editor/stage_document.h"

#include <QWidget>

class QFormLayout;

namespace tiltlab::ui {

/// Parts are numbered as the editor lists them: the stage itself with its start, then bodies, then spots.
struct Part {
    int number = 0;

    /// Null for a part of another kind.
    rolling::BodySpec* body(rolling::StageSpec& spec) const;
    rolling::SpotSpec* spot(rolling::StageSpec& spec) const;
};

class PartForm : public QWidget {
    Q_OBJECT

public:
    PartForm(StageDocument& document, Part part);

private:
    /// Finds a field in any version of the stage.
    template <class Type>
    using Field = std::function<Type&(rolling::StageSpec&)>;

    template <class Type>
    void set(const QString& name, const Field<Type>& field, Type value);
    QWidget* numberBox(const QString& name, const Field<double>& field, double least, double most);
    void addNumber(const QString& name, const Field<double>& field, double least, double most);
    void addTriple(const QString& name, const Field<rolling::Triple>& field,
                   double least = -rolling::maxCoordinate);
    void addText(const QString& name, const Field<std::string>& field, const QString& hint = {});
    void addFlag(const QString& name, const Field<bool>& field);
    void addChoice(const QString& name, const QStringList& choices, int chosen,
                   const std::function<void(rolling::StageSpec&, int)>& choose);

    void addStage();
    void addBody();
    void addMotion();
    void addSpot();
    void addCount(const QString& name, const Field<std::int64_t>& field, int most);
    void addValues();
    void addIntruder();
    void addObstacle();
    void addBall();
    void addWaypoint();
    void addEdge(int index);
    void addHeading(const QString& text, const QString& iconName, const QString& action,
                    const StageDocument::Change& change);

    StageDocument& document_;
    rolling::StageSpec shown_;
    Part part_;
    QFormLayout* form_;
};

} // namespace tiltlab::ui
