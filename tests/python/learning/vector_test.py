"""The native vector environment does what Gymnasium's own does with single ones, on any threads."""

import copy
import math

import numpy as np
import pytest

import tiltlab

gymnasium = pytest.importorskip("gymnasium")

ROLL = {
    "stage": "generated",
    "between": {"stage.layout": (1, 5)},
    "set": {"control_noise": 0.2, "max_frames": 200},
    "action_repeat": 8,
}


def assert_same(actual, expected):
    if isinstance(expected, dict):
        assert actual.keys() == expected.keys()
        for key, value in expected.items():
            assert_same(actual[key], value)
    elif isinstance(expected, tuple) or getattr(expected, "dtype", None) == np.dtype(object):
        for own, due in zip(actual, expected, strict=True):
            assert_same(own, due)
    else:
        np.testing.assert_array_equal(actual, expected, strict=True)


@pytest.mark.parametrize("threads", [1, 3])
@pytest.mark.parametrize("mode", ["NextStep", "SameStep", "Disabled"])
@pytest.mark.parametrize(
    ("name", "options"), [("tiltlab/Roll-v0", ROLL), ("tiltlab/Battle-v0", {"set": {"max_rounds": 5}})]
)
def test_it_equals_gymnasiums_own(name, options, mode, threads):
    native = gymnasium.make_vec(name, 5, threads=threads, autoreset_mode=mode, **options)
    plain = gymnasium.make_vec(name, 5, "sync", {"autoreset_mode": mode}, **options)
    assert (native.observation_space, native.action_space) == (plain.observation_space, plain.action_space)
    assert_same(native.reset(seed=11), plain.reset(seed=11))
    plain.action_space.seed(1)
    ends = 0
    for _ in range(80):
        actions = plain.action_space.sample()
        actual, expected = native.step(actions), plain.step(actions)
        for step in actual, expected:
            step[4].get("final_info", {}).pop("action_mask", None)
            step[4].get("final_info", {}).pop("_action_mask", None)
        assert_same(actual, expected)
        ended = expected[2] | expected[3]
        ends += ended.sum()
        if mode == "Disabled" and ended.any():
            assert_same(native.reset(options={"reset_mask": ended})[0], plain.reset(options={"reset_mask": ended})[0])
    assert ends >= 10


def test_workers_in_other_processes_find_the_environment():
    workers = gymnasium.make_vec("tiltlab/Roll-v0", 2, "async", {"context": "spawn"}, **ROLL)
    assert_same(workers.reset(seed=1), gymnasium.make_vec("tiltlab/Roll-v0", 2, **ROLL).reset(seed=1))
    workers.close()


def test_a_bad_action_stops_the_whole_step_and_copies_are_exact():
    envs = gymnasium.make_vec("tiltlab/Roll-v0", 2, **ROLL)
    envs.reset(seed=1)
    first = envs.step(np.ones((2, 2)))[0]
    kept, twin, states = first.copy(), copy.deepcopy(envs), envs.save_state()
    with pytest.raises(tiltlab.InputError, match="nan"):
        envs.step([[0, 1], [math.nan, 1]])
    assert_same(envs.step(np.ones((2, 2))), twin.step(np.ones((2, 2))))
    assert_same(first, kept)
    assert_same(envs.restore_state(states), kept)
