"""Stores an environment's episodes as a study."""

import copy
import weakref
from collections.abc import Callable
from pathlib import Path
from typing import Any, SupportsFloat

import gymnasium

from tiltlab import _core
from tiltlab._values import Name


class _Episodes:
    """Stands apart from the wrapper, so that it can still be written when that is collected."""

    def __init__(self, env: Any, study: Path, label: str) -> None:
        self.env = env
        self.study = study
        self.label = label
        self.finished: list[_core.State] = []
        self.is_under_way = False
        self.is_written = True

    def finish(self) -> None:
        if self.is_under_way:
            # A copy has only the seed and the actions, and so does not keep its variant of the stage in memory.
            self.finished.append(copy.copy(self.env.save_state()))
        self.is_under_way = False

    def write(self) -> None:
        if not self.is_written:
            present = [self.env.save_state()] if self.is_under_way else []
            self.env.environment.store(self.finished + present, self.label, self.study)
        self.is_written = True


class RecordStudy(gymnasium.Wrapper[Any, Any, Any, Any]):
    """Stores episodes as runs of the kind `recorded`, which replay in the window with the same hashes.

    The study is written by `save`, by `close`, and at exit. An episode that was left before its end has the
    outcome `out_of_controls`. `label` names the agent. `episode_trigger` is given each episode's number, from 0,
    and says whether to keep it. A file that is there is replaced only with `force`.
    """

    def __init__(
        self,
        env: gymnasium.Env[Any, Any],
        study: Name,
        *,
        label: str = "python",
        episode_trigger: Callable[[int], bool] | None = None,
        force: bool = False,
    ) -> None:
        super().__init__(env)
        path = Path(study).absolute()
        if path.exists() and not force:
            raise _core.InputError(f"{study}: this file exists; choose another name, or replace it with force=True")
        if not path.parent.is_dir():
            raise _core.InputError(f"{study}: there is no such folder")
        self._episodes = _Episodes(env.unwrapped, path, label)
        self._trigger = episode_trigger
        self._begun = 0
        self._is_kept = False
        weakref.finalize(self, self._episodes.write)

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Any, dict[str, Any]]:
        """Keeps the last episode, if it took any step, and begins the next."""
        self._episodes.finish()
        self._is_kept = self._trigger is None or self._trigger(self._begun)
        self._begun += 1
        return super().reset(seed=seed, options=options)

    def step(self, action: Any) -> tuple[Any, SupportsFloat, bool, bool, dict[str, Any]]:
        """Steps the environment."""
        step = super().step(action)
        if self._is_kept:
            self._episodes.is_under_way = True
            self._episodes.is_written = False
        return step

    def save(self) -> None:
        """Writes the study with all episodes so far. It simulates each of them again."""
        self._episodes.write()

    def close(self) -> None:
        """Writes the study, and closes the environment."""
        self.save()
        super().close()
