#include "ui/panels/experiment/stage_list.h"

#include "core/base/cancellation.h"
#include "core/experiment/variable_stage.h"
#include "ui/base/colours.h"
#include "ui/base/strings.h"
#include "ui/base/theme.h"
#include "ui/scene/flat_painter.h"

#include <QBoxLayout>
#include <QMenu>
#include <QMouseEvent>

namespace tiltlab::ui {
namespace {

constexpr QSize rowThumbnailSize(39, 26);

/// Renames a stage wherever an agent is limited to it. An empty name takes it out.
void renameForAgents(Experiment& experiment, const std::string& from, const std::string& to) {
    for (AgentSetup& agent : experiment.agents) {
        std::ranges::replace(agent.stages, from, to);
        std::erase(agent.stages, "");
    }
}

/// What is set for every agent, and the first value of what is swept.
Settings firstVariables(const Experiment& experiment) {
    Settings values = experiment.set;
    for (const Axis& axis : experiment.sweep) {
        if (const auto* range = std::get_if<Range>(&axis.values)) {
            values[axis.name] = range->from;
        } else if (const auto& list = std::get<std::vector<Value>>(axis.values); !list.empty()) {
            values[axis.name] = list.front();
        }
    }
    std::erase_if(values, [](const auto& entry) { // a number that is half typed
        const auto* number = std::get_if<double>(&entry.second);
        return number != nullptr && std::isnan(*number);
    });
    return variablesIn(values);
}

} // namespace

StageList::StageList(ExperimentDocument& document, FieldErrors& errors, std::optional<bool>& folded)
    : document_(document) {
    constexpr std::size_t mostUnfolded = 8;
    const std::vector<StageChoice>& stages = document.experiment().stages;
    const bool isFolded = folded.value_or(stages.size() > mostUnfolded) && !stages.empty();
    QToolButton* fold = iconButton(isFolded ? "folded" : "unfolded",
                                   isFolded ? tr("Unfold the stages") : tr("Fold the stages"));
    connect(fold, &QToolButton::clicked, this, [this, &folded, isFolded] {
        folded = !isFolded;
        emit foldingChanged();
    });
    QToolButton* add = iconButton("add", tr("Add stages"));
    connect(add, &QToolButton::clicked, this, &StageList::galleryWanted);
    QBoxLayout* rows = stack({});
    rows->setSpacing(4);
    setLayout(rows);
    rows->addLayout(row({headingLabel(tr("Stages")), fold, nullptr, add}));
    if (isFolded) {
        const Names names = labelsOf(stages);
        constexpr std::ptrdiff_t mostNamed = 3;
        QToolButton* clear = iconButton("remove", tr("Remove all stages"));
        connect(clear, &QToolButton::clicked, this, [this] {
            document_.edit(tr("Remove Stages"), [](Experiment& experiment) {
                experiment.stages.clear();
                std::ranges::for_each(experiment.agents, [](AgentSetup& agent) { agent.stages.clear(); });
            });
        });
        QLabel* summary =
            hintLabel(qs(counted(std::ssize(names), "stage") + ": " +
                         joined({names.begin(), names.begin() + std::min(mostNamed, std::ssize(names))})) +
                      (std::ssize(names) > mostNamed ? "…" : ""));
        QBoxLayout* line = row({summary, clear});
        line->setStretchFactor(summary, 1);
        rows->addLayout(line);
    }
    for (std::size_t index = 0; index < stages.size() && !isFolded; ++index) {
        rows->addLayout(stageRow(index));
        rows->addWidget(errors.add({"stages." + std::to_string(index)}));
    }
    rows->addWidget(errors.add({"stages"}));
}

QLayout* StageList::stageRow(std::size_t index) {
    const StageChoice& stage = document_.experiment().stages[index];
    QLabel* thumbnail =
        thumbnails_.emplace_back(named(new QLabel, tr("Picture of %1").arg(qs(stage.name()))));
    thumbnail->setFixedSize(rowThumbnailSize);
    thumbnail->setScaledContents(true);
    thumbnail->setCursor(Qt::SizeVerCursor);
    thumbnail->setToolTip(tr("Drag to reorder"));
    thumbnail->installEventFilter(this);

    const std::string stem = StageChoice{stage.file}.name();
    QLineEdit* label = textField(
        tr("Label of stage %1").arg(index + 1), qs(stage.name()), [=, this](const std::string& text) {
            document_.type(tr("the label of stage %1").arg(index + 1), [&](Experiment& experiment) {
                const std::string before = experiment.stages[index].name();
                experiment.stages[index].label = text == stem ? "" : text;
                renameForAgents(experiment, before, experiment.stages[index].name());
            });
        });
    label->setPlaceholderText(qs(stem));
    label->setToolTip(plainTip(qs(stage.file)));

    QToolButton* edit = iconButton("edit", tr("Edit %1").arg(qs(stage.name())));

    connect(edit, &QToolButton::clicked, this, [this, file = stage.file] { emit editorWanted(file); });

    auto* menu = new QMenu;
    menu->addAction(icon("play"), tr("Play It Yourself"), this,
                    [this, index] { emit playWanted(document_.experiment().stages[index]); });
    menu->addAction(tr("Solve It"), this,
                    [this, index] { emit solveWanted(document_.experiment().stages[index]); });
    const std::size_t last = document_.experiment().stages.size() - 1;
    menu->addAction(tr("Move Up"), this, [this, index] { move(index, index - 1); })->setEnabled(index > 0);
    menu->addAction(tr("Move Down"), this, [this, index] { move(index, index + 1); })
        ->setEnabled(index < last);
    menu->addAction(icon("remove"), tr("Remove Stage"), this, [this, index] {
        document_.edit(tr("Remove Stage"), [&](Experiment& experiment) {
            renameForAgents(experiment, experiment.stages[index].name(), "");
            experiment.stages.erase(experiment.stages.begin() + static_cast<std::ptrdiff_t>(index));
        });
    });
    QToolButton* more = menuButton("more", tr("Actions of %1").arg(qs(stage.name())), menu);
    more->setToolButtonStyle(Qt::ToolButtonIconOnly);
    return row({thumbnail, label, edit, more});
}

void StageList::move(std::size_t from, std::size_t to) {
    document_.edit(tr("Move Stage"), [&](Experiment& experiment) {
        const StageChoice moved = experiment.stages[from];
        experiment.stages.erase(experiment.stages.begin() + static_cast<std::ptrdiff_t>(from));
        experiment.stages.insert(experiment.stages.begin() + static_cast<std::ptrdiff_t>(to), moved);
    });
}

bool StageList::eventFilter(QObject* picture, QEvent* event) {
    if (event->type() == QEvent::MouseButtonRelease) {
        const QPointF at = mapFromGlobal(static_cast<QMouseEvent*>(event)->globalPosition());
        const auto nearest = std::ranges::min_element(thumbnails_, {}, [&](const QLabel* other) {
            return std::abs(other->geometry().center().y() - at.y());
        });
        move(std::ranges::find(thumbnails_, picture) - thumbnails_.begin(), nearest - thumbnails_.begin());
    }
    return event->type() == QEvent::MouseButtonPress || event->type() == QEvent::MouseButtonRelease;
}

void StageList::showPictures() {
    const StageCache& loaded = document_.validation().stages;
    const Settings values = firstVariables(document_.experiment());
    decltype(pictured_) wanted;
    for (const StageChoice& stage : std::span(document_.experiment().stages).first(thumbnails_.size())) {
        wanted.emplace_back(loaded.contains(stage.file) ? loaded.at(stage.file).stage : nullptr, values);
    }
    if (std::exchange(pictured_, wanted) == wanted) {
        return;
    }
    const auto draw = [wanted, dark = isDark(palette())](const std::stop_token& /*stop*/) {
        std::vector<QImage> pictures;
        for (const auto& [stage, variables] : wanted) {
            cancellationPoint();
            QImage& picture = pictures.emplace_back();
            try {
                picture = stage
                              ? stageThumbnail(stage->variant(variables)->scene(), rowThumbnailSize * 2, dark)
                              : picture;
            } catch (const InputError&) {
                continue; // checking the experiment reports an invalid variant
            }
        }
        return pictures;
    };
    picturing_.start(draw, [this](const std::vector<QImage>& pictures) {
        for (std::size_t i = 0; i < pictures.size(); ++i) {
            thumbnails_[i]->setPixmap(QPixmap::fromImage(pictures[i]));
        }
    });
}

} // namespace tiltlab::ui
