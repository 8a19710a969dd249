"""Single runs, sweeps, and their results as tables."""

import sys
from collections.abc import Callable, Iterable
from os import fspath
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from tiltlab import _core
from tiltlab._values import Name, Settings, assignments, names

if TYPE_CHECKING:
    import pandas as pd


def run(
    stage: Name,
    agent: str,
    *,
    seed: int | None = None,
    set: Settings | None = None,
    file: Name = "",
    measures: Name | Iterable[Name] = (),
    repeat: int = 1,
) -> dict[str, Any]:
    """Simulates one run, as `tiltlab run` does, and returns its row by the columns' names.

    `file` is that of a script, a policy or recorded controls. Without a `seed`, it takes that of this `repeat`
    of a sweep. A missing value is None. Other threads go on meanwhile.
    """
    return _core.run(fspath(stage), agent, fspath(file), assignments(set), names(measures), repeat, seed)


def _show_progress(done: int, total: int) -> None:
    if sys.stderr.isatty() or "ipykernel" in sys.modules:
        print(f"\r{done:,} of {total:,} runs", end="\n" if done == total else "", file=sys.stderr, flush=True)


def sweep(
    experiment: Name,
    study: Name | None = None,
    *,
    set: Settings | None = None,
    repeats: int | None = None,
    threads: int | None = None,
    force: bool = False,
    reuse: Name | Iterable[Name] = (),
    progress: Callable[[int, int], object] | None = _show_progress,
) -> Path:
    """Runs an experiment into a study, as `tiltlab sweep` does, and returns the study's path.

    `progress` is called with the runs that are stored and their total; by default it counts on a terminal or
    in a notebook. After Ctrl-C the study has all that was finished, and the same call resumes it, as does
    `sweep(study)`. Other threads go on meanwhile.
    """
    report = progress or (lambda done, total: None)
    _core.sweep(fspath(experiment), study, assignments(set), repeats, threads, force, names(reuse), report)
    return Path(study or experiment)


def _column(kind: _core.ValueType, levels: list[str], cells: NDArray[np.float64]) -> NDArray[Any]:
    missing = np.isnan(cells)
    if kind == _core.ValueType.TEXT or (kind == _core.ValueType.BOOLEAN and missing.any()):
        values = levels if kind == _core.ValueType.TEXT else [False, True]
        return np.array([*values, None], dtype=object)[np.where(missing, -1, cells).astype(np.intp)]
    if kind == _core.ValueType.NUMBER or missing.any():
        return cells
    return cells.astype(bool if kind == _core.ValueType.BOOLEAN else np.int64)


def read(study: Name | Iterable[Name], *more: Name) -> "pd.DataFrame":
    """The runs of a study, with the columns of `tiltlab export`. Several studies get a column `study`."""
    import pandas as pd  # it takes long to import, and an environment's worker does not need it

    columns = _core.read([*names(study), *more])
    return pd.DataFrame({name: _column(kind, levels, np.frombuffer(cells)) for name, kind, levels, cells in columns})
