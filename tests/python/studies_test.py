"""run, sweep and read give what the commands give."""

import io
import os
import signal
import sqlite3
import threading
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import tiltlab

EXPERIMENT = """
stages = ["plains", "diamond"]
repeats = 3
set.start_jitter = 0.2
agent = [{ kind = "blend", sweep.w2 = [0, 0.5] }, { kind = "navigator", sweep.require_coins = [true, false] }]
"""


@pytest.fixture
def experiment():
    Path("mine.toml").write_text(EXPERIMENT)
    return "mine.toml"


def test_a_run_is_the_commands(command):
    row = tiltlab.run(
        "diamond", agent="blend", seed=np.int64(7), set={"w1": np.float64(0.2), "require_coins": np.True_}
    )
    expected = command.run("diamond", "blend", 7, {"w1": 0.2, "require_coins": "true"})
    assert list(row.items()) == list(expected.items())
    assert type(row["frames"]) is int


def test_a_run_takes_files_and_measures_and_reads_a_users_mesh(command, monkeypatch):
    monkeypatch.setenv("PATH", "")
    Path("floor.obj").write_text("v -5 -5 0\nv 5 -5 0\nv 0 9 0\nf 1 2 3\n")
    Path("étage.toml").write_text(
        "start = [0,0,0.4]\ngoal = [{position = [0,4,0.4]}]\nbody = [{mesh = 'floor.obj', up = 'z'}]"
    )
    row = tiltlab.run(Path("étage.toml"), "script", file="blend", measures="safety", seed=1)
    assert row == command.run("étage.toml", "script", 1, {}, "--file", "blend", "--measure", "safety")
    assert row["outcome"] == "goal"


@pytest.mark.parametrize(
    ("stage", "agent", "settings"),
    [("dimond", "blend", {}), ("plains", "blnd", {}), ("plains", "blend", {"w1": 2}), ("plains", "blend", {"tlit": 1})],
)
def test_bad_input_raises_the_commands_message(command, stage, agent, settings):
    with pytest.raises(tiltlab.InputError) as raised:
        tiltlab.run(stage, agent, set=settings)
    assignments = [f"--set={name}={value}" for name, value in settings.items()]
    assert command("run", stage, "--agent", agent, *assignments).stderr == f"tiltlab: {raised.value}\n"


@pytest.mark.parametrize("argument", [{"seed": -1}, {"seed": 2**32}, {"repeat": 0}])
def test_numbers_out_of_range_are_refused(argument):
    with pytest.raises(ValueError, match="must be a whole number"):
        tiltlab.run("plains", "blend", **argument)


def test_an_agent_that_gives_up_warns():
    with pytest.warns(tiltlab.TiltlabWarning, match="roller"):
        assert tiltlab.run("chasm", "navigator")["outcome"] == "unreachable"


def test_a_study_reads_as_its_export(command, experiment):
    reports = []
    study = tiltlab.sweep(experiment, "mine.tiltlab", progress=lambda *report: reports.append(report))
    assert reports[-1] == (24, 24)
    exported = pd.read_csv(
        io.StringIO(command("export", study).stdout), dtype={"hash": str}, float_precision="round_trip"
    )
    runs = tiltlab.read(study)
    pd.testing.assert_frame_equal(runs.fillna(-1), exported.fillna(-1))
    assert command("verify", study).returncode == 0
    tiltlab.sweep(experiment, "other.tiltlab", repeats=1, set={"tilt": 0.4}, reuse=study)
    assert tiltlab.read(study, "other.tiltlab").groupby("study").size().to_dict() == {"mine": 24, "other": 8}


def test_no_file_is_replaced_by_accident(experiment):
    tiltlab.sweep(experiment, "mine.tiltlab")
    with pytest.raises(tiltlab.InputError, match="another experiment"):
        tiltlab.sweep(experiment, "mine.tiltlab", repeats=1)
    with pytest.raises(tiltlab.InputError, match="made from"):
        tiltlab.sweep(experiment, experiment, force=True)
    assert Path(experiment).read_text() == EXPERIMENT
    assert len(tiltlab.read(tiltlab.sweep(experiment, "mine.tiltlab", repeats=1, force=True))) == 8


def test_an_altered_study_warns(experiment):
    with sqlite3.connect(tiltlab.sweep(experiment, "mine.tiltlab")) as database:
        database.execute("UPDATE results SET c10 = 1")
    with pytest.warns(tiltlab.TiltlabWarning):
        tiltlab.read("mine.tiltlab")


@pytest.fixture
def ctrl_c():
    """A shell starts its background jobs with SIGINT ignored, and Python keeps that."""
    earlier = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, earlier)


@pytest.mark.usefixtures("ctrl_c")
def test_ctrl_c_keeps_what_is_finished_and_the_sweep_resumes():
    Path("long.toml").write_text("stages = ['diamond']\nrepeats = 2000\nagent = [{kind = 'blend'}]")

    def press(done, total):
        if done > 0:
            os.kill(os.getpid(), signal.SIGINT)

    with pytest.raises(KeyboardInterrupt):
        tiltlab.sweep("long.toml", "long.tiltlab", set={"w1": 0}, threads=1, progress=press)
    assert [path.name for path in Path().glob("long.tiltlab*")] == ["long.tiltlab"]
    with pytest.warns(tiltlab.TiltlabWarning, match="of 2,000"):
        assert 0 < len(tiltlab.read("long.tiltlab")) < 2000
    assert len(tiltlab.read(tiltlab.sweep("long.tiltlab"))) == 2000


@pytest.mark.usefixtures("ctrl_c")
def test_another_thread_can_interrupt_a_run():
    """The timer can fire only if the run has let go of the GIL, and this search would take minutes."""
    threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT)).start()
    with pytest.raises(KeyboardInterrupt):
        tiltlab.run("chasm", "solver", set={"frame_budget": 10**8})


def test_optuna_can_call_run():
    optuna = pytest.importorskip("optuna")
    study = optuna.create_study(sampler=optuna.samplers.RandomSampler(1))
    study.optimize(
        lambda trial: tiltlab.run("plains", "blend", set={"w1": trial.suggest_float("w1", 0.3, 1)})["frames"],
        12,
        n_jobs=2,
    )
    assert study.best_params["w1"] > np.median([trial.params["w1"] for trial in study.trials])
