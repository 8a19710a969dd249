"""Gymnasium's environments, as `gymnasium.make` gives them."""

from typing import Any, ClassVar, Unpack

import gymnasium
import numpy as np
from numpy.typing import NDArray

from tiltlab import _core
from tiltlab._batch import Batch, Info, Observation, Options
from tiltlab._values import Name


class TiltlabEnv(gymnasium.Env[Observation, Any]):
    """What both environments share. `copy.deepcopy` and `pickle` keep the exact state in mid-episode."""

    world: ClassVar[str]
    metadata = {"render_modes": ["rgb_array"], "render_fps": 60}  # noqa: RUF012 (an instance has its own)

    def __init__(self, stage: Name, **options: Unpack[Options]) -> None:
        self._batch = Batch(self.world, stage, 1, _core.Autoreset.DISABLED, 1, **options)
        self.environment = self._batch.environment
        self.observation_space = self._batch.observation_space()
        self.action_space = self._batch.action_space()
        self.metadata = self._batch.metadata()
        self.render_mode = self._batch.render_mode

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Observation, Info]:
        """Begins the run that `tiltlab run --seed` would, or without a seed the next that follows from the last.

        `options={"set": {...}}` holds for this episode alone. `info` has the run's seed, and all that was drawn.
        """
        super().reset(seed=seed)
        info = self._batch.reset({0: seed}, options)[0]
        return self._batch.observe()[0], self._with_mask(info)

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, Info]:
        """A run that is out of time is truncated. At either kind of end, `info` is the `result`."""
        observations, rewards, terminated, truncated, news = self._batch.step(action)
        info = self._with_mask(news[0][1] if news else {})
        return observations[0], rewards.item(), terminated.item(), truncated.item(), info

    def render(self) -> Any:
        """The stage from above, as an array of height by width by 3, if `render_mode` is "rgb_array"."""
        return self._batch.draw(0)

    def result(self) -> Info:
        """The episode so far: its seed, drawn values, outcome, metrics, hash and `is_success`."""
        return self._batch.copies.result(0)

    def save_state(self) -> _core.State:
        """This moment, with the random numbers that are to come."""
        return self._batch.copies.save(0)

    def restore_state(self, state: _core.State) -> Observation:
        """Goes to a moment of this environment or of an equal one, and returns the observation there."""
        self._batch.copies.restore(0, state)
        observation: Observation = self._batch.observe()[0]
        return observation

    def _with_mask(self, info: Info) -> Info:
        if self._batch.is_choice:
            info["action_mask"] = self._batch.masks()[0].astype(np.int8)
        return info


class RollEnv(TiltlabEnv):
    """`tiltlab/Roll-v0`: steer a ball to the goal. docs/python.md lists the observations and the rewards.

    Args:
        stage: a built-in name or a path.
        set: parameters of the run, of the stage, and of the probes and rays.
        between: parameters that are drawn for each episode from a range, as {"stage.width": (1, 3)}.
        among: the same from a list, as {"stage.layout": range(1, 101)}.
        observations: their names, in order.
        action: "stick", "stick_and_lift", or "weights" for the blend's three.
        action_repeat: the frames for which an action holds.
        reward: a name, or a weight for each of several, as {"sparse": 10, "distance": 1}.
        render_mode: "rgb_array" or None.
        render_size: the width and the height in pixels.
    """

    world = "rolling"


class BattleEnv(TiltlabEnv):
    """`tiltlab/Battle-v0`: give team 1's orders, one a step. Its arguments are those of `RollEnv`.

    The opponent is a parameter, as in set={"team2.kind": "random"}. `info["action_mask"]` has a 1 for each legal
    order. Any other ends the unit's turn.
    """

    world = "tactics"

    def action_masks(self) -> NDArray[np.bool_]:
        """Which orders are legal now, under the name that sb3-contrib's MaskablePPO asks for."""
        legal: NDArray[np.bool_] = self._batch.masks()[0]
        return legal

    def action_names(self) -> list[str]:
        """Each order in words, such as "move 3 4". It needs an episode."""
        return self._batch.copies.choices()
