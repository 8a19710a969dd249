#include "ui/panels/experiment/try_panel.h"

#include "core/charts/slots.h"
#include "ui/base/strings.h"
#include "ui/models/variation.h"
#include "ui/panels/experiment/fields.h"

#include <QGridLayout>
#include <QScrollArea>
#include <QShowEvent>
#include <QSlider>
#include <QTimer>
#include <cmath>

namespace tiltlab::ui {
namespace {

constexpr int weightNotches = 1000;

/// Limits are far wider than what is worth trying, so a slider ends at a few times the default.
double sliderEnd(const Parameter& parameter) {
    const double usual = std::abs(std::get<double>(parameter.byDefault));
    // A stage's author states the range that is worth trying, unless that is endless, as for layouts.
    if (constexpr double widest = 100; isStageVariable(parameter.name)) {
        const double stated = std::max(parameter.max, -parameter.min);
        if (stated <= widest * std::max(usual, 1.0) || parameter.type == ValueType::Integer) {
            return std::min(stated, widest * std::max(usual, 1.0));
        }
    }
    return parameter.max <= 1 && usual > 0.05
               ? std::max(parameter.max, usual)
               : std::min(std::max(parameter.max, -parameter.min), usual > 0 ? roundStep(2.5 * usual) : 1);
}

} // namespace

TryPanel::TryPanel(Models& models) : models_(models), grid_(new QGridLayout(new QWidget)) {
    grid_->setContentsMargins(0, 0, 6, 0);
    grid_->setVerticalSpacing(0);
    grid_->setColumnStretch(0, 1);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(8, 6, 2, 6);
    layout->addLayout(row({agentBox_, plainLabel(tr("on")), stageBox_, nullptr}));
    layout->addWidget(hintLabel(tr("Move a slider, and the replay shows the new path. Nothing is stored.")));
    layout->addWidget(error_);
    layout->addWidget(scrolling(grid_->parentWidget()), 1);

    connect(stageBox_, &QComboBox::activated, this, [this] {
        buildControls(); // a stage may have parameters of its own
        simulate();
    });
    connect(agentBox_, &QComboBox::activated, this, [this] {
        startFromExperiment();
        simulate();
    });
    connect(&models.document, &ExperimentDocument::inputsChanged, this, &TryPanel::followFiles);
    connect(&models.replay, &ReplayController::leadChanged, this, &TryPanel::followVariant);
}

void TryPanel::followVariant() {
    const LeadRun& lead = models_.replay.lead();
    if (following_.empty() || lead.id || !lead.variant) {
        return;
    }
    for (const Parameter& parameter : lead.variant->parameters(lead.spec.agent)) {
        if (contains(following_, parameter.name)) {
            spec_.settings[parameter.name] = parameter.byDefault;
        }
    }
    showValues();
}

std::vector<std::shared_ptr<const AgentFile>> TryPanel::measures() const {
    const auto& files = models_.document.validation().agentFiles;
    std::vector<std::shared_ptr<const AgentFile>> loaded;
    for (const std::string& name : models_.document.experiment().measures) {
        if (files.contains(name)) {
            loaded.push_back(files.at(name));
        }
    }
    return loaded;
}

const Stage* TryPanel::stage() const {
    const auto found = stages_.find(stageBox_->currentText().toStdString());
    return found != stages_.end() ? found->second.stage.get() : nullptr;
}

void TryPanel::listFiles() {
    const ExperimentDocument& document = models_.document;
    const Validation& known = document.validation();
    for (const AgentSetup& agent : document.experiment().agents) {
        if (known.agentFiles.contains(agent.file) && agentBox_->findData(qs(agent.file)) < 0) {
            agentBox_->addItem(qs(Path(agent.file).filename().string()), qs(agent.file));
        }
    }
    for (const StageChoice& stage : document.experiment().stages) {
        if (known.stages.contains(stage.file) && known.stages.at(stage.file).world == world_ &&
            stages_.insert_or_assign(stage.name(), known.stages.at(stage.file)).second) {
            stageBox_->addItem(qs(stage.name()));
        }
    }
}

void TryPanel::followFiles() {
    if (!isVisible() || world_ != &models_.document.world()) {
        return;
    }
    const Stage* const stageBefore = stage();
    const RunSpec before = spec_;
    const Parameters declaredBefore =
        stageBefore != nullptr ? parametersOf(*stageBefore, spec_) : Parameters();
    const std::map<std::string, LoadedStage> kept = stages_; // so that no new stage has an old one's address
    listFiles();
    const auto& files = models_.document.validation().agentFiles;
    if (spec_.file && files.contains(spec_.file->name) &&
        files.at(spec_.file->name)->text != spec_.file->text) {
        spec_.file = files.at(spec_.file->name);
    }
    spec_.measures = measures();
    if (stage() == stageBefore && spec_.file == before.file && spec_.measures == before.measures) {
        return;
    }
    for (const Parameter& old : declaredBefore) { // one that was not moved follows its new default
        if (old.in(spec_.settings) == old.byDefault && !contains(weights_, old.name)) {
            spec_.settings.erase(old.name);
        }
    }
    buildControls();
    simulate();
}

void TryPanel::showEvent(QShowEvent* event) {
    if (!event->spontaneous()) {
        listChoices(models_.document.world());
        if (models_.replay.lead().stage.stage) {
            startFromLead();
        } else {
            startFromExperiment();
            simulate();
        }
    }
}

void TryPanel::listChoices(const World& world) {
    world_ = &world;
    stages_.clear();
    stageBox_->clear();
    agentBox_->clear();
    for (const AgentInfo& kind : world.info().agents) {
        if (kind.fileSuffix.empty()) {
            agentBox_->addItem(qs(kind.name));
        }
    }
    spec_.file = nullptr;
    listFiles();
}

void TryPanel::startFromExperiment() {
    const Experiment& experiment = models_.document.experiment();
    spec_ = {agentBox_->currentText().toStdString(), experiment.set,
             runSeed(experiment.seed, stageBox_->currentText().toStdString(), 1), nullptr, measures()};
    weights_.clear();
    following_.clear();
    const std::string file = agentBox_->currentData().toString().toStdString();
    const auto agent = std::ranges::find_if(experiment.agents, [&](const AgentSetup& setup) {
        return file.empty() ? setup.kind == spec_.agent : setup.file == file;
    });
    if (!file.empty() &&
        (agent == experiment.agents.end() || !models_.document.validation().agentFiles.contains(file))) {
        agentBox_->removeItem(agentBox_->currentIndex()); // it has left the experiment
        agentBox_->setCurrentIndex(0);
        startFromExperiment();
        return;
    }
    if (agent != experiment.agents.end()) {
        spec_.agent = agent->kind;
        spec_.file = file.empty() ? nullptr : models_.document.validation().agentFiles.at(file);
        for (const auto& [name, value] : agent->set) {
            spec_.settings[name] = value;
        }
        weights_ = agent->simplex.value_or(Simplex()).of;
    }
    for (const std::string& weight : weights_) {
        spec_.settings[weight] = weight == weights_.front() ? 1.0 : 0.0;
    }
    buildControls();
}

void TryPanel::startFromLead() {
    const LeadRun& lead = models_.replay.lead();
    if (lead.stage.world != world_) {
        listChoices(*lead.stage.world);
    }
    if (stageBox_->findText(qs(lead.stageName)) < 0) {
        stageBox_->addItem(qs(lead.stageName));
    }
    stages_[lead.stageName] = lead.stage;
    stageBox_->setCurrentText(qs(lead.stageName));
    const QString file = lead.spec.file ? qs(lead.spec.file->name) : QString();
    if (!file.isEmpty() && agentBox_->findData(file) < 0) {
        agentBox_->addItem(qs(Path(lead.spec.file->name).filename().string()), file);
    }
    agentBox_->setCurrentIndex(file.isEmpty() ? agentBox_->findText(qs(lead.spec.agent))
                                              : agentBox_->findData(file));
    spec_ = lead.spec;
    following_.clear();
    if (lead.id) {
        weights_ = models_.workspace.snapshot().table->schema().weights;
    }
    std::erase_if(weights_, [&](const std::string& weight) { return !spec_.settings.contains(weight); });
    buildControls();
}

void TryPanel::buildControls() {
    clearLayout(*grid_);
    controls_.clear();
    if (stages_.empty()) {
        error_->setMessage(tr("Add a stage to the experiment first"));
        return;
    }
    error_->setMessage({});
    for (const std::string& name : following_) {
        spec_.settings.erase(name);
    }
    following_ = stage()->variableDefaults();
    std::erase_if(following_, [this](const std::string& name) { return spec_.settings.contains(name); });
    spec_.settings = stage()->withImpliedDefaults(spec_);
    Settings checked;
    int line = 0;
    for (const Parameter& parameter : parametersOf(*stage(), spec_)) {
        Value& value = checked[parameter.name] = parameter.in(spec_.settings);
        try {
            parameter.check(value, {});
        } catch (const InputError&) {
            value = parameter.byDefault; // the experiment's editor says what is wrong with it
        }
        grid_->addWidget(parameterLabel(parameter), line, 0);
        QWidget* field = valueField(parameter, value,
                                    [this, name = parameter.name](const Value& typed) { set(name, typed); });
        if (parameter.choices.empty()) {
            field->setMaximumWidth(4 * fontMetrics().height());
            grid_->addWidget(field, line, 1);
        } else { // words need the room of a slider
            grid_->addWidget(field, line + 1, 0, 1, 2);
        }
        controls_.push_back({.parameter = parameter, .field = qobject_cast<QLineEdit*>(field)});
        if (parameter.isNumeric()) {
            addSlider(parameter, line + 1);
        }
        grid_->setRowStretch(line, 0);
        line += 2;
    }
    grid_->setRowStretch(line, 1);
    spec_.settings = checked;
    // A weight may be one that the script has lost, or that only another stage has.
    std::erase_if(weights_, [&](const std::string& weight) {
        return !checked.contains(weight) || !std::holds_alternative<double>(checked.at(weight));
    });
    showValues();
}

void TryPanel::addSlider(const Parameter& parameter, int line) {
    Control& control = controls_.back();
    const double end = std::max(sliderEnd(parameter), 1e-9);
    control.step = std::max(roundStep(end / 100), parameter.type == ValueType::Integer ? 1.0 : 0.0);
    control.slider = named(new QSlider(Qt::Horizontal), tr("%1 slider").arg(qs(parameter.name)));
    control.slider->setRange(static_cast<int>(std::ceil(std::max(parameter.min, -end) / control.step)),
                             static_cast<int>(std::lround(std::min(parameter.max, end) / control.step)));
    control.slider->setMinimumHeight(22);
    connect(
        control.slider, &QSlider::valueChanged, this,
        [this, name = parameter.name, step = control.step](int notch) { set(name, tidied(notch * step)); });
    grid_->addWidget(control.slider, line, 0, 1, 2);
}

void TryPanel::set(const std::string& name, const Value& value) {
    try {
        std::ranges::find(controls_, name, [](const Control& control) {
            return control.parameter.name;
        })->parameter.check(value, {});
    } catch (const InputError& error) {
        error_->setMessage(qs(error.cause()));
        return;
    }
    error_->setMessage({});
    std::erase(following_, name);
    if (const auto moved = std::ranges::find(weights_, name);
        moved != weights_.end() && weights_.size() > 1) {
        const auto notches = [](const Value& weight) {
            return static_cast<int>(std::lround(std::get<double>(weight) * weightNotches));
        };
        std::vector<int> shares;
        std::ranges::transform(weights_, std::back_inserter(shares),
                               [&](const std::string& weight) { return notches(spec_.settings.at(weight)); });
        rebalance(shares, moved - weights_.begin(), std::min(notches(value), weightNotches), weightNotches);
        for (std::size_t i = 0; i < shares.size(); ++i) {
            spec_.settings[weights_[i]] = static_cast<double>(shares[i]) / weightNotches;
        }
    } else if (stage()->dependentsOf(name).empty()) {
        spec_.settings[name] = value;
    } else {
        setWithDependents(name, value);
    }
    showValues();
    simulate();
}

/// Those that are at the defaults which followed from the old value take those of the new one.
void TryPanel::setWithDependents(const std::string& name, const Value& value) {
    const Parameters usual = parametersOf(*stage(), spec_);
    const auto defaultOf = [&](const std::string& dependent, RunSpec spec) {
        spec.settings.erase(dependent);
        return findNamed(usual, dependent)->in(stage()->withImpliedDefaults(spec));
    };
    Names following = stage()->dependentsOf(name);
    std::erase_if(following, [this, &defaultOf](const std::string& dependent) {
        return spec_.settings.at(dependent) != defaultOf(dependent, spec_);
    });
    spec_.settings[name] = value;
    std::ranges::for_each(following,
                          [this](const std::string& dependent) { spec_.settings.erase(dependent); });
    const RunSpec given = spec_;
    for (const std::string& dependent : following) {
        spec_.settings[dependent] = defaultOf(dependent, given);
    }
    if (std::holds_alternative<std::string>(
            value)) { // a box to tick may have changed, which showValues leaves
        QTimer::singleShot(0, this, &TryPanel::buildControls);
    }
}

void TryPanel::showValues() {
    for (const auto& [parameter, step, slider, field] : controls_) {
        if (slider != nullptr) {
            const QSignalBlocker quiet(slider);
            slider->setValue(static_cast<int>(std::lround(parameter.number(spec_.settings) / step)));
        }
        if (field != nullptr &&
            parseValue(field->text().toStdString(), parameter.type) != parameter.in(spec_.settings)) {
            field->setText(qs(toText(parameter.in(spec_.settings))));
            field->setCursorPosition(0);
        }
    }
}

void TryPanel::simulate() {
    if (const auto found = stages_.find(stageBox_->currentText().toStdString()); found != stages_.end()) {
        RunSpec spec = spec_;
        std::erase_if(spec.settings, [this](const auto& entry) { return contains(following_, entry.first); });
        models_.replay.tryOut(found->first, found->second, spec);
    }
}

} // namespace tiltlab::ui
