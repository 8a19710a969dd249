"""A state that is saved, copied or pickled in mid-episode goes on exactly as the original does."""

import copy
import pickle
from pathlib import Path

import pytest

import tiltlab

gymnasium = pytest.importorskip("gymnasium")

NOISE = {"start_jitter": 0.2, "control_noise": 0.3, "max_frames": 300}
SCRIPTED = """
start = [0, 0, 0.4]
goal = [{ position = [0, 12, 0.4] }]
body = [{ shape = "box", size = [40, 40, 1], position = [0, 0, -0.5] }]
ball = [{ position = [0.5, 2, 0.4], agent = "script", file = "rival.lua" }]
"""
CASES = [
    ("Roll", {"stage": "crowd", "set": NOISE, "action": "weights", "action_repeat": 3}),
    (
        "Roll",
        {
            "stage": "generated",
            "set": NOISE,
            "between": {"stage.layout": (1, 4)},
            "observations": ["route", "platform"],
            "reward": "progress",
        },
    ),
    ("Roll", {"stage": "scripted.toml", "set": NOISE}),
    ("Battle", {"set": {"team2.kind": "random", "max_rounds": 20}}),
]


def future(env, steps=400):
    """It goes on into later episodes."""
    env.action_space.seed(2)
    seen = []
    for _ in range(steps):
        observation, reward, terminated, truncated, _ = env.step(env.action_space.sample())
        seen.append((observation.tobytes(), reward, env.unwrapped.result()))
        if terminated or truncated:
            env.reset()
    return seen


@pytest.mark.parametrize(("name", "options"), CASES)
def test_every_kind_of_copy_has_the_same_future(name, options):
    Path("scripted.toml").write_text(SCRIPTED)
    Path("rival.lua").write_text("local n = 0\nfunction control(ball) n = n + 1 return math.sin(n / 9), -0.3 end")
    env = gymnasium.make(f"tiltlab/{name}-v0", **options)
    other = gymnasium.make(f"tiltlab/{name}-v0", **options)
    for path in Path().iterdir():
        path.unlink()
    env.reset(seed=3)
    other.reset()
    future(env, 20)
    state, twin, saved = env.unwrapped.save_state(), copy.deepcopy(env), pickle.dumps(env)
    expected = future(env)
    assert len({result["seed"] for *_, result in expected}) > 1
    assert future(twin) == expected
    assert future(pickle.loads(saved)) == expected
    for target, own in (env, state), (env, state), (other, state), (env, pickle.loads(pickle.dumps(state))):
        target.unwrapped.restore_state(own)
        assert future(target) == expected


def test_a_state_of_another_stage_is_refused_and_changes_nothing():
    plains, ice = (
        gymnasium.make("tiltlab/Roll-v0", stage=stage, action_repeat=30).unwrapped for stage in ("plains", "ice")
    )
    for env in plains, ice:
        env.reset(seed=1, options={"set": {"tilt": 0.3 if env is ice else 0.5}})
        env.step([0, 1])
    before = ice.result()
    other = gymnasium.make("tiltlab/Roll-v0", stage="plains", action_repeat=29).unwrapped
    other.reset()
    other.step([0, 1])
    with pytest.raises(tiltlab.InputError, match="another stage, other settings"):
        ice.restore_state(other.save_state())
    assert ice.result() == before
