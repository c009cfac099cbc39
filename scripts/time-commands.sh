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
mkdir playtests
for number in $(seq 200); do cp replay.json "playtests/$number.json"; done
agon init kinds >/dev/null
kind='"k&": {"health": 1&, "radius": 0.4, "mass": 0.5, "speed": 2, "attacks": {"bite": {"kind": "melee", "weapon": "sword", "range": 1, "cooldown": 1}}}'
echo "{$(seq 980 | sed "s/.*/$kind/" | paste -sd,)}" >kinds/enemies.json

echo '| Command | Time, ms |'
echo '|---|---|'
while read -r command; do
  hyperfine -N --runs 3 --style none --export-csv times.csv "agon $command" 2>/dev/null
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
compare duel-zeus --skill 0.75 --with player.attack=11
sweep duel-zeus --skill 0.7 --seeds 1000
sweep trials --skill 0.9 --seeds 30
solve knockback --vary player.knockback=1:5 --for first_slide=1
solve duel-zeus --skill 0.75 --vary enemies.zeus.health=200:3000 --for win_rate=0.5
report replay.json --html one.html
report playtests --html all.html
table
table --config kinds
shot knockback --out shot.png
shot horde-10000 --tick 600 --overlays all --out shot.png
COMMANDS
