"""RecordStudy makes a study like any other, whose runs have the episodes' hashes."""

import subprocess
import sys
from pathlib import Path

import pytest

import tiltlab

gymnasium = pytest.importorskip("gymnasium")


def play(env, seed, steps):
    env.reset(seed=seed)
    for _ in range(steps):
        if any(env.step(env.action_space.sample())[2:4]):
            break
    return env.unwrapped.result()


@pytest.mark.filterwarnings("ignore:.*the controls end after")
@pytest.mark.parametrize(
    ("name", "options"),
    [
        (
            "Roll",
            {
                "stage": "generated",
                "between": {"stage.layout": (1, 99), "tilt": (0.3, 0.6)},
                "set": {"control_noise": 0.1},
                "action_repeat": 9,
            },
        ),
        (
            "Roll",
            {
                "action": "weights",
                "action_repeat": 9,
                "set": {"probe_count": 8},
                "among": {"rules": ["tiltlab", "neverball"]},
            },
        ),
        ("Battle", {"among": {"team2.kind": ["random", "state_machine"]}}),
    ],
)
def test_the_study_has_the_episodes(command, name, options):
    with tiltlab.RecordStudy(gymnasium.make(f"tiltlab/{name}-v0", **options), "mine.tiltlab", label="me") as env:
        env.action_space.seed(1)
        results = [play(env, seed, steps) for seed, steps in [(5, 999), (None, 999), (None, 4), (7, 999), (5, 999)]]
        env.reset()
    runs = tiltlab.read("mine.tiltlab")
    assert list(runs.agent) == ["me"] * 4 + ["me (2)"]
    for column in ["hash", "seed", *options.get("between", {}), *options.get("among", {})]:
        assert list(runs[column]) == [result[column] for result in results]
    assert list(runs.outcome) == [result["outcome"] or "out_of_controls" for result in results]
    assert command("verify", "mine.tiltlab").returncode == 0
    assert list(tiltlab.read(tiltlab.sweep("mine.tiltlab", "again.tiltlab")).hash) == list(runs.hash)


def test_a_trigger_chooses_and_a_file_is_not_replaced_by_accident():
    Path("mine.tiltlab").write_text("precious")
    plain = gymnasium.make("tiltlab/Roll-v0", set={"max_frames": 5})
    with pytest.raises(tiltlab.InputError, match="exists"):
        tiltlab.RecordStudy(plain, "mine.tiltlab")
    with tiltlab.RecordStudy(plain, "mine.tiltlab", force=True, episode_trigger=lambda number: number % 2 == 0) as env:
        for seed in range(5):
            play(env, seed, 9)
    assert list(tiltlab.read("mine.tiltlab").seed) == [0, 2, 4]


def test_a_script_that_fails_before_close_loses_nothing():
    script = """import gymnasium, tiltlab
env = tiltlab.RecordStudy(gymnasium.make("tiltlab/Roll-v0"), "mine.tiltlab")
env.reset(seed=3)
env.step([0, 1])
1 / 0"""
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, check=False).returncode == 1
    assert list(tiltlab.read("mine.tiltlab").seed) == [3]
