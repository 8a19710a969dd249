"""tiltlab/Battle-v0 keeps Gymnasium's contract, and is the game that `tiltlab run` plays."""

import numpy as np
import pytest

import tiltlab

gymnasium = pytest.importorskip("gymnasium")


@pytest.mark.filterwarnings("error")
def test_gymnasiums_checker_passes():
    from gymnasium.utils.env_checker import check_env

    check_env(gymnasium.make("tiltlab/Battle-v0", observations=["turn", "units", "cells"]).unwrapped)


@pytest.mark.parametrize("opponent", ["random", "state_machine"])
@pytest.mark.parametrize("seed", range(3))
def test_every_order_of_the_mask_is_legal_and_the_hash_is_the_commands(command, opponent, seed):
    env = gymnasium.make("tiltlab/Battle-v0", set={"team2.kind": opponent}, reward="sparse")
    env.action_space.seed(seed)
    _, info = env.reset(seed=seed)
    names, orders, ended = env.unwrapped.action_names(), [], False
    while not ended:
        assert (env.unwrapped.action_masks() == info["action_mask"]).all()
        action = env.action_space.sample(info["action_mask"])
        orders.append([names[action]])
        _, reward, terminated, truncated, info = env.step(action)
        ended = terminated or truncated
    row = command.play("meadow", seed, {"team2.kind": opponent}, "order", orders)
    assert (info["hash"], info["outcome"]) == (row["hash"], row["outcome"])
    assert (reward, truncated) == ({"win": 1, "loss": -1, "draw": 0}[row["outcome"]], row["outcome"] == "draw")


def test_an_order_that_is_not_legal_ends_the_turn():
    env = gymnasium.make("tiltlab/Battle-v0")
    illegal = np.argmin(env.reset(seed=1)[1]["action_mask"])
    after = env.step(illegal)[0]
    env.reset(seed=1)
    assert (env.step(0)[0] == after).all()
    for action in -1, 0.5, env.action_space.n:
        with pytest.raises(tiltlab.InputError, match="a whole number from 0"):
            env.step(action)


def test_a_team_that_stands_still_loses_all_its_hit_points():
    env = gymnasium.make("tiltlab/Battle-v0", reward="hit_points", observations="cells")
    cells, _ = env.reset(seed=1)
    assert (np.count_nonzero(cells == 1), np.count_nonzero(cells == -1)) == (3, 3)
    paid, terminated = 0, False
    while not terminated:
        cells, reward, terminated, _, _ = env.step(0)
        paid += reward
    assert paid == pytest.approx(-1)
    assert cells.max() == 0
