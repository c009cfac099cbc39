#!/usr/bin/env bash
# Remakes every picture in docs/images. It needs xvfb-run, ImageMagick and Chromium.
set -euo pipefail
cd "$(dirname "$0")/.."
[ -n "${DISPLAY:-}" ] || exec xvfb-run -a "scripts/$(basename "$0")"
cargo build --quiet
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
agon=target/debug/agon
images=docs/images

shot() {
  local name=$1
  shift
  $agon shot "$@" --out "$work/$name.png"
  convert "$work/$name.png" -strip -quality 95 "$images/$name.png"
}

shot title trials --title
shot fight menagerie --tick 60 --overlays knockback,stagger
shot overlays duel-cyclops --tick 110 --overlays all
shot horde horde --tick 300 --size 960x540
shot lab-hit knockback --tick 43
shot lab-inspector knockback --tick 60 --panel inspector
shot lab-what-if knockback --tick 47 --panel tuning --with player.knockback=4
shot lab-moves examples/scenarios/moves/lunge.json --tick 1 --panel moves
shot lab-sandbox sandbox --tick 1 --panel sandbox

# The sword's chain: at half speed until the finisher, and then at a fifth.
$agon shot examples/scenarios/finisher.json --tick 1 --frames 112 --out "$work/hit.png"
frames=("$work"/hit-*.png)
convert -delay 3 "${frames[@]:0:63}" -delay 8 "${frames[@]:63}" \( +clone -set delay 150 \) \
  -crop 860x470+230+140 +repage +dither +remap -layers optimize -loop 0 $images/hit.gif

# A bot's Trials: a moment of the first fight in each arena, and a report on eight runs.
$agon sim trials --skill 0.9 --json --record "$work/trials.json" >"$work/log"
for wave in 3 4 7 10 11; do
  start=$(sed -n "s/^{\"tick\":\([0-9]*\),\"event\":\"waveStart\".*\"wave\":$wave}/\1/p" "$work/log")
  $agon shot "$work/trials.json" --tick $((start + 420)) --overlays none --out "$work/arena-$((wave + 10)).png"
done
montage "$work"/arena-*.png -crop 1280x654+0+44 +repage -tile 3x -geometry 500x+2+2 -background '#1a1210' -depth 8 -strip $images/arenas.png
mkdir "$work/playtests"
for seed in 1 2 3 4 5 6 7 8; do
  sed "s/^  \"title\":/  \"seed\": $seed, \"title\":/; /^  \"seed\": [0-9]*,$/d" assets/scenarios/trials.json >"$work/run.json"
  $agon sim "$work/run.json" --skill 0.7 --record "$work/playtests/bot-$seed.json" >/dev/null
done
(cd "$work" && "$OLDPWD/$agon" report playtests --html report.html >/dev/null)
chromium --headless --disable-gpu --disable-background-networking --hide-scrollbars $([ "$(id -u)" != 0 ] || echo --no-sandbox) \
  --user-data-dir="$work/profile" --window-size=1200,1100 --screenshot="$work/report.png" "$work/report.html" 2>/dev/null
convert "$work/report.png" -strip +dither -colors 200 PNG8:$images/report.png

$agon compare knockback --with player.knockback=4 --svg $images/compare.svg >/dev/null
$agon sweep trials --skill 0.75 --vary player.knockback=0:3:0.5 --seeds 100 --svg $images/sweep.svg >/dev/null

cargo run --quiet --example contact_sheet -- "$work/figures.png"
convert "$work/figures.png" +dither -colors 128 PNG8:$images/figures.png
