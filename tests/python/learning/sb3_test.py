"""Stable-Baselines3 takes the environments, and what it trains runs in Tiltlab as it does in PyTorch."""

import numpy as np
import pytest

import tiltlab

gymnasium = pytest.importorskip("gymnasium")
sb3 = pytest.importorskip("stable_baselines3")
torch = pytest.importorskip("torch")
vec_env = sb3.common.vec_env
nn = torch.nn

ROLL = {"stage": "ferry", "set": {"start_jitter": 0.2, "max_frames": 200, "probe_rings": 2}, "action_repeat": 5}


def native(name, count, **options):
    from tiltlab.sb3 import make_vec_env

    return make_vec_env(f"tiltlab/{name}-v0", count, **options)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(("name", "options"), [("Roll", {}), ("Roll", {"action": "weights"}), ("Battle", {})])
def test_its_checker_passes(name, options):
    from stable_baselines3.common.env_checker import check_env

    check_env(gymnasium.make(f"tiltlab/{name}-v0", render_mode="rgb_array", **options), skip_render_check=False)


def test_the_native_vec_env_equals_its_own():
    own = native("Roll", 3, threads=2, **ROLL)
    plain = vec_env.DummyVecEnv([lambda: gymnasium.make("tiltlab/Roll-v0", **ROLL)] * 3)
    own.seed(4)
    plain.seed(4)
    np.testing.assert_equal(own.reset(), plain.reset())
    ends = 0
    for actions in np.random.default_rng(1).uniform(-1, 1, (100, 3, 2)).astype(np.float32):
        actual, expected = own.step(actions), plain.step(actions)
        np.testing.assert_equal(actual[:3], expected[:3])
        for info, due, done in zip(actual[3], expected[3], expected[2], strict=True):
            ends += done
            np.testing.assert_equal({key: info[key] for key in due if done}, due if done else {})
    assert ends >= 6
    assert own.env_method("result", indices=1) == plain.env_method("result", indices=1)


def test_a_battle_offers_its_masks():
    own, plain = native("Battle", 2), gymnasium.make("tiltlab/Battle-v0")
    own.seed(1)
    own.reset()
    np.testing.assert_equal(
        own.env_method("action_masks"), [plain.reset(seed=seed)[1]["action_mask"] for seed in (1, 2)]
    )
    assert own.has_attr("action_masks")
    assert not native("Roll", 1).has_attr("action_masks")


@pytest.mark.parametrize(
    ("algorithm", "arguments"),
    [
        ("PPO", {"n_steps": 64, "learning_rate": 0.01}),
        ("A2C", {"policy_kwargs": {"activation_fn": nn.ELU, "squash_output": True}, "use_sde": True}),
        ("SAC", {"buffer_size": 999, "policy_kwargs": {"activation_fn": nn.SiLU}}),
        ("TD3", {"buffer_size": 999, "policy_kwargs": {"activation_fn": nn.LeakyReLU, "net_arch": [30, 20]}}),
    ],
)
def test_an_exported_policy_acts_as_in_pytorch(algorithm, arguments):
    env = vec_env.VecNormalize(native("Roll", 4, **ROLL), clip_obs=3)
    model = getattr(sb3, algorithm)("MlpPolicy", env, seed=1, **arguments).learn(256)
    tiltlab.export_policy(model, "mine.policy")
    policy = tiltlab.Policy("mine.policy")
    env.training = False
    seen = env.reset()
    for _ in range(100):
        actions = model.predict(seen, deterministic=True)[0]
        np.testing.assert_allclose([policy(own) for own in env.get_original_obs()], actions, rtol=0, atol=1e-5)
        seen = env.step(actions + np.float32(0.5))[0]


@pytest.mark.parametrize("action", ["stick", "stick_and_lift", "weights"])
def test_the_agent_sees_and_does_what_the_environment_does(command, action):
    senses = ["velocity", "spin", "tilt", "goal", "probes", "rays", "route", "platform", "ground", "time"]
    settings = {"class": "flyer", "control_noise": 0.1}
    env = gymnasium.make(
        "tiltlab/Roll-v0",
        stage="ferry",
        observations=senses,
        action=action,
        action_repeat=4,
        set=settings | {"ray_count": 5},
    )
    torch.manual_seed(1)
    network = nn.Sequential(
        nn.Linear(*env.observation_space.shape, 9), nn.Sigmoid(), nn.Linear(9, *env.action_space.shape)
    )
    tiltlab.export_policy(network, "mine.policy", env)
    policy, (seen, _), info = tiltlab.Policy("mine.policy"), env.reset(seed=8), {}
    while not info:
        np.testing.assert_allclose(policy(seen), network(torch.tensor(seen)).clamp(-1, 1).detach(), atol=1e-5)
        seen, *_, info = env.step(policy(seen))
    assert info["hash"] == command.run("ferry", "policy", 8, settings, "--file", "mine.policy")["hash"]


def test_a_battles_policy_takes_the_best_legal_order_and_fits_only_its_board(command):
    env = gymnasium.make("tiltlab/Battle-v0")
    model = sb3.DQN("MlpPolicy", env, buffer_size=99, seed=1)
    tiltlab.export_policy(model, "mine.policy")
    policy, (seen, info) = tiltlab.Policy("mine.policy"), env.reset(seed=2)
    while "outcome" not in info:
        values = model.q_net(torch.tensor(seen[None]))[0].detach().numpy()
        action = policy(seen, info["action_mask"])
        assert action == np.where(info["action_mask"], values, -np.inf).argmax()
        seen, *_, info = env.step(action)
    assert info["hash"] == command.run("meadow", "policy", 2, {}, "--file", "mine.policy")["hash"]
    with pytest.raises(tiltlab.InputError, match="the network has"):
        tiltlab.run("gorge", "policy", file="mine.policy")


def test_what_a_policy_cannot_hold_is_refused(tmp_path):
    env = gymnasium.make("tiltlab/Roll-v0", observations="tilt")
    for network, wrapped, message in [
        (nn.Sequential(nn.Linear(2, 2), nn.GELU()), env, "GELU"),
        (nn.Sequential(nn.Linear(3, 2)), env, "3 inputs"),
        (nn.Linear(2, 2), gymnasium.wrappers.RescaleAction(env, 0, 1), "RescaleAction"),
        (nn.Linear(2, 2), None, "which environment"),
    ]:
        with pytest.raises(tiltlab.InputError, match=message):
            tiltlab.export_policy(network, "mine.policy", wrapped)
    assert not list(tmp_path.iterdir())
