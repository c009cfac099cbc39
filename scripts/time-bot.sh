#!/usr/bin/env bash
# Times bot-played ticks against those of an earlier commit: both on that commit's config and Trials,
# on one thread, taking turns. Usage: scripts/time-bot.sh [COMMIT]
set -euo pipefail
cd "$(dirname "$0")/.."
commit=${1:-e0d8b97}
old=$PWD/target/earlier/$commit
mkdir -p "$old"
git archive "$commit" | tar -x -C "$old"
(cd "$old" && cargo build --quiet --release)
cargo build --quiet --release

# Prints the microseconds that a tick takes. With this much health every fight is won, so the mean
# time to kill gives the number of ticks.
per_tick() {
  local start=$EPOCHREALTIME
  "$1" sweep "$old/assets/scenarios/trials.json" --config "$old/config" --set player.health=100000 \
    --skill 0.9 --seeds 40 --threads 1 --csv "$old/runs.csv" --force >/dev/null 2>&1
  awk -F, -v start="$start" -v end="$EPOCHREALTIME" 'NR == 2 { print 1e6 * (end - start) / ($2 * $4 * 60) }' "$old/runs.csv"
}

for _ in 1 2 3 4 5; do
  echo "$(per_tick "$old/target/release/agon") $(per_tick target/release/agon)"
done | awk 'NR == 1 || $1 < was { was = $1 } NR == 1 || $2 < now { now = $2 }
  END { printf "%.2f µs a tick, from %.2f: %.2f times as fast\n", now, was, was / now }'
