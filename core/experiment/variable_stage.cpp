#include "core/experiment/variable_stage.h"

#include "core/base/lru_cache.h"
#include "core/base/pattern.h"

#include <fmt/core.h>

namespace tiltlab {
namespace {

constexpr std::size_t mostVariables = 100;

Parameter readVariable(const TomlNode& node) {
    constexpr double widest = 1e6;
    constexpr double largest = 1e15;
    if (!groupsIn(node.key(), "[A-Za-z][A-Za-z0-9_]{0,39}")) {
        node.fail(fmt::format(
            "a variable's name is a letter and then up to 39 letters, digits and _, not '{}'", node.key()));
    }
    if (!node.isTable()) {
        node.fail(fmt::format("write variable.{} = {{ default = 2, min = 1, max = 5 }}", node.key()));
    }
    node.allowOnly(keysOf(variableFields(), node));
    const auto bound = [&](std::string_view key, double absent) {
        return node.find(key) != nullptr ? node.require(key).number(-largest, largest) : absent;
    };
    const auto text = [&](std::string_view key) {
        return node.find(key) != nullptr ? node.require(key).text() : "";
    };
    const bool whole = node.find("integer") != nullptr && node.require("integer").boolean();
    Parameter variable{.name = node.key(),
                       .type = whole ? ValueType::Integer : ValueType::Number,
                       .byDefault = node.require("default").value(),
                       .min = bound("min", -widest),
                       .max = bound("max", widest),
                       .unit = text("unit"),
                       .help = text("help"),
                       .title = text("title")};
    variable.check(variable.byDefault, node.require("default").place());
    return variable;
}

/// "with stage.width = 2 and stage.gap = 0.5"
std::string withValues(const Parameters& variables, const Settings& values) {
    Names parts;
    for (const Parameter& variable : variables) {
        parts.push_back(fmt::format("{}{} = {}", variablePrefix, variable.name, toText(variable.in(values))));
    }
    return "with " + listed(parts);
}

TomlNode boundDocument(const StageTemplate& source, Settings values) {
    for (const Parameter& variable : source.variables) {
        values.try_emplace(variable.name, variable.byDefault);
    }
    TomlNode document = source.document(values);
    document.bind(std::make_shared<const Settings>(std::move(values)));
    return document;
}

std::shared_ptr<const Stage> buildVariant(const StageTemplate& source, const Settings& values,
                                          const StageBuilder& build) {
    try {
        return build(boundDocument(source, values));
    } catch (const InputError& error) {
        if (source.variables.empty()) {
            throw;
        }
        throw InputError(error.place(), withValues(source.variables, values) + ", " + error.cause());
    }
}

Names keysSetIn(const TomlNode& document) {
    Names keys;
    if (const TomlNode* set = document.find("set")) {
        std::ranges::transform(set->flattened(), std::back_inserter(keys), &TomlNode::key);
    }
    return keys;
}

/// All that a study needs to know of a stage before any run.
Names declarationsOf(const Stage& stage) {
    const ResultColumns reported = stage.resultColumns({});
    Names names = namesOf(reported.metrics);
    std::ranges::copy(namesOf(reported.outcomes), std::back_inserter(names));
    return names;
}

class VariableStage : public Stage {
public:
    VariableStage(StageTemplate source, std::shared_ptr<const Stage> usual, StageBuilder build)
        : source_(std::move(source)),
          usual_(std::move(usual)),
          build_(std::move(build)),
          parameters_(grouped("Stage", source_.variables)),
          set_(keysSetIn(boundDocument(source_, {}))),
          declared_(declarationsOf(*usual_)) {
        Settings defaults;
        for (Parameter& parameter : parameters_) {
            defaults[parameter.name] = parameter.byDefault;
            parameter.name.insert(0, variablePrefix);
        }
        inUse_[defaults] = usual_;
    }

    std::string name() const override { return usual_->name(); }
    const Scene& scene() const override { return usual_->scene(); }
    Geometry geometry() const override { return usual_->geometry(); }
    std::vector<std::pair<std::string, std::string>> facts() const override { return usual_->facts(); }
    Names warnings() const override { return usual_->warnings(); }
    ResultColumns resultColumns(const std::string& agent) const override {
        return usual_->resultColumns(agent);
    }
    Spaces spaces(const LearnerSpec& spec) const override { return usual_->spaces(spec); }

    Names variableDefaults() const override {
        Names names = set_;
        for (const std::string& name : set_) {
            std::ranges::for_each(dependentsOf(name),
                                  [&](const std::string& dependent) { addOnce(names, dependent); });
        }
        return names;
    }
    Names dependentsOf(const std::string& parameter) const override {
        return usual_->dependentsOf(parameter);
    }
    Settings withImpliedDefaults(const RunSpec& given) const override {
        return usual_->withImpliedDefaults(given);
    }

    Parameters parameters(const std::string& agent) const override {
        Parameters all = parameters_;
        addNew(all, usual_->parameters(agent));
        return all;
    }

    std::shared_ptr<const Stage> variant(const Settings& settings) const override {
        Settings values;
        for (const Parameter& parameter : parameters_) {
            values[parameter.name.substr(variablePrefix.size())] = parameter.in(settings);
        }
        return *kept_.get(values, [&] { return findOrBuild(values); });
    }

    std::unique_ptr<Run> start(const RunSpec& spec, Recording* recording) const override {
        return variant(spec.settings)->start(spec, recording);
    }

private:
    /// A snapshot fits only its own loaded stage, so a variant that one holds must be found again.
    std::shared_ptr<const Stage> findOrBuild(const Settings& values) const {
        std::unique_lock turn(mutex_);
        std::erase_if(inUse_, [](const auto& entry) { return entry.second.expired(); });
        if (std::shared_ptr<const Stage> held = inUse_[values].lock()) {
            return held;
        }
        turn.unlock();
        std::shared_ptr<const Stage> built = buildVariant(source_, values, [&](const TomlNode& document) {
            for (const Parameter& variable : source_.variables) {
                variable.check(variable.in(values), document.place());
            }
            std::shared_ptr<const Stage> stage = build_(document);
            refuseMore(keysSetIn(document), set_, document);
            refuseMore(declarationsOf(*stage), declared_, document);
            return stage;
        });
        turn.lock();
        inUse_[values] = built;
        return built;
    }

    static void refuseMore(const Names& own, const Names& usual, const TomlNode& document) {
        for (const std::string& name : own) {
            if (!contains(usual, name)) {
                document.fail(
                    fmt::format("the stage has '{}', which it must then have at its defaults too", name));
            }
        }
    }

    StageTemplate source_;
    std::shared_ptr<const Stage> usual_;
    StageBuilder build_;
    Parameters parameters_;
    Names set_;
    Names declared_;
    LruCache<Settings, std::shared_ptr<const Stage>> kept_{keptVariants};
    mutable std::mutex mutex_;
    mutable std::map<Settings, std::weak_ptr<const Stage>> inUse_;
};

} // namespace

const FieldInfos& variableFields() {
    using Type = FieldInfo::Type;
    static const FieldInfos fields{{.key = "default", .title = "Default", .isRequired = true},
                                   {"min", "Least"},
                                   {"max", "Most"},
                                   {"integer", "Whole numbers only", Type::Flag, "false"},
                                   {"unit", "Unit", Type::Text},
                                   {"title", "Title", Type::Text},
                                   {"help", "Help", Type::Text}};
    return fields;
}

StageTemplate templateOf(const TomlNode& document) {
    StageTemplate source{.document = [document](const Settings& /*values*/) { return document; }};
    if (const TomlNode* table = document.find("variable")) {
        if (table->members().size() > mostVariables) {
            table->fail("the stage has more than the limit of " + counted(mostVariables, "variable"));
        }
        Names seen; // SQLite, and so the view `runs`, does not tell capitals apart
        for (const TomlNode& member : table->members()) {
            if (contains(seen, lowerCase(member.key()))) {
                member.fail(
                    fmt::format("'{}' differs from another variable only in its capitals", member.key()));
            }
            seen.push_back(lowerCase(member.key()));
            source.variables.push_back(readVariable(member));
        }
    }
    return source;
}

std::shared_ptr<const Stage> buildAtDefaults(const StageTemplate& source, const StageBuilder& build) {
    return buildVariant(source, {}, build);
}

std::shared_ptr<const Stage> withVariables(StageTemplate source, std::shared_ptr<const Stage> usual,
                                           StageBuilder build) {
    return source.variables.empty()
               ? usual
               : std::make_shared<VariableStage>(std::move(source), std::move(usual), std::move(build));
}

Settings variablesIn(Settings settings) {
    std::erase_if(settings, [](const auto& entry) { return !isStageVariable(entry.first); });
    return settings;
}

} // namespace tiltlab
