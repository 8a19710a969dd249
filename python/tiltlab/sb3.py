"""Stable-Baselines3's vector environment, for which the core steps all copies in one call."""

from collections.abc import Callable
from functools import cache, partial
from typing import Any, Unpack

import gymnasium
import numpy as np
from gymnasium.envs.registration import load_env_creator
from numpy.typing import NDArray
from stable_baselines3.common.vec_env import VecEnv, VecMonitor
from stable_baselines3.common.vec_env.base_vec_env import VecEnvIndices, VecEnvStepReturn

from tiltlab import _core
from tiltlab._batch import Batch, Info, Observation, Options
from tiltlab._values import Name


def make_vec_env(
    env_id: str,
    n_envs: int,
    *,
    stage: Name | None = None,
    threads: int | None = None,
    **options: Unpack[Options],
) -> VecMonitor:
    """Copies of `tiltlab/Roll-v0` or `tiltlab/Battle-v0`, with the arguments of `RollEnv`, and monitored."""
    spec = gymnasium.spec(env_id)
    single: Any = load_env_creator(str(spec.entry_point))
    autoreset = _core.Autoreset.SAME_STEP
    return VecMonitor(
        NativeVecEnv(Batch(single.world, stage or spec.kwargs["stage"], n_envs, autoreset, threads, **options))
    )


class NativeVecEnv(VecEnv):
    """Its copies are no objects of Python's, so they have only the attributes and methods named here."""

    def __init__(self, batch: Batch) -> None:
        self._batch = batch
        self._actions: NDArray[Any] = np.empty(0)
        super().__init__(batch.size, batch.observation_space(), batch.action_space())
        self.metadata = batch.metadata()

    def reset(self) -> Observation:
        """Takes up what `seed` and `set_options` have left."""
        for copy, (seed, options) in enumerate(zip(self._seeds, self._options, strict=True)):
            self.reset_infos[copy] = self._batch.reset({copy: seed}, options)[copy]
        self._reset_seeds()
        self._reset_options()
        return self._batch.observe()

    def step_async(self, actions: NDArray[Any]) -> None:
        """Only keeps the actions."""
        self._actions = actions

    def step_wait(self) -> VecEnvStepReturn:
        """Steps every copy, and begins the next episode of any that ends."""
        step = self._batch.step(self._actions)
        infos: list[Info] = [{} for _ in range(self.num_envs)]
        for copy, ended, last, begun in step.news:
            infos[copy] = ended
            ended["terminal_observation"] = np.array(last, np.float32)
            ended["TimeLimit.truncated"] = bool(step.truncated[copy])
            self.reset_infos[copy] = begun
        return step.observations, step.rewards.astype(np.float32), step.terminated | step.truncated, infos

    def close(self) -> None:
        """There is nothing to release."""

    def get_images(self) -> list[NDArray[np.uint8] | None]:
        """A picture of each copy."""
        return [self._batch.draw(copy) for copy in range(self.num_envs)]

    def get_attr(self, attr_name: str, indices: VecEnvIndices = None) -> list[Any]:
        """`render_mode`, `environment`, or one of the methods."""
        if attr_name in ("render_mode", "environment"):
            return [getattr(self._batch, attr_name) for _ in self._get_indices(indices)]
        method = self._method(attr_name)
        return [partial(method, copy) for copy in self._get_indices(indices)]

    def set_attr(self, attr_name: str, value: Any, indices: VecEnvIndices = None) -> None:
        """None can be set."""
        raise AttributeError(f"{attr_name} cannot be set; make another environment")

    def env_method(self, method_name: str, *args: Any, indices: VecEnvIndices = None, **kwargs: Any) -> list[Any]:
        """`result`, `save_state`, `restore_state`, `render`, and in a battle `action_masks`."""
        return [method(*args, **kwargs) for method in self.get_attr(method_name, indices)]

    def env_is_wrapped(
        self, wrapper_class: type[gymnasium.Wrapper[Any, Any, Any, Any]], indices: VecEnvIndices = None
    ) -> list[bool]:
        """No copy has a wrapper."""
        return [False for _ in self._get_indices(indices)]

    def _method(self, name: str) -> Callable[..., Any]:
        if name == "action_masks" and self._batch.is_choice:
            masks = cache(self._batch.masks)
            return lambda copy: masks()[copy]
        copies = self._batch.copies
        methods: dict[str, Callable[..., Any]] = {
            "result": copies.result,
            "save_state": copies.save,
            "restore_state": copies.restore,
            "render": self._batch.draw,
        }
        if name not in methods:
            raise AttributeError(f"the copies have no {name}")
        return methods[name]
