#include "core/rolling/script/library.h"

#include "core/rolling/agents/adaptive_heuristics.h"
#include "core/rolling/agents/steering_behaviours.h"
#include "core/rolling/navigation/local_controller.h"
#include "core/rolling/script/rollout.h"
#include "core/rolling/simulation/ball_setup.h"
#include "core/rolling/stage/parameters.h"

#include <fmt/core.h>

namespace tiltlab::rolling {
namespace {

constexpr std::size_t mostNames = 32;
constexpr std::size_t mostEvents = 2000;
constexpr std::size_t mostDrawn = 2'000'000;
constexpr char ballKey = 0;

using BallField = std::pair<std::string_view, void (*)(lua_State*, const Observation&)>;

constexpr auto fields = std::to_array<BallField>({
    {"position", [](lua_State* lua, const Observation& obs) { pushVector(lua, obs.position.head<2>()); }},
    {"velocity", [](lua_State* lua, const Observation& obs) { pushVector(lua, obs.velocity.head<2>()); }},
    {"goal", [](lua_State* lua, const Observation& obs) { pushVector(lua, obs.goal.head<2>()); }},
    {"control", [](lua_State* lua, const Observation& obs) { pushVector(lua, obs.previousControl); }},
    {"tilt", [](lua_State* lua, const Observation& obs) { pushVector(lua, obs.tilt); }},
    {"downhill", [](lua_State* lua, const Observation& obs) { pushVector(lua, obs.groundNormal.head<2>()); }},
    {"height", [](lua_State* lua, const Observation& obs) { lua_pushnumber(lua, obs.position.z()); }},
    {"climb", [](lua_State* lua, const Observation& obs) { lua_pushnumber(lua, obs.velocity.z()); }},
    {"goal_height", [](lua_State* lua, const Observation& obs) { lua_pushnumber(lua, obs.goal.z()); }},
    {"on_ground",
     [](lua_State* lua, const Observation& obs) { lua_pushboolean(lua, static_cast<int>(obs.onGround)); }},
    {"fuel", [](lua_State* lua, const Observation& obs) { lua_pushnumber(lua, obs.fuel); }},
    {"frame", [](lua_State* lua, const Observation& obs) { lua_pushinteger(lua, obs.frame); }},
});

/// Whether the name stands anywhere in the script before one of these letters.
bool isFollowedBy(std::string_view script, std::string_view name, std::string_view letters) {
    for (std::size_t at = script.find(name); at != std::string_view::npos; at = script.find(name, at + 1)) {
        const std::size_t next = script.find_first_not_of(" \t\r\n", at + name.size());
        if (next != std::string_view::npos && letters.find(script[next]) != std::string_view::npos) {
            return true;
        }
    }
    return false;
}

void pushNeighbour(lua_State* lua, const Neighbour& other) {
    lua_createtable(lua, 0, 5);
    lua_pushlstring(lua, other.name.data(), other.name.size());
    lua_setfield(lua, -2, "name");
    pushVector(lua, other.position.head<2>());
    lua_setfield(lua, -2, "position");
    pushVector(lua, other.velocity.head<2>());
    lua_setfield(lua, -2, "velocity");
    lua_pushnumber(lua, other.position.z());
    lua_setfield(lua, -2, "height");
    lua_pushnumber(lua, other.radius);
    lua_setfield(lua, -2, "radius");
}

} // namespace

struct Library::Senses {
    explicit Senses(const AgentContext& context)
        : byControl(ProbeRing::Reference::Control, context.settings()),
          byVelocity(ProbeRing::Reference::Velocity, context.settings()),
          unstick(context),
          explore(context.settings()),
          own(context) {}

    ProbeRing byControl;
    ProbeRing byVelocity;
    UnstickHeuristic unstick;
    ExploreHeuristic explore;
    SteeringBehaviours own;
    bool lost = false;     ///< no route leads to a goal
    std::size_t drawn = 0; ///< items, in replay
};

Library::Library(Sandbox& sandbox, ScriptRole role, const AgentContext* context)
    : sandbox_(sandbox),
      function_(role == ScriptRole::Agent ? "control" : "measure"),
      isAgent_(role == ScriptRole::Agent),
      senses_(context != nullptr ? std::make_unique<Senses>(*context) : nullptr) {
    if (context != nullptr) {
        values_ = context->settings();
        for (const Parameter& own : context->file->parameters) {
            values_[own.name] = values_.at(fileSettingName(own));
        }
    }
    for (const Parameters& known : {parameter::all(), scriptParameters()}) {
        std::ranges::for_each(known,
                              [this](const Parameter& one) { values_.try_emplace(one.name, one.byDefault); });
    }
    sandbox_.enter([this](lua_State* lua) {
        lua_ = lua;
        defineValues();
        defineMetrics();
        defineProbes();
        defineHeuristics();
        defineSteering();
        defineRollout();
        defineDrawing();
    });
}

Library::~Library() = default;

void Library::load(std::string_view script) {
    sandbox_.enter([&](lua_State* lua) {
        leaveOwnNamesToScript(script);
        sandbox_.run(script);
        if (lua_getglobal(lua, function_) != LUA_TFUNCTION) {
            fail(lua, fmt::format("the script needs a function {}(ball), which is not local", function_));
        }
        lua_Debug where{};
        lua_getinfo(lua, ">S", &where);
        functionLine_ = std::max(where.linedefined, 0);
    });
}

/// A script from before a call was added may count on its name being nil, as in `metric = metric or 0`.
void Library::leaveOwnNamesToScript(std::string_view script) {
    for (const char* name : {"metric", "ground_at", "rollout"}) {
        if (isFollowedBy(script, name, "=") && !isFollowedBy(script, name, "({")) {
            lua_pushnil(lua_);
            lua_setglobal(lua_, name);
        }
    }
}

std::vector<Column> Library::metrics() const {
    std::vector<Column> columns;
    std::ranges::transform(metrics_, std::back_inserter(columns), &OwnMetric::column);
    return columns;
}

void Library::measure(Metrics& metrics) const {
    for (const OwnMetric& metric : metrics_) {
        metrics[metric.column().name] = metric.result();
    }
}

Control Library::call(const Observation& obs) {
    obs_ = &obs;
    senses_->unstick.observe(obs);
    senses_->explore.observe(obs);
    Control control;
    try {
        sandbox_.enter([&](lua_State* lua) {
            lua_getglobal(lua, function_);
            lua_rawgetp(lua, LUA_REGISTRYINDEX, &ballKey);
            lua_call(lua, 1, 2);
            if (!isAgent_) {
                return;
            }
            if (!lua_istable(lua, 1)) {
                fail(lua, "control must return a vector, such as vec(0, 1)");
            }
            control.stick = checkVector(lua, 1);
            control.lift = lua_type(lua, 2) == LUA_TNUMBER ? checkFinite(lua, 2) : lua_toboolean(lua, 2);
        });
    } catch (ScriptError& error) {
        error.line = error.line > 0 ? error.line : functionLine_;
        throw;
    }
    return control;
}

void Library::define(const char* name, int cost, Sandbox::Function function) {
    sandbox_.push(cost, [this, name, call = std::move(function)](lua_State* lua) {
        if (obs_ == nullptr) {
            fail(lua, fmt::format("{} can be called only while {} runs", name, function_));
        }
        return call(lua);
    });
    lua_setglobal(lua_, name);
}

void Library::definePull(const char* name, int cost, const Pull& pull) {
    define(name, cost, [pull](lua_State* lua) {
        pushVector(lua, pull(lua));
        return 1;
    });
}

/// Pushes a table whose every field is read through a function, so that a misspelt one is an error.
void Library::defineReader(const char* name, Sandbox::Function read) {
    lua_newtable(lua_);
    lua_createtable(lua_, 0, 2);
    sandbox_.push(5, std::move(read));
    lua_setfield(lua_, -2, "__index");
    lua_pushstring(lua_, name);
    lua_setfield(lua_, -2, "__metatable");
    lua_setmetatable(lua_, -2);
}

void Library::defineValues() {
    sandbox_.push(1000, [this](lua_State* lua) {
        if (obs_ != nullptr) {
            fail(lua, fmt::format("parameters are declared outside {}", function_));
        }
        const Parameter declared = readParameterDeclaration(lua, declared_);
        declared_.push_back(declared);
        pushValue(lua, values_.try_emplace(declared.name, declared.byDefault).first->second);
        return 1;
    });
    lua_setglobal(lua_, "parameter");

    defineReader("settings", [this](lua_State* lua) {
        sandbox_.spend(500);
        Parameters known = declared_;
        addNew(known, parameter::all());
        addNew(known, scriptParameters());
        pushValue(lua, parameterNamed(known, checkText(lua, 2, 40), {}).in(values_));
        lua_pushvalue(lua, 2);
        lua_pushvalue(lua, -2);
        lua_rawset(lua, 1); // it is found at once from now on
        return 1;
    });
    lua_setglobal(lua_, "settings");

    defineReader("ball", [this](lua_State* lua) {
        const auto* const field =
            std::ranges::find(fields, std::string_view(luaL_checkstring(lua, 2)), &BallField::first);
        if (field == fields.end()) {
            Names known;
            std::ranges::for_each(fields, [&](const BallField& one) { known.emplace_back(one.first); });
            fail(lua, unknownName("field", checkText(lua, 2, 40), known));
        }
        field->second(lua, *obs_);
        return 1;
    });
    lua_rawsetp(lua_, LUA_REGISTRYINDEX, &ballKey);
}

void Library::defineMetrics() {
    sandbox_.push(1000, [this](lua_State* lua) {
        if (obs_ != nullptr) {
            fail(lua, fmt::format("metrics are declared outside {}", function_));
        }
        const std::size_t index = metrics_.size();
        metrics_.emplace_back(readMetricDeclaration(lua, namesOf(metrics())));
        sandbox_.push(5, [this, index](lua_State* state) {
            const double value = lua_isboolean(state, 1) ? lua_toboolean(state, 1) : checkFinite(state, 1);
            OwnMetric& metric = metrics_[index];
            metric.add(value);
            if (obs_ != nullptr && obs_->recording != nullptr) {
                const Column& column = metric.column();
                obs_->recording->log({column.name, column.name, column.unit, static_cast<int>(index)}, value);
            }
            return 0;
        });
        return 1;
    });
    lua_setglobal(lua_, "metric");
}

void Library::defineProbes() {
    define("ground_at", 10, [this](lua_State* lua) {
        const Vec2 offset = checkVector(lua, 1);
        lua_pushboolean(
            lua, static_cast<int>(obs_->hasGroundAt(offset, offset.norm(), senses_->own.params().radius)));
        return 1;
    });
    define("probe", 10, [this](lua_State* lua) {
        lua_pushboolean(lua, static_cast<int>(senses_->byControl.probe(*obs_, checkVector(lua, 1))));
        return 1;
    });
    define("probe_ring", 0, [this](lua_State* lua) {
        const std::span<const std::uint8_t> ground = senses_->byControl.cast(*obs_, checkVector(lua, 1));
        sandbox_.spend(10 * std::ssize(ground));
        lua_createtable(lua, static_cast<int>(ground.size()), 0);
        for (int place = 0; const std::uint8_t hit : ground) {
            lua_pushboolean(lua, hit);
            lua_rawseti(lua, -2, ++place);
        }
        return 1;
    });
    define("ray", 200, [this](lua_State* lua) {
        const Vec2 reach = atMost(checkVector(lua, 1), 10'000);
        const std::optional<RayHit> hit =
            reach.isZero() ? std::nullopt : obs_->ground.cast(obs_->position, obs_->position + level(reach));
        if (!hit) {
            return 0;
        }
        lua_pushnumber(lua, hit->fraction * reach.norm());
        pushVector(lua, toVector(hit->normal).head<2>());
        return 2;
    });
    define("neighbours", 100, [this](lua_State* lua) {
        const auto others = obs_->crowd.near(obs_->position, std::max(checkFinite(lua, 1), 0.0), obs_->self);
        sandbox_.spend(50 * std::ssize(others));
        lua_newtable(lua);
        for (int place = 0; const Neighbour* other : others) {
            pushNeighbour(lua, *other);
            lua_rawseti(lua, -2, ++place);
        }
        return 1;
    });
}

void Library::defineHeuristics() {
    definePull("toward_goal", 20, [this](lua_State*) { return towardGoal(*obs_); });
    definePull("ground_by_control", 2000,
               [this](lua_State*) { return senses_->byControl.towardMostGround(*obs_); });
    definePull("ground_by_velocity", 2000,
               [this](lua_State*) { return senses_->byVelocity.towardMostGround(*obs_); });
    definePull("slope", 20, [this](lua_State*) { return slopePull(*obs_, senses_->own.params()); });
    definePull("brake", 300, [this](lua_State*) { return brakePull(*obs_, senses_->own.params()); });
    definePull("unstick", 20, [this](lua_State*) { return senses_->unstick.pull(*obs_); });
    definePull("explore", 2000, [this](lua_State*) { return senses_->explore.pull(*obs_); });

    const auto withController = [this](const char* name,
                                       const std::function<int(lua_State*, LocalController&)>& ask) {
        define(name, 2000, [this, ask](lua_State* lua) {
            try {
                return senses_->lost ? 0 : ask(lua, senses_->own.controller());
            } catch (const AgentAbort&) {
                senses_->lost = true;
                return 0;
            }
        });
    };
    withController("route", [this](lua_State* lua, LocalController& controller) {
        const std::optional<Vec3> point = controller.advise(*obs_, checkFinite(lua, 1));
        pushVector(lua, point.value_or(obs_->position).head<2>());
        lua_pushnumber(lua, controller.targetSpeed());
        return 2;
    });
    withController("navigate", [this](lua_State* lua, LocalController& controller) {
        const Control control = controller.control(*obs_);
        pushVector(lua, control.stick);
        lua_pushnumber(lua, control.lift);
        return 2;
    });
}

void Library::defineSteering() {
    const auto toward = [this](const char* name,
                               Vec2 (*steer)(const Mover&, const Mover&, const SteeringBehaviours&)) {
        definePull(name, 100, [this, steer](lua_State* lua) {
            const std::optional<Mover> other = lua_type(lua, 1) == LUA_TSTRING
                                                   ? moverNamed(*obs_, lua_tostring(lua, 1))
                                                   : Mover{checkVector(lua, 1)};
            return other ? steer(moverOf(*obs_), *other, senses_->own) : Vec2::Zero();
        });
    };
    toward("seek", [](const Mover& self, const Mover& other, const SteeringBehaviours& own) {
        return seek(self, other.position, own.speed());
    });
    toward("flee", [](const Mover& self, const Mover& other, const SteeringBehaviours& own) {
        return flee(self, other.position, own.speed());
    });
    toward("pursue", [](const Mover& self, const Mover& other, const SteeringBehaviours& own) {
        return pursue(self, other, own.speed());
    });
    toward("evade", [](const Mover& self, const Mover& other, const SteeringBehaviours& own) {
        return evade(self, other, own.speed());
    });
    toward("arrive", [](const Mover& self, const Mover& other, const SteeringBehaviours& own) {
        return arrive(self, other.position, own.speed(), own.params().groundPull());
    });
    definePull("wander", 50, [this](lua_State*) { return senses_->own.wander(*obs_); });
    definePull("avoid_walls", 2000, [this](lua_State*) { return senses_->own.avoidWalls(*obs_); });
    definePull("avoid_edges", 2000, [this](lua_State*) { return senses_->own.avoidEdges(*obs_); });
    definePull("separate", 2000, [this](lua_State*) { return senses_->own.separate(*obs_); });
    definePull("stick_for", 50, [this](lua_State* lua) {
        return stickForChange(senses_->own.params(), *obs_, checkVector(lua, 1));
    });
}

void Library::defineRollout() {
    define("rollout", 500, [this](lua_State* lua) {
        if (obs_->rehearsal == nullptr) {
            fail(lua, "only the agent of the ball whose run it is can call rollout");
        }
        return rollOut(lua, sandbox_, *obs_->rehearsal);
    });
}

/// These check and cost the same in a sweep as in replay, so that the two cannot end differently.
void Library::defineDrawing() {
    const auto styleOf = [this](lua_State* lua) {
        addOnce(drawn_, checkText(lua, 1, 60));
        if (drawn_.size() > mostNames) {
            fail(lua, fmt::format("the script draws and logs under more than the limit of {}",
                                  counted(mostNames, "name")));
        }
        const auto name = std::ranges::find(drawn_, checkText(lua, 1, 60));
        return LayerStyle{*name, "Drawn by the script", static_cast<int>(name - drawn_.begin()) + 4, true};
    };
    const auto figure = [&](const char* name, Primitive kind) {
        define(name, 50, [this, kind, styleOf](lua_State* lua) {
            const LayerStyle layer = styleOf(lua);
            const Vec2 first = checkVector(lua, 2);
            const Vec2 second = kind == Primitive::Path ? checkVector(lua, 3) : first;
            if (obs_->recording != nullptr && ++senses_->drawn <= mostDrawn) {
                const Vec3 origin(0, 0, obs_->position.z());
                if (kind == Primitive::Arrow) {
                    drawPull(*obs_, layer, first);
                } else {
                    obs_->recording->draw(layer, kind, beside(origin, first), beside(origin, second));
                }
            }
            return 0;
        });
    };
    figure("draw_arrow", Primitive::Arrow);
    figure("draw_line", Primitive::Path);
    figure("draw_dot", Primitive::Dot);
    define("log", 50, [this, styleOf](lua_State* lua) {
        const LayerStyle style = styleOf(lua);
        if (const double value = luaL_checknumber(lua, 2);
            obs_->recording != nullptr && std::abs(value) < 1e30) {
            obs_->recording->log({style.name, style.name, "", style.colour}, value);
        }
        return 0;
    });
    define("state", 50, [this](lua_State* lua) {
        if (const std::string state = checkText(lua, 1, 60); obs_->recording != nullptr) {
            obs_->recording->enter("State", state);
        }
        return 0;
    });
    sandbox_.push(100, [this](lua_State* lua) {
        Names words;
        for (int index = 1, count = std::min(lua_gettop(lua), 20); index <= count; ++index, lua_pop(lua, 1)) {
            lua_getglobal(lua, "tostring");
            lua_pushvalue(lua, index);
            lua_call(lua, 1, 1);
            words.push_back(checkText(lua, -1, 200));
        }
        if (obs_ != nullptr && obs_->recording != nullptr && obs_->recording->events.size() < mostEvents) {
            obs_->recording->note(joined(words, " "));
        }
        return 0;
    });
    lua_setglobal(lua_, "print");
}

} // namespace tiltlab::rolling
