#!/usr/bin/env bash
# Prints the tables of docs/balance.md, and redraws the pictures of docs/experiments.md.
set -euo pipefail
cd "$(dirname "$0")/.."
cargo build --quiet
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# Runs a sweep, and prints its one row through an awk format: wins, seconds, damage, wave.
sweep() {
  local format=$1
  shift
  target/debug/agon sweep "$@" --seeds 30 --csv "$work/row.csv" >/dev/null
  awk -F, -v format="$format" 'NR == 2 { printf format, 100 * $3, $4 == "" ? "–" : sprintf("%.1f", $4), $8, $12 }' "$work/row.csv"
}

echo '| Skill | Difficulty | Won | Seconds to win | Damage taken | Wave reached |'
echo '|---|---|---|---|---|---|'
for bot in 0.9:easy 0.9:normal 0.9:hard 0.75:normal 0.5:easy 0.5:normal 0:normal; do
  sweep "| ${bot%:*} | ${bot#*:} | %.0f%% | %s | %.0f | %.1f |\n" trials --skill "${bot%:*}" --difficulty "${bot#*:}"
done

echo
weapons=(sword knife bow axe)
echo "| Against | $(printf '%s | ' "${weapons[@]}")"
echo '|---|---|---|---|---|'
pack() {
  echo "{\"ticks\": 7200, \"player\": {\"at\": [-4, 0], \"upgraded\": true, \"items\": {}},
         \"arena\": {\"hazards\": [${3:-}]},
         \"spawns\": [{\"kind\": \"$1\", \"at\": [5, 0], \"count\": $2}]}" >"$work/pack.json"
}
for foes in shade:12 skeleton:5 ranged_harpy:3 hound:5 minotaur:1 cyclops:1 medusa:1 cerberus:1 zeus:1 'ranged_skeleton:3:[0,-7,3,7]'; do
  IFS=: read -r kind count lava <<<"$foes"
  pack "$kind" "$count" "$lava"
  printf '| %s × %s%s ' "$count" "$kind" "${lava:+, across lava}"
  for weapon in "${weapons[@]}"; do
    sweep '| %.0s%s s, %.0f%.0s ' "$work/pack.json" --skill 0.75 --weapon "$weapon" | sed 's/– s/never/'
  done
  echo '|'
done

echo
echo '| Weapon | Against | Light only | With the heavy |'
echo '|---|---|---|---|'
for trial in sword:skeleton:8 knife:cerberus:1 bow:skeleton:8 axe:skeleton:8; do
  IFS=: read -r weapon kind count <<<"$trial"
  pack "$kind" "$count"
  printf '| %s | %s × %s ' "$weapon" "$count" "$kind"
  sweep '| %.0s%s s%.0s%.0s ' "$work/pack.json" --skill 0.75 --weapon "$weapon" --set "weapons.$weapon.heavy=null"
  sweep '| %.0s%s s%.0s%.0s |\n' "$work/pack.json" --skill 0.75 --weapon "$weapon"
done

target/debug/agon compare knockback --with player.knockback=4 --svg docs/images/compare.svg >/dev/null
target/debug/agon sweep trials --skill 0.75 --seeds 20 --vary player.hurt_immunity=0.1:0.9:0.2 \
  --vary player.speed=4:5:1 --svg docs/images/sweep.svg >/dev/null
