#!/usr/bin/env bash
# Plays the real window with real key presses. It needs an X display, xdotool, setxkbmap, ImageMagick
# and PulseAudio.
# Usage: xvfb-run -a -s '-screen 0 1600x1000x24' tests/null-sink.sh tests/window.sh [BINARY]
set -euo pipefail
agon=$(realpath "${1:-target/debug/agon}")
out=$(realpath -m target/window)
rm -rf "$out" && mkdir -p "$out" && cd "$out"
export XDG_CONFIG_HOME=$out/home

fail() { echo "window test failed: $*" >&2; cat game.log >&2; exit 1; }
# Tries a check until it holds, since a slow machine draws few frames.
eventually() {
  for _ in $(seq 120); do "$@" >/dev/null 2>&1 && return; sleep 0.5; done
  fail "never true: $*"
}
# Whether over a given share of a picture is terracotta.
is_clay() {
  local share
  share=$(convert "$1" -resize 10% -fuzz 9% -fill black +opaque '#c8703f' -fill white +opaque black -format '%[fx:int(100*mean)]' info:)
  [ "$share" -gt "$2" ]
}
shows() { import -window "$window" "$1" && is_clay "$1" "$2"; }
# Saves a replay, checks its hashes headless, and looks for a pattern in its log.
replay_has() {
  rm -f sandbox-replay*.json
  xdotool key 29 # The place of Y.
  eventually test -f sandbox-replay.json
  "$agon" sim sandbox-replay.json >replay.log && grep -Eq "$1" replay.log
}
# The same after a press, by default of J's place. One press may come during a cooldown, so it is tried again.
swing_until() { xdotool ${2:-key 44} && replay_has "$1"; }

"$agon" init config >/dev/null
"$agon" >game.log 2>&1 &
game=$!
trap 'kill $game 2>/dev/null || true' EXIT
eventually xdotool search --name '^Agon$'
window=$(xdotool search --name '^Agon$')
# With no window manager, the pointer decides who gets the keys.
xdotool mousemove --window "$window" 20 300
eventually shows title.png 10

xdotool key Down Down Return
eventually shows sandbox.png 35
parec --device=@DEFAULT_MONITOR@ --format=s16le --channels=1 --latency-msec=50 >fight.pcm &
recorder=$!
xdotool keydown d
eventually swing_until 'knockback +player → medusa +3.33 m/s'
xdotool keyup d
# The loudest sample so far, of 32,768.
loudest() { od -An -v -td2 -w2 fight.pcm | awk '{ level = $1 < 0 ? -$1 : $1; if (level > most) most = level } END { print most + 0 }'; }
is_heard() { [ "$(loudest)" -gt 3000 ]; }
eventually is_heard
kill $recorder
[ "$(loudest)" -lt 32000 ] || fail "the sound clips"

sed -i 's/"knockback": 2/"knockback": 3/' config/player.json
xdotool keydown d
eventually swing_until 'knockback +player → medusa +5.00 m/s'
xdotool keyup d key space key 3 key k
eventually replay_has 'dash +player'

xdotool mousemove --window "$window" 200 120 sleep 0.3 mousemove --window "$window" 230 140
eventually swing_until 'swing +player +bow$' 'click 1'
grep -q '"do": *"aim"' sandbox-replay.json || fail "the mouse did not aim"

# Keys go by their places, which xdotool takes as X11's codes: 11 is 2, 25 is W, 27 is R and 44 is J.
for layout in fr 'us -variant dvorak' ru; do
  setxkbmap -layout $layout
  xdotool key 27 key 11 keydown 25 sleep 0.5 keyup 25
  eventually swing_until 'swing +player +knife'
  # It walked up, and stopped short of the north wall when the key was let go.
  sleep 2
  replay_has 'player +at'
  awk '$1 == "player" && $2 == "at" { exit !($4 > 0 && $4 < 6) }' replay.log || fail "W's place does not walk under the layout $layout"
done
import -window "$window" russian.png
setxkbmap -layout us -variant ''
# The only bomb of the run, to know this attempt by.
xdotool key e

xdotool key o key Tab windowsize "$window" 1500 950
# The new corner is black until the game has drawn at the new size, and then it is glaze.
resized() { shows lab.png 15 && [ "$(convert lab.png -depth 8 -format '%[hex:p{1496,946}]' info:)" = 1A1210 ]; }
eventually resized
eventually grep -q '"stats"' home/agon/settings.json
# Killed outright, it still has the run to offer.
eventually sh -c 'grep -q "do.:.bomb" home/agon/work-*.json'
kill -0 $game || fail "the game has died"
[ ! -s game.log ] || fail "the game printed something"

kill -KILL $game && wait $game 2>/dev/null || true
# This time there is no sound server, and it must not say a word about that.
PULSE_SERVER=unix:$out/none XDG_RUNTIME_DIR=$out "$agon" >game.log 2>&1 &
game=$!
eventually xdotool search --name '^Agon$'
window=$(xdotool search --name '^Agon$')
xdotool mousemove --window "$window" 20 300
eventually shows continue.png 10
xdotool key Return
eventually replay_has 'itemUsed +player'
[ ! -s game.log ] || fail "with no sound the game printed something"

"$agon" shot knockback --tick 44 --overlays all --size 1920x1080 --out shot.png
[ "$(identify -format '%wx%h' shot.png)" = 1920x1080 ] && is_clay shot.png 35 || fail "agon shot"
DISPLAY= "$agon" 2>headless.log && fail "it opened with no display"
grep -q 'agon sim' headless.log || fail "with no display it does not point to agon sim"
echo "window: 1 passed, 0 failed"
