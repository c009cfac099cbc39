#!/usr/bin/env bash
# Prints the table of commands in docs/performance.md. It needs hyperfine and xvfb-run.
set -euo pipefail
cd "$(dirname "$0")/.."
[ -n "${DISPLAY:-}" ] || exec xvfb-run -a "scripts/$(basename "$0")"
cargo build --quiet --release
PATH=$PWD/target/release:$PATH
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cp benches/brawl.json "$work"
cd "$work"
agon sim brawl.json --record replay.json >/dev/null

echo '| Command | Time, ms |'
echo '|---|---|'
while read -r command; do
  hyperfine -N --runs 5 --style none --export-csv times.csv "agon $command" 2>/dev/null
  tail -n 1 times.csv | awk -F, -v command="$command" '{ printf "| `%s` | %.0f |\n", command, 1000 * $4 }'
done <<'COMMANDS'
check
list
init copy --force
sim knockback
sim brawl.json
sim replay.json
sim horde-10000
sim horde-1000 --json --trace
compare knockback --with player.knockback=4
compare replay.json --with player.knockback=4
compare horde-10000 --with player.knockback=4
sweep duel-zeus --skill 0.7 --seeds 1000
sweep trials --skill 0.9 --seeds 30
shot knockback --out shot.png
shot horde-10000 --tick 600 --overlays all --out shot.png
COMMANDS
