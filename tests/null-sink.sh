#!/usr/bin/env bash
# Runs a command with a PulseAudio server of its own, whose only output can be recorded.
# Usage: tests/null-sink.sh COMMAND...
set -euo pipefail
home=$(mktemp -d)
export PULSE_SERVER=unix:$home/socket
HOME=$home XDG_RUNTIME_DIR=$home pulseaudio -n --exit-idle-time=-1 --log-target=file:"$home/log" \
  -L "module-native-protocol-unix auth-anonymous=1 socket=$home/socket" -L module-null-sink 2>/dev/null &
trap 'kill $!; wait; rm -rf "$home"' EXIT
for _ in $(seq 100); do pactl info >/dev/null 2>&1 && break; sleep 0.1; done
"$@"
