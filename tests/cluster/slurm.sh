#!/bin/sh
# Usage: slurm.sh ARCHIVE
# Starts a Slurm of one node in a temporary folder, submits a sweep, cancels a task, submits again, and compares
# the merged study with a local sweep. It needs root, as slurmd does.
set -eu
manual=$(realpath "$(dirname "$0")/../../docs/cluster.md")
home=$(mktemp -d)
chmod 755 "$home"
cp "$1" "$home"
cd "$home"
# The manual's own lines unpack it.
eval "$(sed -n '/^tar /,/^export /p' "$manual")"
tiltlab=$(command -v tiltlab)
export SLURM_CONF="$home/slurm.conf"
PATH="$PATH:/usr/sbin"

daemons=""
stop() {
    status=$?
    [ $status -eq 0 ] || tail -n 20 ./*.log ./*/*.shards/*.log >&2 || true
    timeout 10 scancel --user root 2>/dev/null || true
    # shellcheck disable=SC2086 # one word for each process
    kill $daemons 2>/dev/null || true
    wait
    rm -rf "$home"
    exit $status
}
trap stop EXIT

# Usage: await WHAT COMMAND...
await() {
    what=$1
    shift
    for _ in $(seq 900); do
        if "$@" >/dev/null 2>&1; then return; fi
        sleep 0.1
    done
    echo "Waited in vain until $what." >&2
    exit 1
}
hasRuns() { "$tiltlab" info "$1" | grep -E "^runs +[1-9]"; }
says() { "$tiltlab" submit --status -o "$study" | grep -E "$1"; }

port=$((20000 + $$ % 5000 * 2))
cat >slurm.conf <<END
ClusterName=tiltlab
SlurmctldHost=localhost(127.0.0.1)
SlurmctldPort=$port
SlurmdPort=$((port + 1))
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
AuthInfo=socket=$home/munge.socket
SlurmUser=root
StateSaveLocation=$home/state
SlurmdSpoolDir=$home/spool
SlurmctldPidFile=$home/slurmctld.pid
SlurmdPidFile=$home/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
MailProg=/bin/true
SelectType=select/cons_tres
SchedulerParameters=batch_sched_delay=0,sched_interval=1
SlurmdParameters=config_overrides
MaxArraySize=11
NodeName=localhost NodeAddr=127.0.0.1 CPUs=2
PartitionName=main Nodes=localhost Default=YES
END
mkdir state spool
mungekey --create --keyfile munge.key
munged --foreground --force --key-file="$home/munge.key" --socket="$home/munge.socket" \
    --pid-file="$home/munged.pid" --seed-file="$home/munged.seed" 2>munged.log &
daemons=$!
await "munge runs" test -S munge.socket
slurmctld -D >slurmctld.log 2>&1 &
daemons="$daemons $!"
slurmd -D -N localhost >slurmd.log 2>&1 &
daemons="$daemons $!"
await "the node is idle" sh -c 'sinfo --noheader --format=%T | grep -x idle'

# The folder's name means something to a shell, and to Slurm's patterns for file names.
mkdir "it's 100%j \$(x)"
study="$home/it's 100%j \$(x)/my study.tiltlab"
"$tiltlab" info three-heuristics --experiment | sed 's/step = 0.01/step = 0.0125/' >e.toml
"$tiltlab" sweep e.toml -o local.tiltlab --quiet

"$tiltlab" submit e.toml -o "$study" --shards 11 2>&1 | grep "MaxArraySize allows at most 10"
job=$("$tiltlab" submit e.toml -o "$study" --shards 3 --partition main --time 10 --cpus 1 --max-parallel 2 |
    sed -n 's/^Job \([0-9]*\) sweeps.*/\1/p')
rm e.toml # it has been frozen
await "shard 2 has runs" hasRuns "$study.shards/shard-2.tiltlab"
scancel "${job}_2"
await "the first merge has given up" says "merge +not queued"
says "stopped +2$"
grep "interrupted with" "$study.shards/shard-2.log"
grep "unfinished: shard 2 of 3" "$study.shards/merge.log"
grep "on 1 thread" "$study.shards/shard-1.log"

"$tiltlab" submit -o "$study" | grep "sweeps shard 2 of 3"
await "the study is merged" says "merge +done"
"$tiltlab" export local.tiltlab -o local.csv
"$tiltlab" export "$study" -o cluster.csv
cmp local.csv cluster.csv
echo "The merged study equals the local one."

cat >search.toml <<END
stages = ["diamond"]
[[agent]]
kind = "blend"
[agent.search]
simplex = ["w1", "w2", "w3"]
minimize = ["closest", "path_length"]
failure.path_length = 500
population = 8
budget = 20
fresh_repeats = 2
END
study="${study%/*}/search.tiltlab"
"$tiltlab" submit search.toml -o "$study" --shards 2 --cpus 1 --sbatch-arg="--comment=it's mine"
await "the search has ended" says "merge +done"
grep "The next generation" "$study.shards/merge.log"
"$tiltlab" sweep search.toml -o local.tiltlab --force --quiet
"$tiltlab" export local.tiltlab -o local.csv
"$tiltlab" export "$study" -o cluster.csv
cmp local.csv cluster.csv
echo "The search equals the local one."
