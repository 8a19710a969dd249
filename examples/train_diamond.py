"""Trains PPO to roll through Diamond, and judges it in Tiltlab. Usage: python train_diamond.py [SEED] [STEPS]"""

import sys

import pandas as pd
import torch
from stable_baselines3 import PPO
from stable_baselines3.common.vec_env import VecNormalize

import tiltlab
from tiltlab.sb3 import make_vec_env

seed = int(sys.argv[1]) if len(sys.argv) > 1 else 1
steps = int(sys.argv[2]) if len(sys.argv) > 2 else 200_000
torch.set_num_threads(1)  # so small a network gains nothing from more

jitter = {"start_jitter": 0.2}
env = make_vec_env("tiltlab/Roll-v0", 32, stage="diamond", set=jitter, action_repeat=8)
model = PPO("MlpPolicy", VecNormalize(env), n_steps=128, batch_size=512, learning_rate=1e-3, seed=seed)
file = f"diamond-{seed}.policy"
tiltlab.export_policy(model.learn(steps), file)

runs = pd.DataFrame(tiltlab.run("diamond", "policy", file=file, set=jitter, repeat=n) for n in range(1, 101))
print(file, runs.groupby("outcome").frames.agg(["count", "median"]), sep="\n")
