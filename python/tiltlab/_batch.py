"""The arrays and spaces of the core's copies of an environment, which all three kinds of front share."""

import secrets
from collections.abc import Iterable, Mapping, Sequence
from os import fspath
from typing import Any, NamedTuple, TypeAlias, TypedDict, Unpack

import numpy as np
from gymnasium import spaces
from numpy.typing import ArrayLike, NDArray

from tiltlab import _core
from tiltlab._values import Name, Settings, assignments, names, text_of

Observation: TypeAlias = NDArray[np.float32]
Info: TypeAlias = dict[str, Any]


class Options(TypedDict, total=False):
    """What defines an environment, beside its stage. `RollEnv` describes each."""

    set: Settings
    between: Mapping[str, Sequence[float]]
    among: Mapping[str, Iterable[Any]]
    observations: str | Sequence[str]
    action: str
    action_repeat: int
    reward: str | Mapping[str, float]
    render_mode: str | None
    render_size: tuple[int, int]


class Step(NamedTuple):
    observations: Observation
    rewards: NDArray[np.float64]
    terminated: NDArray[np.bool_]
    truncated: NDArray[np.bool_]
    news: list[tuple[int, Info, list[float], Info]]
    """A copy, the result of its episode that ended, that one's last observation, and the episode that began."""


def _load(world: str, stage: Name, options: Options) -> _core.Environment:
    if unknown := options.keys() - Options.__annotations__.keys():
        raise TypeError(f"unknown argument {min(unknown)!r}; parameters go in set={{...}}")
    reward = options.get("reward")
    request = (
        world,
        assignments(options.get("set")),
        dict(options.get("between", {})),
        {name: [text_of(value) for value in values] for name, values in options.get("among", {}).items()},
        None if options.get("observations") is None else names(options["observations"]),
        options.get("action"),
        options.get("action_repeat", 1),
        {reward: 1.0} if isinstance(reward, str) else reward,
    )
    return _core.Environment(fspath(stage), request)


class Batch:
    """Every array that it returns is new."""

    def __init__(
        self,
        world: str,
        stage: Name,
        size: int,
        autoreset: _core.Autoreset,
        threads: int | None,
        /,
        **options: Unpack[Options],
    ) -> None:
        self.render_mode = options.get("render_mode")
        if self.render_mode not in (None, "rgb_array"):
            raise _core.InputError(f"render_mode must be 'rgb_array' or None, not {self.render_mode!r}")
        self.environment = _load(world, stage, options)
        self.size = size
        self.is_choice = self.environment.is_choice
        self._autoreset = autoreset
        self._threads = threads
        self._render_size = options.get("render_size", (480, 480))
        self._shape = (size, len(self.environment.low))
        self._make_copies()

    def _make_copies(self) -> None:
        seed = secrets.randbits(30)
        self.copies = _core.Copies(self.environment, self.size, self._autoreset, seed, self._threads)
        self.copies.open_view(*self._render_size)

    def __getstate__(self) -> dict[str, Any]:
        return {**self.__dict__, "copies": [self.copies.save(copy) for copy in range(self.size)]}

    def __setstate__(self, saved: dict[str, Any]) -> None:
        self.__dict__.update(saved)
        self._make_copies()
        for copy, state in enumerate(saved["copies"]):
            self.copies.restore(copy, state)

    def observation_space(self) -> spaces.Box:
        low, high = np.array([self.environment.low, self.environment.high], np.float32)
        return spaces.Box(low, high)

    def action_space(self) -> spaces.Space[Any]:
        count = self.environment.actions
        return spaces.Discrete(count) if self.is_choice else spaces.Box(-1, 1, (count,))

    def metadata(self) -> dict[str, Any]:
        seconds = self.environment.step_seconds
        return {"render_modes": ["rgb_array"], "render_fps": max(round(1 / seconds), 1) if seconds else 2}

    def reset(self, seeds: Mapping[int, int | None], options: Mapping[str, Any] | None) -> dict[int, Info]:
        if unknown := (options or {}).keys() - {"set", "reset_mask"}:
            raise _core.InputError(f"unknown option {min(unknown)!r}; parameters go in options={{'set': {{...}}}}")
        within = {copy: None if seed is None else int(seed) % 2**64 for copy, seed in seeds.items()}
        return self.copies.reset(within, assignments((options or {}).get("set")))

    def step(self, actions: ArrayLike) -> Step:
        size = self.size
        arrays = np.empty(self._shape, np.float32), np.empty(size), np.empty(size, bool), np.empty(size, bool)
        return Step(*arrays, self.copies.step(np.ascontiguousarray(actions, np.float64), *arrays))

    def observe(self) -> Observation:
        observations = np.empty(self._shape, np.float32)
        self.copies.observe(observations)
        return observations

    def masks(self) -> NDArray[np.bool_]:
        legal = np.empty((self.size, self.environment.actions), bool)
        self.copies.mask(legal)
        return legal

    def draw(self, copy: int) -> NDArray[np.uint8] | None:
        if self.render_mode is None:
            return None
        width, height = self._render_size
        picture = np.empty((height, width, 3), np.uint8)
        self.copies.draw(copy, picture)
        return picture
