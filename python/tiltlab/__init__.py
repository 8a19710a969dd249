"""Tiltlab from Python: runs, sweeps, studies, and environments for reinforcement learning.

Importing it registers `tiltlab/Roll-v0` and `tiltlab/Battle-v0` with Gymnasium. The manual's page is
docs/python.md.
"""

from importlib.util import find_spec
from pathlib import Path

from tiltlab import _core
from tiltlab._core import InputError, State, TiltlabWarning
from tiltlab.policy import Policy, export_policy
from tiltlab.studies import read, run, sweep

__all__ = ["InputError", "Policy", "State", "TiltlabWarning", "export_policy", "read", "run", "sweep"]
__version__ = _core.version

program = Path(_core.__file__).with_name("tiltlab")
"""The package's own copy of the command, which has no window."""

_core.set_program(program)

if find_spec("gymnasium"):
    import gymnasium

    from tiltlab.wrappers import RecordStudy

    __all__ += ["RecordStudy"]

    for _name, _stage in ("Roll", "diamond"), ("Battle", "meadow"):
        gymnasium.register(
            f"tiltlab/{_name}-v0",
            entry_point=f"tiltlab.envs:{_name}Env",
            vector_entry_point=f"tiltlab.vector:{_name}VectorEnv",
            kwargs={"stage": _stage},
        )
