#!/usr/bin/env bash
# Builds the web version into a folder that any static host can serve, from any sub-path.
# Usage: scripts/web.sh [DIR] [--zip]    (default: dist; --zip also writes DIR.zip, for itch.io)
set -euo pipefail
out=$(dirname "$0")/../dist
zip=
for argument; do
  case $argument in
    --zip) zip=yes ;;
    -*) echo "Unknown option $argument. Usage: scripts/web.sh [DIR] [--zip]" >&2; exit 2 ;;
    *) out=$argument ;;
  esac
done
mkdir -p "$out"
out=$(cd "$out" && pwd)
cd "$(dirname "$0")/.."

target=wasm32-unknown-unknown
[ -d "$(rustc --print target-libdir --target $target)" ] || rustup target add $target
cargo build --locked --profile web --target $target

# The JavaScript loaders come from the locked crates, so they always match the Rust side.
metadata=$(cargo metadata --locked --format-version 1 --filter-platform $target)
field() { grep -o "\"$1\":\"[^\"]*$2\"" <<<"$metadata" | head -n 1 | cut -d '"' -f 4; }
crate() { dirname "$(field manifest_path "[/\\\\]$1-[0-9][^/\\\\]*[/\\\\]*Cargo.toml")"; }
files=(assets/web/* "$(field target_directory '')/$target/web/agon.wasm" "$(crate miniquad)/js/gl.js" "$(crate sapp-jsutils)/js/sapp_jsutils.js")
cp "${files[@]}" "$out"
chmod u+w "$out"/*.js

notice() { printf '\n\n======== %s\n\n' "$1"; shift; cat "$@" </dev/null; }
{
  echo "The fonts, loaders and libraries in this build of Agon, and their licences."
  notice "Noto Sans (font)" "$(crate notosans)/fonts/LICENSE_OFL.txt"
  notice "DejaVu (font)" "$(crate dejavu)"/assets/*/LICENSE
  cargo tree --locked --target $target --edges normal,no-proc-macro --prefix none --format '{p} {l}' |
    sed '1d; s/ (\*)//' | sort -u | while read -r name version licence; do
    # Where there is a choice of licences, MIT's is the one taken.
    texts=("$(crate "$name")"/LICEN[CS]E*MIT*)
    [ -f "${texts[0]}" ] || texts=("$(crate "$name")"/LICEN[CS]E*)
    [ -f "${texts[0]}" ] || texts=(/dev/null)
    notice "$name $version: $licence" "${texts[@]}"
  done
} >"$out/licences.txt"

echo "Built $out ($(cat "$out"/*.{wasm,js,html} | gzip | wc -c | tr -d ' ') bytes gzipped). To try it:"
echo "  python3 -m http.server --directory '$out'"
if [ -n "$zip" ]; then
  # Only the build's own files, whatever else the folder holds.
  (cd "$out" && python3 -m zipfile --create "$out.zip" "${files[@]##*/}" licences.txt)
  echo "Wrote $out.zip. On itch.io, upload it to a project of the kind HTML."
fi
