#!/usr/bin/env bash
# Installs Agon from the unpacked output of `cargo package` and from a git URL, and runs each
# binary from an empty folder. It needs xvfb-run, and a tree with everything committed.
set -euo pipefail
cd "$(dirname "$0")/.."
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

cargo package --quiet --locked --no-verify --target-dir "$work"
tar -xzf "$work"/package/agon-*.crate -C "$work"
mkdir "$work/empty"

try() {
  local name=$1
  shift
  # Unoptimised, and beside the dependencies that are already built, since only what is packed is in question.
  cargo install --quiet --locked --debug --target-dir "$PWD/target" --root "$work/$name" "$@" 2>"$work/log" || { cat "$work/log" >&2; exit 1; }
  (
    cd "$work/empty"
    "$work/$name/bin/agon" sim knockback >/dev/null
    xvfb-run -a "$work/$name/bin/agon" shot trials --tick 120 --out "$work/$name.png"
    [ -s "$work/$name.png" ] && [ -z "$(ls -A)" ]
  )
  echo "Installed from $name: it simulates and draws."
}
try package --path "$work"/agon-*/
try git --git "file://$PWD" --rev "$(git rev-parse HEAD)" agon
