"""Trains PPO on 200 generated courses, and tries 100 others. Usage: python train_generated.py [SEED] [STEPS]"""

import sys
from pathlib import Path

import torch
from stable_baselines3 import PPO
from stable_baselines3.common.vec_env import VecNormalize

import tiltlab
from tiltlab.sb3 import make_vec_env

seed = int(sys.argv[1]) if len(sys.argv) > 1 else 1
steps = int(sys.argv[2]) if len(sys.argv) > 2 else 600_000
torch.set_num_threads(1)  # so small a network gains nothing from more

env = make_vec_env(
    "tiltlab/Roll-v0",
    32,
    stage="generated",
    between={"stage.layout": (1001, 1200)},
    set={"start_jitter": 0.2, "probe_count": 12, "probe_rings": 3, "probe_radius": 3},
    observations=["velocity", "tilt", "route", "probes", "ground", "platform"],
    reward={"sparse": 20, "progress": 1},
    action_repeat=15,
)
model = PPO(
    "MlpPolicy",
    VecNormalize(env),
    n_steps=128,
    batch_size=512,
    n_epochs=5,
    learning_rate=2e-3,
    gae_lambda=0.9,
    policy_kwargs={"log_std_init": -1},
    seed=seed,
)
name = f"generated-{seed}"
tiltlab.export_policy(model.learn(steps), f"{name}.policy")

Path(f"{name}.toml").write_text(f"""
stages = ["generated"]
set.start_jitter = 0.2
sweep.stage.layout = {{ from = 1, to = 100, step = 1 }}
sweep.stage.ferries = [0, 0.5]
agent = [{{ kind = "policy", file = "{name}.policy" }}, {{ kind = "navigator" }}]
""")
runs = tiltlab.read(tiltlab.sweep(f"{name}.toml", f"{name}.tiltlab", force=True))
print(name, runs.groupby(["stage.ferries", "agent", "outcome"]).frames.agg(["count", "median"]), sep="\n")
