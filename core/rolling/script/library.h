// All that a script can call, beside Lua's own functions. docs/scripts.md is the reference.
#pragma once

#include "core/rolling/agents/agent.h"
#include "core/rolling/script/sandbox.h"

namespace tiltlab::rolling {

class Library {
public:
    /// Without a context, a script can be loaded, and has its parameters' defaults.
    Library(Sandbox& sandbox, const AgentContext* context);
    ~Library();

    /// Runs the script's own lines. This and `control` throw a ScriptError.
    void load(std::string_view script);
    const Parameters& declared() const { return declared_; }

    Control control(const Observation& obs);

private:
    struct Senses;
    using Pull = std::function<Vec2(lua_State*)>;

    void define(const char* name, int cost, Sandbox::Function function);
    void definePull(const char* name, int cost, const Pull& pull);
    void defineReader(const char* name, Sandbox::Function read);
    void defineValues();
    void defineProbes();
    void defineHeuristics();
    void defineSteering();
    void defineDrawing();

    Sandbox& sandbox_;
    lua_State* lua_ = nullptr;
    Settings values_;
    Parameters declared_;
    std::unique_ptr<Senses> senses_;
    const Observation* obs_ = nullptr; ///< within `control`
    Names drawn_;                      ///< the script's layers and series
    int controlLine_ = 0;
};

} // namespace tiltlab::rolling
