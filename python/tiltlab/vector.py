"""Gymnasium's vector environments, as `gymnasium.make_vec` gives them. The core steps all copies in one call."""

from collections.abc import Sequence
from typing import Any, ClassVar, Unpack

import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from tiltlab import _core
from tiltlab._batch import Batch, Info, Observation, Options
from tiltlab._values import Name


class TiltlabVectorEnv(VectorEnv[Observation, Any, NDArray[Any]]):
    """Takes the arguments of `RollEnv` too. No result depends on `threads`, by default as many as pay."""

    world: ClassVar[str]

    def __init__(
        self,
        num_envs: int,
        stage: Name,
        *,
        threads: int | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        **options: Unpack[Options],
    ) -> None:
        mode = AutoresetMode(autoreset_mode)
        self._batch = Batch(self.world, stage, num_envs, getattr(_core.Autoreset, mode.name), threads, **options)
        self.environment = self._batch.environment
        self.num_envs = num_envs
        self.single_observation_space = self._batch.observation_space()
        self.single_action_space = self._batch.action_space()
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)
        self.metadata = {**self._batch.metadata(), "autoreset_mode": mode}
        self.render_mode = self._batch.render_mode

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, Info]:
        """Gives copy i the seed `seed + i`. With `options={"reset_mask": ...}`, it resets only those copies."""
        copies = range(self.num_envs)
        if isinstance(seed, Sequence):
            seeds = list(seed)
        else:
            super().reset(seed=seed)
            seeds = [None if seed is None else seed + copy for copy in copies]
        mask = (options or {}).get("reset_mask", [True] * self.num_envs)
        chosen = {copy: own for copy, own, is_due in zip(copies, seeds, mask, strict=True) if is_due}
        infos: Info = {}
        for copy, begun in self._batch.reset(chosen, options).items():
            infos = self._add_info(infos, begun, copy)
        return self._batch.observe(), self._with_masks(infos)

    def step(self, actions: Any) -> tuple[Observation, NDArray[Any], NDArray[Any], NDArray[Any], Info]:
        """Steps every copy. If any action is refused, none is taken."""
        step = self._batch.step(actions)
        infos: Info = {}
        for copy, ended, last, begun in step.news:
            final = {"final_obs": np.array(last, np.float32), "final_info": ended} if last else ended
            infos = self._add_info(infos, final | begun, copy)
        return step.observations, step.rewards, step.terminated, step.truncated, self._with_masks(infos)

    def render(self) -> tuple[Any, ...] | None:
        """A picture of each copy."""
        return tuple(self._batch.draw(copy) for copy in range(self.num_envs)) if self.render_mode else None

    def save_state(self) -> list[_core.State]:
        """The moment of each copy. A single environment can restore any of them too."""
        return [self._batch.copies.save(copy) for copy in range(self.num_envs)]

    def restore_state(self, states: Sequence[_core.State]) -> Observation:
        """Takes a state for each copy, and returns the observations there."""
        for copy, state in list(zip(range(self.num_envs), states, strict=True)):
            self._batch.copies.restore(copy, state)
        return self._batch.observe()

    def _with_masks(self, infos: Info) -> Info:
        if self._batch.is_choice:
            infos["action_mask"] = self._batch.masks().astype(np.int8)
            infos["_action_mask"] = np.ones(self.num_envs, bool)
        return infos


class RollVectorEnv(TiltlabVectorEnv):
    """Copies of `tiltlab/Roll-v0`."""

    world = "rolling"


class BattleVectorEnv(TiltlabVectorEnv):
    """Copies of `tiltlab/Battle-v0`."""

    world = "tactics"
