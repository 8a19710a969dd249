"""tiltlab/Roll-v0 keeps Gymnasium's contract, and is the game that `tiltlab run` plays."""

import math
from pathlib import Path

import numpy as np
import pytest

import tiltlab

gymnasium = pytest.importorskip("gymnasium")

SENSES = [
    "velocity",
    "spin",
    "tilt",
    "goal",
    "probes",
    "rays",
    "route",
    "platform",
    "ground",
    "position",
    "fuel",
    "time",
]
NOISE = {"start_jitter": 0.2, "control_noise": 0.1}

# A floor from x = -2 to 6, with a wall at x = 4.
ROOM = """
start = [0, 0, 0.4]
goal = [{ position = [0, 12, 0.4] }]
body = [
    { shape = "box", size = [8, 40, 1], position = [2, 0, -0.5] },
    { shape = "box", size = [1, 40, 2], position = [4.5, 0, 1] },
]
"""


def make(stage="diamond", **options):
    return gymnasium.make("tiltlab/Roll-v0", stage=stage, **options)


def play(env, action_of, seed=1, options=None):
    """The actions, the rewards, and the last step."""
    observation, _ = env.reset(seed=seed, options=options)
    actions, rewards = [], []
    while True:
        actions.append(action_of(observation))
        observation, reward, terminated, truncated, info = env.step(actions[-1])
        rewards.append(reward)
        if terminated or truncated:
            return actions, rewards, terminated, truncated, info


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "options",
    [
        {"render_mode": "rgb_array"},
        {"action": "weights", "action_repeat": 5, "set": NOISE},
        {"stage": "generated", "observations": SENSES, "reward": "progress", "between": {"stage.layout": (1, 99)}},
        {"stage": "crowd", "action": "stick_and_lift", "set": {"class": "flyer"}},
    ],
)
def test_gymnasiums_checker_passes(options):
    from gymnasium.utils.env_checker import check_env

    check_env(make(**options).unwrapped)


@pytest.mark.parametrize(
    ("stage", "repeat", "settings"),
    [("diamond", 1, NOISE), ("ferry", 7, {"tilt": 0.3}), ("crowd", 2, {}), ("slopes", 3, {"rules": "neverball"})],
)
def test_an_episode_has_the_hash_of_its_controls(command, stage, repeat, settings):
    random = np.random.default_rng(1)
    env = make(stage, set=settings, action_repeat=repeat, observations=SENSES)
    actions, *_, info = play(env, lambda _: random.uniform([-1, -0.3], 1).astype(np.float32), seed=5)
    row = command.play(stage, 5, settings, "stick_x,stick_y", np.repeat(actions, repeat, axis=0).tolist())
    assert (info["hash"], info["outcome"], info["frames"]) == (row["hash"], row["outcome"], row["frames"])


def test_weights_that_never_change_are_the_blend(command):
    weights = {"w1": 0.13, "w2": 0.43, "w3": 0.44}
    env = make(action="weights", action_repeat=10, set={"probe_count": 12})
    *_, info = play(env, lambda _: list(weights.values()))
    assert info["hash"] == command.run("diamond", "blend", 1, weights | {"probe_count": 12})["hash"]


@pytest.mark.parametrize(
    ("stick", "outcome", "paid"), [((0, 1), "goal", 1), ((-1, 0), "fall_out", -1), ((0, 0), "timeout", 0)]
)
def test_only_a_timeout_is_truncated_and_the_sparse_reward_comes_last(stick, outcome, paid):
    Path("room.toml").write_text(ROOM)
    _, rewards, terminated, truncated, info = play(make("room.toml", reward="sparse"), lambda _: stick)
    assert (info["outcome"], info["is_success"]) == (outcome, outcome == "goal")
    assert (terminated, truncated) == (outcome != "timeout", outcome == "timeout")
    assert (rewards[-1], np.count_nonzero(rewards[:-1])) == (paid, 0)


def test_the_dense_rewards_add_up_to_metres_and_seconds():
    Path("room.toml").write_text(ROOM)
    _, rewards, *_, info = play(make("room.toml", reward="distance", action_repeat=4), lambda _: (0, 1))
    assert sum(rewards) == pytest.approx(12 - info["final_distance"], abs=1e-4)
    _, rewards, *_, info = play(make("room.toml", reward={"time": 2}, action_repeat=4), lambda _: (0, 1))
    assert sum(rewards) == pytest.approx(-2 * info["seconds"])


def test_following_the_route_solves_the_maze_and_earns_its_length():
    env = make("maze", observations=["route", "velocity"], reward="progress", action_repeat=2)
    _, rewards, *_, info = play(env, lambda seen: 2.5 * seen[:2] / np.linalg.norm(seen[:2]) - seen[7:9])
    assert info["outcome"] == "goal"
    assert sum(rewards) == pytest.approx(info["path_length"], rel=0.1)


def test_the_observations_are_what_geometry_says():
    Path("room.toml").write_text(ROOM)
    settings = {"probe_count": 4, "probe_rings": 2, "probe_radius": 3, "ray_count": 8, "ray_length": 10}
    env = make(
        "room.toml",
        observations=["goal", "probes", "rays", "ground", "time", "velocity", "spin"],
        set=settings,
        action_repeat=60,
    )
    env.reset()
    goal, probes, rays, ground, time, *_ = np.split(env.step([0, 0])[0], [3, 11, 19, 22, 23, 26])
    assert goal == pytest.approx([0, 12, 0], abs=0.01)
    assert probes.tolist() == [1, 1, 1, 1, 1, 0, 1, 1]  # counter-clockwise from +y, the inner ring first
    assert rays == pytest.approx([1, 1, 1, 1, 1, 0.4 * math.sqrt(2), 0.4, 0.4 * math.sqrt(2)], abs=0.01)
    assert [*ground, *time] == pytest.approx([0, 0, 1, 1], abs=1e-3)
    velocity, spin = np.split(env.step([0, 0.5])[0][-6:], 2)
    assert velocity[1] > 1
    assert spin[0] == pytest.approx(-velocity[1] / 0.4, rel=0.02)  # it rolls without slipping


def test_the_platform_moves_at_its_observed_velocity():
    env = make("ferry", observations=["platform", "position"])
    env.reset()
    seen = np.array([env.step([0, 0])[0] for _ in range(400)], float)
    moved = np.diff(seen[:, :3] + seen[:, 6:], axis=0) * 60
    assert np.abs(moved).max() > 0.5
    assert moved == pytest.approx(seen[:-1, 3:6], abs=0.01)


def test_values_are_drawn_from_the_episodes_seed(command):
    env = make("generated", between={"stage.layout": (1, 3), "tilt": (0.3, 0.6)}, among={"class": ["roller", "jumper"]})
    infos = [env.reset(seed=4)[1]] + [env.reset()[1] for _ in range(40)]
    assert {info["stage.layout"] for info in infos} == {1, 2, 3}
    assert {info["class"] for info in infos} == {"roller", "jumper"}
    assert len({info["tilt"] for info in infos if 0.3 <= info["tilt"] <= 0.6}) == 41
    assert env.reset(seed=infos[9]["seed"])[1] == infos[9]
    *_, info = play(env, lambda _: (0, 1), options={"set": {"stage.layout": 77}})
    drawn = {"stage.layout": 77, "tilt": info["tilt"], "class": info["class"]}
    assert info["hash"] == command.run("generated", "straight", 1, drawn)["hash"]


def test_a_picture_shows_the_ball_where_it_is():
    Path("room.toml").write_text(ROOM)
    env = make("room.toml", render_mode="rgb_array", render_size=(200, 400), observations="position", action_repeat=90)

    def row_of_ball():
        return np.argwhere((env.render() == (0x00, 0x72, 0xB2)).all(axis=2))[:, 0].mean()

    env.reset()
    start, state = row_of_ball(), env.unwrapped.save_state()
    metres = env.step([0, 1])[0][1]
    assert env.render().shape == (400, 200, 3)
    assert start - row_of_ball() == pytest.approx(metres * 0.92 * 400 / 40, abs=1)
    env.unwrapped.restore_state(state)
    assert row_of_ball() == start


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"stage": "meadow"}, "of the tactics world"),
        ({"set": {"tlit": 1}}, "did you mean 'tilt'"),
        ({"observations": ["probe"]}, "did you mean 'probes'"),
        ({"observations": []}, "at least one observation"),
        ({"reward": "progres"}, "did you mean 'progress'"),
        ({"reward": {"sparse": math.nan}}, "must be a number"),
        ({"action": "weight"}, "did you mean 'weights'"),
        ({"action_repeat": 0}, "action_repeat must be"),
        ({"between": {"tilt": (0.6, 0.3)}}, "from a lower number"),
        ({"between": {"tilt": (0.3, 0.6)}, "set": {"tilt": 0.5}}, "given twice"),
        ({"among": {"class": []}}, "is empty"),
        ({"render_size": (5, 5)}, "render_size"),
    ],
)
def test_a_bad_argument_is_named(options, message):
    with pytest.raises(tiltlab.InputError, match=message):
        make(**options)


def test_a_bad_step_changes_nothing():
    env = make("plains", set={"max_frames": 1}).unwrapped
    with pytest.raises(tiltlab.InputError, match="call reset first"):
        env.step([0, 1])
    env.reset()
    for action in [0, math.nan], [0, math.inf], [1], [0, 1, 0]:
        with pytest.raises(tiltlab.InputError, match="an action"):
            env.step(action)
    assert env.result()["frames"] == 0
    env.step([0, 1])
    with pytest.raises(tiltlab.InputError, match="has ended"):
        env.step([0, 1])
