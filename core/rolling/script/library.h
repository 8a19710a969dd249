// All that a script can call, beside Lua's own functions. docs/scripts.md is the reference.
#pragma once

#include "core/rolling/agents/agent.h"
#include "core/rolling/script/own_metric.h"
#include "core/rolling/script/sandbox.h"
#include "core/rolling/script/script_file.h"

namespace tiltlab::rolling {

class Library {
public:
    /// Without a context, a script can be loaded, and has its parameters' defaults.
    Library(Sandbox& sandbox, ScriptRole role, const AgentContext* context);
    ~Library();

    /// Runs the script's own lines. This and `call` throw a ScriptError.
    void load(std::string_view script);
    const Parameters& declared() const { return declared_; }

    std::vector<Column> metrics() const;
    /// Calls an agent's `control`, or a measure's `measure`, which gives none.
    Control call(const Observation& obs);
    /// Adds the values of its metrics so far.
    void measure(Metrics& metrics) const;

private:
    struct Senses;
    using Pull = std::function<Vec2(lua_State*)>;

    void define(const char* name, int cost, Sandbox::Function function);
    void definePull(const char* name, int cost, const Pull& pull);
    void defineReader(const char* name, Sandbox::Function read);
    void defineValues();
    void defineMetrics();
    void leaveOwnNamesToScript(std::string_view script);
    void defineProbes();
    void defineHeuristics();
    void defineSteering();
    void defineRollout();
    void defineDrawing();

    Sandbox& sandbox_;
    const char* function_; ///< that is called in each frame
    bool isAgent_;
    lua_State* lua_ = nullptr;
    Settings values_;
    Parameters declared_;
    std::vector<OwnMetric> metrics_;
    std::unique_ptr<Senses> senses_;
    const Observation* obs_ = nullptr; ///< within `call`
    Names drawn_;                      ///< the script's layers and series
    int functionLine_ = 0;
};

} // namespace tiltlab::rolling
