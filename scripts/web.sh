#!/usr/bin/env bash
# Builds the web version into a folder that any static host can serve, from any sub-path.
# Usage: scripts/web.sh [DIR]    (default: dist)
set -euo pipefail
out=${1:-$(dirname "$0")/../dist}
mkdir -p "$out"
out=$(cd "$out" && pwd)
cd "$(dirname "$0")/.."

target=wasm32-unknown-unknown
[ -d "$(rustc --print target-libdir --target $target)" ] || rustup target add $target
cargo build --locked --profile web --target $target

# The JavaScript loaders come from the locked crates, so they always match the Rust side.
metadata=$(cargo metadata --locked --format-version 1 --filter-platform $target)
field() { grep -o "\"$1\":\"[^\"]*$2\"" <<<"$metadata" | head -n 1 | cut -d '"' -f 4; }
loader() { cp "$(dirname "$(field manifest_path "$1-[0-9.]*[/\\\\]*Cargo.toml")")/js/$2" "$out"; }
loader miniquad gl.js
loader quad-snd audio.js
loader sapp-jsutils sapp_jsutils.js
cp assets/web/* "$(field target_directory '')/$target/web/agon.wasm" "$out"
chmod u+w "$out"/*.js

echo "Built $out ($(cat "$out"/*.{wasm,js,html} | gzip | wc -c | tr -d ' ') bytes gzipped). To try it:"
echo "  python3 -m http.server --directory '$out'"
