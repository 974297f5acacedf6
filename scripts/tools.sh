# shellcheck shell=bash
# Finds or installs what the build and the tests need. Tools go in a cache outside the checkout.

TOOLS="${TABIYA_TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/tabiya}"
RUST_VERSION=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)
NODE_VERSION=26
WASM_SPLIT_VERSION=0.2.4
BINARYEN_VERSION=132
WASM=wasm32-unknown-unknown
BINDGEN=$(sed -n '/^name = "wasm-bindgen"$/{n;s/version = "\(.*\)"/\1/p;}' Cargo.lock)
export PATH="$TOOLS/wasm-bindgen-$BINDGEN/bin:$TOOLS/bin:$PATH:$TOOLS/node/bin:$TOOLS/shellcheck/bin:$HOME/.cargo/bin:/usr/games"

say() { printf '==> %s\n' "$*" >&2; }
fail() {
  printf 'run: %s\n' "$*" >&2
  exit 1
}
has() { command -v "$1" >/dev/null; }
at_least() { [ "$(printf '%s\n' "$1" "$2" | sort -V | head -n 1)" = "$2" ]; }

conda() {
  micromamba create --yes --quiet --prefix "$TOOLS/$1" --channel conda-forge "${@:2}"
  hash -r
}

# Installs a program from the system's packages, unless it is there already.
system_package() {
  local program=$1 package=$2 sudo=()
  has "$program" && return
  say "Installing $package"
  if has apt-get; then
    [ "$(id -u)" = 0 ] || sudo=(sudo)
    "${sudo[@]}" apt-get update -qq
    "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "$package" >/dev/null
  elif has brew; then
    brew install "$package"
  fi
  has "$program" || fail "please install $package, so that $program is on PATH, and try again"
}

rust_is_recent() { has rustc && at_least "$(rustc --version | cut -d ' ' -f 2)" "$RUST_VERSION"; }
rust_has_wasm() { [ -d "$(rustc --print sysroot)/lib/rustlib/$WASM" ]; }

need_rust() {
  system_package cc gcc
  rust_is_recent && rust_has_wasm && return
  say "Installing Rust for WebAssembly"
  if ! has rustup; then
    system_package curl curl
    curl --proto '=https' --tlsv1.2 -sSf https://sh.rustup.rs | sh -s -- -y --no-modify-path
  fi
  if ! rust_is_recent; then
    export RUSTUP_TOOLCHAIN=$RUST_VERSION
    rustup toolchain install "$RUSTUP_TOOLCHAIN"
  fi
  rustup target add "$WASM"
}

node_is_recent() { has npm && at_least "$(node --version | tr -d v)" "$NODE_VERSION"; }

need_node() {
  node_is_recent || PATH="$TOOLS/node/bin:$PATH"
  if ! node_is_recent; then
    say "Installing Node.js"
    if has micromamba; then conda node "nodejs>=$NODE_VERSION"; else system_package npm npm; fi
    node_is_recent || fail "please install Node.js $NODE_VERSION or later, and try again"
  fi
  if ! cmp -s package-lock.json node_modules/.installed; then
    say "Installing packages from npm"
    npm ci --ignore-scripts --loglevel=error
    cp package-lock.json node_modules/.installed
  fi
}

need_build_tools() {
  need_rust
  need_node
  if [ "$(cat "$TOOLS/wasm-split-version" 2>/dev/null)" != $WASM_SPLIT_VERSION ]; then
    say "Installing wasm-split (a minute, once)"
    cargo install wasm_split_cli_support --version $WASM_SPLIT_VERSION --features build-binary --locked --root "$TOOLS"
    echo $WASM_SPLIT_VERSION >"$TOOLS/wasm-split-version"
  fi
  if ! { has wasm-opt && at_least "$(wasm-opt --version | cut -d ' ' -f 3)" "$BINARYEN_VERSION"; }; then
    say "Installing wasm-opt"
    npm install --global --prefix "$TOOLS" --loglevel=error "binaryen@$BINARYEN_VERSION"
  fi
  if [ "$(wasm-bindgen --version 2>/dev/null)" != "wasm-bindgen $BINDGEN" ]; then
    say "Installing wasm-bindgen $BINDGEN (two minutes, once)"
    cargo install wasm-bindgen-cli --version "$BINDGEN" --locked --bin wasm-bindgen --debug --root "$TOOLS/wasm-bindgen-$BINDGEN"
  fi
  hash -r
}

# What training/ runs on, and its linter and type checker.
need_python() {
  local list=training/requirements.txt
  if ! cmp -s "$list" "$TOOLS/python/installed"; then
    say "Installing packages from PyPI"
    system_package python3 python3
    python3 -m venv "$TOOLS/python" || fail "please install Python's venv module (python3-venv on Debian), and try again"
    "$TOOLS/python/bin/pip" install --quiet --disable-pip-version-check --requirement "$list"
    cp "$list" "$TOOLS/python/installed"
  fi
  PATH="$TOOLS/python/bin:$PATH"
}

need_test_tools() {
  need_python
  [ -n "${CHROMIUM:-}" ] || has google-chrome || system_package chromium chromium
  if ! has shellcheck && has micromamba; then conda shellcheck shellcheck; fi
  system_package shellcheck shellcheck
  system_package stockfish stockfish
  system_package fairymax fairymax
}
