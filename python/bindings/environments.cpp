// Environments, their copies and their states.
#include "core/api/api.h"
#include "core/base/cancellation.h"
#include "core/environment/episode_study.h"
#include "core/environment/top_view.h"
#include "core/environment/vector_environment.h"

#include <mutex>

#include "python/bindings/binding.h"

namespace tiltlab::python {
namespace {

using State = VectorEnvironment::State;
using Ranges = decltype(EnvironmentRequest::between);
using Lists = decltype(EnvironmentRequest::among);
using Rewards = decltype(EnvironmentRequest::rewards);
/// The members of an EnvironmentRequest.
using Request = std::tuple<std::string, Names, Ranges, Lists, std::optional<Names>,
                           std::optional<std::string>, int, Rewards>;

std::shared_ptr<Environment> makeEnvironment(const std::function<LoadedStage()>& load,
                                             const Request& request) {
    std::shared_ptr<Environment> environment;
    interruptibly([&](const std::stop_token& stop) {
        const CancellationScope scope(stop);
        environment = std::make_shared<Environment>(
            load(),
            std::apply([](const auto&... members) { return EnvironmentRequest{members...}; }, request));
    });
    return environment;
}

/// It holds the stage's files, so that it loads in any folder and on any machine.
py::tuple pickleEnvironment(const Environment& environment) {
    const auto& [world, assignments, between, among, observations, action, repeat, rewards] =
        environment.request();
    const LoadedStage& stage = environment.stage();
    py::dict files;
    for (const auto& [name, bytes] : stage.source->files) {
        files[py::str(name)] = py::bytes(bytes);
    }
    return py::make_tuple(stage.source->entry, files, stage.simulationVersion,
                          Request(world, assignments, between, among, observations, action, repeat, rewards));
}

std::shared_ptr<Environment> unpickleEnvironment(const py::tuple& saved) {
    const StageFiles files{saved[0].cast<std::string>(), saved[1].cast<FileMap>()};
    const int version = saved[2].cast<int>();
    return makeEnvironment([&] { return loadStage(files, worlds(), {}, version); }, saved[3].cast<Request>());
}

py::tuple pickleState(const State& state) {
    if (!state.episode) {
        return py::make_tuple(state.seeds.first, state.seeds.begun);
    }
    const auto& [seed, settings, actions] = state.episode->history;
    return py::make_tuple(state.seeds.first, state.seeds.begun, seed, settings, actions, state.episode->hash);
}

State unpickleState(const py::tuple& saved) {
    State state{{saved[0].cast<std::uint64_t>(), saved[1].cast<std::uint64_t>()}};
    if (saved.size() > 2) {
        state.episode = {
            {saved[2].cast<std::uint32_t>(), saved[3].cast<Settings>(), saved[4].cast<std::vector<double>>()},
            saved[5].cast<std::uint64_t>()};
    }
    return state;
}

/// A vector environment that any of Python's threads may call.
class Copies {
public:
    Copies(std::shared_ptr<Environment> shared, std::int64_t size, Autoreset autoreset, std::uint64_t seed,
           std::optional<int> threads)
        : environment(std::move(shared)), copies_(environment, size, autoreset, seed, threads) {}

    /// Calls `work` with them, without the GIL.
    template <class Work>
    auto use(Work work) {
        const py::gil_scoped_release others;
        const std::scoped_lock turn(mutex_);
        return work(copies_);
    }

    py::dict describe(const Settings& values) const { return toDict(values, environment->wholeNumbers()); }

    std::shared_ptr<Environment> environment;
    std::optional<TopView> view;

private:
    std::mutex mutex_;
    VectorEnvironment copies_;
};

py::dict reset(Copies& self, const std::map<std::size_t, std::optional<std::uint64_t>>& seeds,
               const Names& assignments) {
    py::dict begun;
    for (const auto& [copy, identity] :
         self.use([&](auto& copies) { return copies.reset(seeds, assignments); })) {
        begun[py::int_(copy)] = self.describe(identity);
    }
    return begun;
}

py::list step(Copies& self, const py::buffer& actions, const py::buffer& observations,
              const py::buffer& rewards, const py::buffer& terminated, const py::buffer& truncated) {
    const Items<const double> given(actions);
    const Items<float> seen(observations);
    const Items<double> paid(rewards);
    const Items<bool> ended(terminated);
    const Items<bool> cut(truncated);
    py::list all;
    for (const auto& news :
         self.use([&](auto& copies) { return copies.step(*given, {*seen, *paid, *ended, *cut}); })) {
        all.append(py::make_tuple(news.copy, self.describe(news.ended), news.lastObservation,
                                  self.describe(news.begun)));
    }
    return all;
}

void draw(Copies& self, std::size_t copy, const py::buffer& picture) {
    const Items<std::uint8_t> pixels(picture);
    self.use([&](auto& copies) { self.view.value().draw(copies.episode(copy).history(), *pixels); });
}

void store(const std::shared_ptr<Environment>& environment, const std::vector<State>& states,
           const std::string& label, const Path& study) {
    std::vector<EpisodeState> episodes;
    episodes.reserve(states.size());
    for (const State& state : states) {
        episodes.push_back(state.episode.value());
    }
    interruptibly([&](const std::stop_token& stop) {
        const CancellationScope scope(stop);
        storeEpisodes(environment, episodes, label, study);
    });
}

/// What never changes is its own copy.
py::object itself(const py::object& self, const py::object& /*memo*/) {
    return self;
}

void bindEnvironment(py::module_& module) {
    const auto load = [](const std::string& stage, const Request& request) {
        std::shared_ptr<Environment> made =
            makeEnvironment([&] { return loadStage(stage, worlds()); }, request);
        warn(made->stage().stage->warnings());
        return made;
    };
    py::class_<Environment, std::shared_ptr<Environment>>(module, "Environment")
        .def(py::init(load))
        .def(py::pickle(&pickleEnvironment, &unpickleEnvironment))
        .def("__deepcopy__", &itself)
        .def_property_readonly("low", [](const Environment& self) { return self.spaces().low; })
        .def_property_readonly("high", [](const Environment& self) { return self.spaces().high; })
        .def_property_readonly("actions", [](const Environment& self) { return self.spaces().actions; })
        .def_property_readonly("is_choice", [](const Environment& self) { return self.spaces().isChoice; })
        .def_property_readonly("step_seconds", &Environment::stepSeconds)
        .def("store", &store);
}

} // namespace

void bindEnvironments(py::module_& module) {
    bindEnvironment(module);
    py::enum_<Autoreset>(module, "Autoreset")
        .value("NEXT_STEP", Autoreset::NextStep)
        .value("SAME_STEP", Autoreset::SameStep)
        .value("DISABLED", Autoreset::Disabled);
    py::class_<State>(module, "State", "One moment of an environment. It never changes, and can be pickled.")
        .def(py::pickle(&pickleState, &unpickleState))
        .def("__deepcopy__", &itself);
    py::class_<Copies>(module, "Copies")
        .def(py::init<std::shared_ptr<Environment>, std::int64_t, Autoreset, std::uint64_t,
                      std::optional<int>>())
        .def("reset", &reset)
        .def("step", &step)
        .def("observe",
             [](Copies& self, const py::buffer& array) {
                 const Items<float> items(array);
                 self.use([&](auto& copies) { copies.observe(*items); });
             })
        .def("mask",
             [](Copies& self, const py::buffer& array) {
                 const Items<bool> items(array);
                 self.use([&](auto& copies) { copies.mask(*items); });
             })
        .def("choices",
             [](Copies& self) {
                 return self.use(
                     [](auto& copies) { return copies.episode(0).run().actions().front().choices; });
             })
        .def("result",
             [](Copies& self, std::size_t copy) {
                 return self.describe(self.use([&](auto& copies) { return copies.result(copy); }));
             })
        .def("save",
             [](Copies& self, std::size_t copy) {
                 return self.use([&](auto& copies) { return copies.save(copy); });
             })
        .def("restore",
             [](Copies& self, std::size_t copy, const State& state) {
                 self.use([&](auto& copies) { copies.restore(copy, state); });
             })
        .def("open_view",
             [](Copies& self, int width, int height) {
                 self.use([&](auto& /*copies*/) { self.view.emplace(self.environment, width, height); });
             })
        .def("draw", &draw);
}

} // namespace tiltlab::python
