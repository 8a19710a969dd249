#include "core/world/run.h"

#include "core/base/cancellation.h"
#include "core/world/world.h"

#include <fmt/core.h>

#include <cmath>

namespace tiltlab {
namespace {

bool differsOnlyInSeed(const RunSpec& a, const RunSpec& b) {
    return a.agent == b.agent && a.settings == b.settings &&
           (a.file == b.file || (a.file && b.file && a.file->text == b.file->text));
}

} // namespace

std::vector<std::shared_ptr<const AgentFile>> RunSpec::scripts() const {
    std::vector<std::shared_ptr<const AgentFile>> all = measures;
    if (file) {
        all.insert(all.begin(), file);
    }
    return all;
}

Run::Run(const Stage& stage, RunSpec spec, bool isRecorded)
    : stage_(stage.shared_from_this()),
      spec_(std::make_shared<RunSpec>(std::move(spec))),
      isRecorded_(isRecorded) {}

const Parameters& Run::actions() const {
    if (actions_.empty()) {
        actions_ = declareActions();
    }
    return actions_;
}

std::vector<bool> Run::legalChoices() const {
    std::vector<bool> legal;
    for (const Parameter& part : actions()) {
        while (legal.size() < part.choices.size()) {
            legal.push_back(!hasEnded() && isLegal(legal.size()));
        }
    }
    return legal;
}

void Run::refuseIfInterrupted() const {
    if (interrupted_) {
        throw InputError("the run was interrupted in the middle of a step; restore it, or start another");
    }
}

void Run::refuseIfOver() const {
    refuseIfInterrupted();
    if (hasEnded()) {
        throw InputError("the run has ended, and cannot be stepped; restore it, or start another");
    }
}

bool Run::take(std::span<const double> action) {
    cancellationPoint();
    interrupted_ = true;
    advance(action);
    interrupted_ = false;
    return !hasEnded();
}

bool Run::step() {
    refuseIfOver();
    if (spec_->agent.empty()) {
        throw InputError("the run has no agent, so each step needs an action");
    }
    return take({});
}

bool Run::step(std::span<const double> action) {
    refuseIfOver();
    if (action.empty() || action.size() > actions().size()) {
        throw InputError(fmt::format("an action is a number for {}, not {}", listed(namesOf(actions())),
                                     counted(std::ssize(action), "number")));
    }
    ActionValues whole(action.begin(), action.end());
    whole.resize(actions().size()); // every default is 0, or the first choice
    for (std::size_t index = 0; const Parameter& part : actions()) {
        const double value = whole[index++];
        if (std::isnan(value) || std::abs(value) > largestAction) {
            throw InputError(fmt::format("the action's {} must be {}, not {}", part.name,
                                         part.choices.empty() ? part.accepted() : "a choice's index", value));
        }
        if (part.choices.empty()) {
            continue;
        }
        const auto choice = static_cast<std::size_t>(std::abs(value));
        if (static_cast<double>(choice) != value || choice >= part.choices.size()) {
            throw InputError(fmt::format("the action's {} must be a whole number from 0 to {}, not {}",
                                         part.name, part.choices.size() - 1, value));
        }
        if (!isLegal(choice)) {
            throw InputError(fmt::format("the {} '{}' is not legal now", part.name, part.choices[choice]));
        }
    }
    return take(whole);
}

Snapshot Run::save() const {
    refuseIfInterrupted();
    Snapshot snapshot;
    snapshot.stage_ = stage_;
    snapshot.spec_ = spec_;
    snapshot.contents_ = saveContents();
    return snapshot;
}

void Run::restore(const Snapshot& snapshot) {
    if (isRecorded_) {
        throw InputError(
            "a run that fills a recording cannot be restored, since a recording has one timeline");
    }
    if (snapshot.stage_ != stage_) {
        throw InputError("the snapshot is not of this run's loaded stage");
    }
    if (snapshot.spec_ != spec_ && !differsOnlyInSeed(*snapshot.spec_, *spec_)) {
        throw InputError("the snapshot is of a run with another agent or other settings");
    }
    restoreContents(*snapshot.contents_);
    interrupted_ = false;
}

} // namespace tiltlab
