"""Each test runs in an empty folder, and can ask the command for the answer that it expects."""

import json
import subprocess

import pytest

import tiltlab


class Command:
    def __call__(self, *arguments):
        return subprocess.run([tiltlab.program, *map(str, arguments)], capture_output=True, text=True, check=False)

    def json(self, *arguments):
        ran = self(*arguments, "--json")
        assert ran.returncode == 0, ran.stderr
        return json.loads(ran.stdout)

    def run(self, stage, agent, seed, settings=None, *more):
        assignments = [word for item in (settings or {}).items() for word in ("--set", "{}={}".format(*item))]
        return self.json("run", stage, "--agent", agent, "--seed", seed, *assignments, *more)

    def play(self, stage, seed, settings, header, rows):
        text = "\n".join([header, *(",".join(map(str, row)) for row in rows)])
        self.folder.joinpath("controls.csv").write_text(text)
        return self.run(stage, "recorded", seed, settings, "--file", "controls.csv")


@pytest.fixture(autouse=True)
def command(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    own = Command()
    own.folder = tmp_path
    return own
