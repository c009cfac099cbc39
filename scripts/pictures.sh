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

# With a palette, each is about a third of the size.
shot() {
  local name=$1
  shift
  $agon shot "$@" --out "$work/$name.png"
  convert "$work/$name.png" -strip +dither -colors 255 "PNG8:$images/$name.png"
}

shot title trials --title
shot fight menagerie --tick 215
shot overlays duel-cyclops --tick 110 --overlays all
shot horde horde --tick 330
shot lab-hit knockback --tick 43
shot lab-inspector knockback --tick 60 --panel inspector
shot lab-what-if knockback --tick 50 --panel tuning --with player.knockback=4
shot lab-sandbox sandbox --tick 1 --panel sandbox

# One swing, at a third of its speed.
$agon shot knockback --tick 20 --frames 46 --out "$work/hit.png"
convert -delay 5 "$work"/hit-*.png \( +clone -set delay 120 \) -crop 720x520+300+50 +repage \
  +dither -colors 255 -layers optimize -loop 0 $images/hit.gif

cargo run --quiet --example contact_sheet -- $images/figures.png
