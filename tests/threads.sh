#!/bin/sh
# Builds the commands with the thread sanitizer, and sweeps with more threads than cores. Any race fails it.
set -eu
cd "$(dirname "$0")/.."

cmake --preset thread --log-level=WARNING
cmake --build --preset thread --parallel "$(nproc)" --target tiltlab

tiltlab=$PWD/build-thread/tiltlab
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
export TSAN_OPTIONS=halt_on_error=1

# Threads that reach a stage together share its navigation data while that is being built.
cat >"$folder/navigator.toml" <<'END'
stages = ["diamond", "bridge", "ferry", "hurdles"]
repeats = 2

[[agent]]
kind = "navigator"
set = { max_frames = 300, start_jitter = 0.2 }
sweep.planner = ["grid", "navmesh", "corners", "rt_rrt_star"]
sweep.class = ["roller", "jumper"]

[[agent]]
kind = "script"
file = "fourth"
set = { max_frames = 100 }
END

"$tiltlab" sweep "$folder/navigator.toml" -o "$folder/navigator.tiltlab" --threads 4 --quiet
"$tiltlab" verify "$folder/navigator.tiltlab" --threads 4 --sample 16
"$tiltlab" sweep patrol -o "$folder/patrol.tiltlab" --threads 4 --quiet --repeats 1 --set max_frames=120
"$tiltlab" sweep tactics -o "$folder/tactics.tiltlab" --threads 4 --quiet --repeats 5
