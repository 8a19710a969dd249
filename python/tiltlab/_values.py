"""Python's values as the command takes them, so that both check them alike."""

from collections.abc import Iterable, Mapping
from os import PathLike, fspath
from typing import Any, TypeAlias

import numpy as np

Name: TypeAlias = str | PathLike[str]
"""A path, or the name of something that is built in."""

Settings: TypeAlias = Mapping[str, Any]


def text_of(value: Any) -> str:
    plain = value.item() if isinstance(value, np.generic) else value
    return str(plain).lower() if isinstance(plain, bool) else str(plain)


def assignments(settings: Settings | None) -> list[str]:
    return [f"{name}={text_of(value)}" for name, value in (settings or {}).items()]


def names(given: Name | Iterable[Name]) -> list[str]:
    """One name counts as a list of one."""
    return [fspath(given)] if isinstance(given, str | PathLike) else [fspath(name) for name in given]
