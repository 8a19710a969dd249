"""The agent `policy` runs a file without Python, and refuses one that does not fit."""

from pathlib import Path

import pytest

import tiltlab

# It ignores what it sees, and holds the stick forward.
FORWARD = """policy_format = 1
world = "rolling"
observations = ["tilt"]
action = "stick"
action_repeat = 3

[normalisation]
clip = 10
mean = [0, 0]
deviation = [1, 1]

[[layer]]
activation = "relu"
biases = [1, 0, 2]
weights = [[0, 0], [0, 0], [0, 0]]

[[layer]]
activation = "identity"
biases = [0, 1]
weights = [[0, 5, 0], [1, 0, 1]]
"""


def test_a_policy_that_holds_the_stick_forward_is_the_agent_straight():
    Path("forward.policy").write_text(FORWARD)
    assert tiltlab.run("plains", "policy", file="forward.policy")["hash"] == tiltlab.run("plains", "straight")["hash"]


def test_a_study_embeds_the_policy(command):
    Path("forward.policy").write_text(FORWARD)
    Path("mine.toml").write_text("stages = ['plains']\nagent = [{kind = 'policy', file = 'forward.policy'}]")
    tiltlab.sweep("mine.toml", "mine.tiltlab")
    Path("forward.policy").unlink()
    assert command("verify", "mine.tiltlab").returncode == 0
    assert command("replay", "mine.tiltlab", 1, "--trace", "path.csv").returncode == 0


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("policy_format = 1", "policy_format = 2", ":1: the policy is from a newer Tiltlab"),
        ('"rolling"', '"tactics"', ":2: the policy is of the world 'tactics', not of rolling"),
        ('"tilt"', '"tlit"', ":3: unknown observation 'tlit'; did you mean 'tilt'"),
        ('"tilt"', '"tilt", "goal"', "has 2 inputs, but the observation of tilt and goal has 5 numbers"),
        ('"stick"', '"weights"', "has 2 outputs, but the action 'weights' needs 3"),
        ("action_repeat = 3", "action_repeat = 0", ":5: action_repeat must be"),
        ("mean = [0, 0]", "mean = [0]", ":9: mean has 1 number here, but the first layer takes 2"),
        ("deviation = [1, 1]", "deviation = [1, 0]", ":10: deviation must be"),
        ('"relu"', '"gelu"', ":13: .*gelu"),
        ("[1, 0, 2]", "[1, 0]", ":14: biases has 2 numbers here, but the rows of weights are 3"),
        ("[1, 0, 2]", "[1, nan, 2]", ":14: biases must be"),
        ("[0, 5, 0]", "[0, 5]", ":20: weights has 2 numbers here, but the layer before gives 3"),
        (FORWARD, "PK\3\4", "zip file"),
    ],
)
def test_a_file_that_does_not_fit_is_refused(old, new, message):
    Path("odd.policy").write_text(FORWARD.replace(old, new))
    with pytest.raises(tiltlab.InputError, match="odd.policy.*" + message):
        tiltlab.run("plains", "policy", file="odd.policy")


def test_the_built_in_policy_finishes_diamond():
    runs = [tiltlab.run("diamond", "policy", file="ppo", set={"start_jitter": 0.2}, repeat=n) for n in range(1, 101)]
    assert sum(run["completed"] for run in runs) >= 90
