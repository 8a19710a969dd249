"""Steps a second of the environments. Usage: python python_benchmark.py [PYTHON study_panda3d.py]

All contenders roll on Diamond, on one thread, in interleaved rounds. Without the arguments it leaves out Panda3D.
"""

import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import gymnasium
import numpy as np

import tiltlab
import tiltlab.sb3

STAGE = Path(__file__).parents[2] / "stages" / "diamond.toml"
COPIES = 64
STICKS = np.random.default_rng(1).uniform([-1, -0.7], 1, (2000, COPIES, 2)).astype(np.float32)


def sweep() -> float:
    """The weight study's blends, with the study written."""
    with tempfile.TemporaryDirectory() as folder:
        experiment = Path(folder, "blends.toml")
        experiment.write_text(
            "stages = ['diamond']\nagent = [{ kind = 'blend', simplex = { of = ['w1', 'w2', 'w3'], step = 0.04 } }]"
        )
        began = time.perf_counter()
        study = tiltlab.sweep(experiment, Path(folder, "blends.tiltlab"), threads=1, progress=None)
        seconds = time.perf_counter() - began
        return float(tiltlab.read(study).frames.sum() / seconds)


def single() -> float:
    """As `gymnasium.make` gives it, with its resets."""
    env = gymnasium.make("tiltlab/Roll-v0")
    env.reset(seed=1)
    sticks = STICKS[:600].reshape(-1, 2)
    began = time.perf_counter()
    for stick in sticks:
        if any(env.step(stick)[2:4]):
            env.reset()
    return len(sticks) / (time.perf_counter() - began)


def pace(step: Callable[[np.typing.NDArray[np.float32]], object], actions: np.typing.NDArray[np.float32]) -> float:
    """Of a batch that resets itself."""
    began = time.perf_counter()
    for sticks in actions:
        step(sticks)
    return len(actions) * COPIES / (time.perf_counter() - began)


def batch(threads: int = 1, repeat: int = 1) -> float:
    """Gymnasium's front."""
    envs = gymnasium.make_vec(
        "tiltlab/Roll-v0", COPIES, threads=threads, action_repeat=repeat, autoreset_mode="SameStep"
    )
    envs.reset(seed=1)
    return repeat * pace(envs.step, STICKS[: len(STICKS) // repeat])


def sb3_batch() -> float:
    """Stable-Baselines3's front, with its monitor."""
    envs = tiltlab.sb3.make_vec_env("tiltlab/Roll-v0", COPIES, threads=1)
    envs.seed(1)
    envs.reset()
    return pace(envs.step, STICKS)


def panda() -> float:
    """Its loop alone, as it prints it."""
    ran = subprocess.run([*sys.argv[1:], str(STAGE), "--step", "0.25"], capture_output=True, text=True, check=True)
    frames, _, _, seconds, *_ = ran.stderr.splitlines()[-1].split()
    return int(frames) / float(seconds)


contenders: dict[str, Callable[[], float]] = {
    "sweep": sweep,
    "one environment": single,
    "batch": batch,
    "batch for SB3": sb3_batch,
    "action_repeat=8": lambda: batch(1, 8),
    "that on two threads": lambda: batch(2, 8),
} | ({"Panda3D": panda} if sys.argv[1:] else {})
rounds = [{name: measure() for name, measure in contenders.items()} for _ in range(5)]
for name in contenders:
    print(f"{name:24}{statistics.median(own[name] for own in rounds):12,.0f} frames a second")
for name, other in (
    ("one environment", "Panda3D"),
    ("batch", "sweep"),
    ("batch for SB3", "sweep"),
    ("that on two threads", "action_repeat=8"),
):
    if other in contenders:
        ratios = sorted(own[name] / own[other] for own in rounds)
        print(f"{name} against {other}: {statistics.median(ratios):.2f} times ({ratios[0]:.2f} to {ratios[-1]:.2f})")
