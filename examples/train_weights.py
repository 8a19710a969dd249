"""Trains PPO to choose the blend's weights on Diamond as it goes. Usage: python train_weights.py [SEED] [STEPS]"""

import sys

import pandas as pd
import torch
from stable_baselines3 import PPO
from stable_baselines3.common.vec_env import VecNormalize

import tiltlab
from tiltlab.sb3 import make_vec_env

seed = int(sys.argv[1]) if len(sys.argv) > 1 else 1
steps = int(sys.argv[2]) if len(sys.argv) > 2 else 500_000
torch.set_num_threads(1)  # so small a network gains nothing from more

jitter = {"start_jitter": 0.2}
reward = {"sparse": 30, "distance": 1}  # with less for the end, it learns to dive toward the goal
env = make_vec_env(
    "tiltlab/Roll-v0", 32, stage="diamond", set=jitter, action="weights", action_repeat=15, reward=reward
)
model = PPO("MlpPolicy", VecNormalize(env), n_steps=128, batch_size=512, n_epochs=5, learning_rate=1e-3, seed=seed)
file = f"weights-{seed}.policy"
tiltlab.export_policy(model.learn(steps), file)

runs = pd.DataFrame(tiltlab.run("diamond", "policy", file=file, set=jitter, repeat=n) for n in range(1, 101))
print(file, runs.groupby("outcome").frames.agg(["count", "median"]), sep="\n")
