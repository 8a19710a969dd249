"""Trained networks as files for the agent of the kind `policy`."""

import math
from os import fspath
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from tiltlab import _core
from tiltlab._values import Name

_ACTIVATIONS = {
    "Tanh()": "tanh",
    "ReLU()": "relu",
    "LeakyReLU(negative_slope=0.01)": "leaky_relu",
    "ELU(alpha=1.0)": "elu",
    "SiLU()": "silu",
    "Sigmoid()": "sigmoid",
}

# Wrappers that change neither what a network sees nor what its action does.
_HARMLESS = {
    "ClipAction", "ClipReward", "HumanRendering", "Monitor", "NormalizeReward", "OrderEnforcing",
    "PassiveEnvChecker", "RecordEpisodeStatistics", "RecordStudy", "RecordVideo", "RenderCollection", "TimeLimit",
    "TransformReward", "VecCheckNan", "VecMonitor", "VecVideoRecorder", "ActionMasker",
}  # fmt: skip


def _modules(model: Any) -> list[Any]:
    """The modules that lead from an observation to the deterministic action, in order."""
    from torch import nn

    policy = getattr(model, "policy", model)
    actor = getattr(policy, "actor", getattr(policy, "q_net", policy))
    if hasattr(actor, "mlp_extractor"):  # PPO and A2C
        squash = [nn.Tanh()] if actor.squash_output else []
        parts = [actor.pi_features_extractor, actor.mlp_extractor.policy_net, actor.action_net, *squash]
    elif hasattr(actor, "latent_pi"):  # SAC
        parts = [actor.features_extractor, actor.latent_pi, actor.mu, nn.Tanh()]
    elif hasattr(actor, "features_extractor"):  # TD3, DDPG and DQN
        parts = [actor.features_extractor, actor.mu if hasattr(actor, "mu") else actor.q_net]
    else:
        parts = [actor]

    def flattened(module: Any) -> list[Any]:
        is_sequence = isinstance(module, nn.Sequential)
        return [inner for part in module for inner in flattened(part)] if is_sequence else [module]

    idle = ("FlattenExtractor", "Flatten", "Identity", "Dropout")
    return [module for part in parts for module in flattened(part) if type(module).__name__ not in idle]


def _layers(model: Any) -> list[tuple[list[float], list[float], int]]:
    from torch import nn

    layers: list[tuple[list[float], list[float], int]] = []
    for module in _modules(model):
        activation = _ACTIVATIONS.get(repr(module).replace(", inplace=True", "").replace("inplace=True", ""))
        if type(module) is nn.Linear:
            biases = [0.0] * module.out_features if module.bias is None else module.bias.tolist()
            layers.append((module.weight.flatten().tolist(), biases, 0))
        elif activation and layers and layers[-1][2] == 0:
            layers[-1] = (*layers[-1][:2], _core.activations.index(activation))
        else:
            raise _core.InputError(
                f"a policy cannot have {repr(module).splitlines()[0].rstrip('(')} there; it is a Sequential of "
                f"Linear layers, each with at most one of {', '.join(_ACTIVATIONS)}"
            )
    return layers


def _unwrap(env: Any) -> tuple[_core.Environment, list[float], list[float], float]:
    """The environment inside its wrappers, and their mean, deviation and clip for its observations."""
    normalisers = []
    while inner := vars(env).get("venv") or vars(env).get("env") or next(iter(vars(env).get("envs", [])), None):
        kind = type(env).__name__
        if kind in ("VecNormalize", "NormalizeObservation"):
            normalisers += [env] if getattr(env, "norm_obs", True) else []
        elif kind not in _HARMLESS and "envs" not in vars(env):
            raise _core.InputError(
                f"the wrapper {kind} may change observations or actions, and a policy runs without it"
            )
        env = inner
    if len(normalisers) > 1:
        raise _core.InputError("a policy can hold one normalisation, and the environment has several")
    environment = env.get_attr("environment")[0] if hasattr(env, "get_attr") else env.environment
    for wrapper in normalisers:
        deviation = np.sqrt(wrapper.obs_rms.var + wrapper.epsilon)
        return (
            environment,
            wrapper.obs_rms.mean.tolist(),
            deviation.tolist(),
            getattr(wrapper, "clip_obs", math.inf),
        )
    return environment, [], [], 0


def export_policy(model: Any, path: Name, env: Any = None) -> None:
    """Writes a trained network as a file for `--agent policy --file`, by custom with the suffix .policy.

    `model` is Stable-Baselines3's, with an MlpPolicy, or a `torch.nn.Sequential` from observation to action.
    `env` is what it was trained in, with any `VecNormalize` or `NormalizeObservation`; by default, the model's.
    The file gives the deterministic action.
    """
    if env is None and (env := model.get_env() if hasattr(model, "get_env") else None) is None:
        raise _core.InputError("say which environment the network was trained in, as in env=env")
    environment, mean, deviation, clip = _unwrap(env)
    _core.write_policy(path, environment, _layers(model), mean, deviation, clip)


class Policy:
    """A policy's file, or a built-in one, run by the same code as the agent `policy`."""

    def __init__(self, file: Name) -> None:
        self._file = _core.PolicyFile(fspath(file))

    def __call__(self, observation: ArrayLike, mask: ArrayLike | None = None) -> NDArray[Any] | int:
        """The action for an observation that is not normalised. A battle's needs the `mask` of legal orders."""
        if (self._file.action == "order") != (mask is not None):
            raise _core.InputError("a mask of the legal orders is needed in a battle, and only there")
        legal = [] if mask is None else np.asarray(mask, bool).tolist()
        action = self._file.act(np.ravel(observation).tolist(), legal)
        return int(action[0]) if legal else np.array(action)
