from collections.abc import Callable, Mapping, Sequence
from enum import Enum
from os import PathLike
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

_Path: TypeAlias = str | PathLike[str]
_Request: TypeAlias = tuple[
    str,
    list[str],
    Mapping[str, Sequence[float]],
    Mapping[str, list[str]],
    Sequence[str] | None,
    str | None,
    int,
    Mapping[str, float] | None,
]

version: str
activations: list[str]

class InputError(ValueError): ...
class TiltlabWarning(UserWarning): ...
class State: ...

class ValueType(Enum):
    NUMBER = ...
    INTEGER = ...
    BOOLEAN = ...
    TEXT = ...

class Autoreset(Enum):
    NEXT_STEP = ...
    SAME_STEP = ...
    DISABLED = ...

def set_program(program: _Path, /) -> None: ...
def run(
    stage: str,
    agent: str,
    file: str,
    assignments: list[str],
    measures: list[str],
    repeat: int,
    seed: int | None,
    /,
) -> dict[str, Any]: ...
def sweep(
    experiment: str,
    study: _Path | None,
    assignments: list[str],
    repeats: int | None,
    threads: int | None,
    force: bool,
    reuse: list[str],
    report: Callable[[int, int], object],
    /,
) -> None: ...
def read(studies: Sequence[_Path], /) -> list[tuple[str, ValueType, list[str], bytes]]: ...
def write_policy(
    path: _Path,
    environment: Environment,
    layers: list[tuple[list[float], list[float], int]],
    mean: list[float],
    deviation: list[float],
    clip: float,
    /,
) -> None: ...

class Environment:
    low: list[float]
    high: list[float]
    actions: int
    is_choice: bool
    step_seconds: float
    def __init__(self, stage: str, request: _Request, /) -> None: ...
    def store(self, episodes: list[State], label: str, study: _Path, /) -> None: ...

class Copies:
    def __init__(
        self, environment: Environment, size: int, autoreset: Autoreset, seed: int, threads: int | None, /
    ) -> None: ...
    def reset(self, seeds: dict[int, int | None], assignments: list[str], /) -> dict[int, dict[str, Any]]: ...
    def step(
        self,
        actions: NDArray[np.float64],
        observations: NDArray[np.float32],
        rewards: NDArray[np.float64],
        terminated: NDArray[np.bool_],
        truncated: NDArray[np.bool_],
        /,
    ) -> list[tuple[int, dict[str, Any], list[float], dict[str, Any]]]: ...
    def observe(self, observations: NDArray[np.float32], /) -> None: ...
    def mask(self, legal: NDArray[np.bool_], /) -> None: ...
    def choices(self) -> list[str]: ...
    def result(self, copy: int, /) -> dict[str, Any]: ...
    def save(self, copy: int, /) -> State: ...
    def restore(self, copy: int, state: State, /) -> None: ...
    def open_view(self, width: int, height: int, /) -> None: ...
    def draw(self, copy: int, picture: NDArray[np.uint8], /) -> None: ...

class PolicyFile:
    action: str
    def __init__(self, name: str, /) -> None: ...
    def act(self, observation: list[float], legal: list[bool], /) -> list[float]: ...
