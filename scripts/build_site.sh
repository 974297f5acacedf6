#!/usr/bin/env bash
# Builds the site in dist/. The previous site stays in place until the new one is complete.
set -euo pipefail
cd "$(dirname "$0")/.."

target=wasm32-unknown-unknown
work=target/site-build
site=$work/site
code=$site/code
features=(--enable-{bulk-memory,nontrapping-float-to-int,sign-ext,reference-types,multivalue})
rm -rf "$work"
mkdir -p "$work/split" "$code" "$site/engine"

build_app() {
  # The relocations tell wasm-split which functions and data each chunk needs.
  cargo rustc --quiet --profile web --locked --package tabiya-web --bin tabiya-web --target $target -- -C link-args=--emit-relocs
  wasm-split-cli target/$target/web/tabiya-web.wasm "$work/split" --out-name app
  wasm-bindgen --target web --no-typescript --keep-lld-exports --no-demangle --out-name app --out-dir "$work/split" "$work/split/app.wasm"
  rm "$work/split/app.wasm"
  node scripts/bundle_messages.js "$work/split/app_bg.wasm" "$code"

  local module options
  for module in "$work"/split/*.wasm; do
    options=(-Oz)
    # Only the main module counts against the first lesson's transfer budget, so only it gets the slow passes.
    [[ $module != */app_bg.wasm ]] || options=(-Oz --low-memory-unused --flatten --rereloop -Oz -Oz)
    wasm-opt "$module" --output "$code/${module##*/}" --strip-debug --strip-producers --skip-pass=memory-packing \
      --one-caller-inline-max-function-size=60 "${options[@]}" "${features[@]}" 2>&1 |
      sed '/^warning: unknown name subsection/d' >&2 # wasm-split writes debug names that wasm-opt does not read.
  done
  node scripts/order_functions.js "$code/app_bg.wasm"
  node scripts/bundle_page.js "$work/split" "$site"
}

build_worker() {
  # Generous inlining makes the move generator a tenth faster.
  RUSTFLAGS="-C target-feature=+simd128" cargo rustc --quiet --release --locked --package tabiya-worker --bin tabiya-worker --target $target \
    -- -C panic=abort -C llvm-args=-inline-threshold=1500
  wasm-bindgen --target web --no-typescript --remove-name-section --out-dir "$code" target/$target/release/tabiya-worker.wasm
  cp workers/*.js "$code/"
}

build_app
build_worker
cp -R www/. "$site"
rm -r "$site/locales"
cp node_modules/stockfish/{Copying.txt,bin/stockfish-19-lite-single.{js,wasm}} "$site/engine/"
node scripts/openings.js >"$site/openings.tsv"
cp scripts/sw.js "$site"
node scripts/seal.js "$site"
rm -rf dist
mv "$site" dist
