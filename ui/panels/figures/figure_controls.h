// The row above a figure in which its metric, axes and options are chosen.
#pragma once

#include "core/charts/figure_spec.h"
#include "ui/models/workspace.h"

#include <QWidget>
#include <functional>
#include <vector>

class QBoxLayout;
class QFormLayout;

namespace tiltlab::ui {

class FigureControls : public QWidget {
    Q_OBJECT

public:
    explicit FigureControls(FigureKind kind);

    /// `spec` has its default axes filled in.
    void present(const FigureSpec& spec, const Snapshot& snapshot);

signals:
    void changed(const tiltlab::FigureSpec& spec);

private:
    using Presenter = std::function<void(const Snapshot&)>;

    void change(const std::function<void(FigureSpec&)>& edit);
    void addMetric(QBoxLayout& line, const FigureTraits& traits);
    void addAxes(QBoxLayout& line, const FigureTraits& traits);
    void addOptions(QFormLayout& form, const FigureTraits& traits);
    void addSplit(QFormLayout& form, const QString& name, std::optional<Names> FigureSpec::* columns);
    void addFacets(QFormLayout& form, const QString& name, Names FigureSpec::* columns);
    void addScoring(QFormLayout& form, bool ranks);
    void addFlag(QFormLayout& form, const QString& name, bool FigureSpec::* flag);
    template <class Enum>
    void addChoice(QFormLayout& form, const QString& name, const QStringList& choices,
                   Enum FigureSpec::* choice);
    void addNumbers(QFormLayout& form, const FigureTraits& traits);

    FigureSpec spec_;
    std::vector<Presenter> presenters_; ///< each brings one widget into line with `spec_`
};

} // namespace tiltlab::ui
