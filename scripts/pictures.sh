#!/usr/bin/env bash
# Remakes every picture in docs/images. It needs xvfb-run and ImageMagick.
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

# One swing, at a third of its speed.
$agon shot knockback --tick 20 --frames 46 --out "$work/hit.png"
convert -delay 5 "$work"/hit-*.png \( +clone -set delay 120 \) -crop 720x520+300+50 +repage \
  +dither +remap -layers optimize -loop 0 $images/hit.gif

cargo run --quiet --example contact_sheet -- "$work/figures.png"
convert "$work/figures.png" +dither -colors 128 PNG8:$images/figures.png
