# Sourced by the other scripts: moves to the project's root, installs what is missing and puts it on PATH.

cd "$(dirname "${BASH_SOURCE[0]}")/../.."

TOOLS=${PLANGROUND_TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/planground}
WASM_TARGET=wasm32-unknown-unknown
# conda-forge lacks the WebAssembly target of the version in rust-toolchain.toml, so it supplies the next one.
RUST_VERSION=1.96.0
OLDEST_RUST_MINOR=95
# The command must be of the same version as the crate.
BINDGEN_VERSION=$(sed -n 's/^wasm-bindgen = "=\(.*\)"/\1/p' crate/Cargo.toml)

say() { printf '==> %s\n' "$*" >&2; }
die() { printf 'error: %s\n' "$*" >&2; exit 1; }
has() { command -v "$1" >/dev/null; }

rust_is_recent() {
  has cargo && [ "$(rustc --version 2>/dev/null | cut -d. -f2)" -ge "$OLDEST_RUST_MINOR" ] 2>/dev/null
}

rust_is_ready() {
  rust_is_recent && [ -d "$(rustc --print target-libdir --target "$WASM_TARGET")" ]
}

rust_from_rustup() {
  has rustup || return 1
  say "Asking rustup for the WebAssembly target"
  if rust_is_recent; then
    rustup target add "$WASM_TARGET"
  else
    rustup toolchain install --no-self-update --profile minimal
  fi && rust_is_ready
}

set_up_rust() {
  local cached=$TOOLS/rust-$RUST_VERSION
  rust_is_ready && return
  if [ ! -d "$cached/lib/rustlib/$WASM_TARGET" ]; then
    rust_from_rustup && return
    has micromamba || die "planground needs Rust 1.$OLDEST_RUST_MINOR or later with the $WASM_TARGET target.
Install rustup (https://rustup.rs) or micromamba (https://mamba.readthedocs.io), then run this again."
    say "Installing Rust $RUST_VERSION from conda-forge in $cached"
    rm -rf "$cached"
    micromamba create -q -y -p "$cached" -c conda-forge "rust=$RUST_VERSION" "rust-std-$WASM_TARGET=$RUST_VERSION" >&2 ||
      die "micromamba could not install Rust. Install rustup (https://rustup.rs), then run this again."
  fi
  PATH=$cached/bin:$PATH
  rust_is_ready || die "The Rust in $cached does not work. Delete that folder, then run this again."
}

set_up_bindgen() {
  local cached=$TOOLS/wasm-bindgen-$BINDGEN_VERSION
  PATH=$cached/bin:$PATH
  [ "$(wasm-bindgen --version 2>/dev/null)" = "wasm-bindgen $BINDGEN_VERSION" ] && return
  say "Building wasm-bindgen $BINDGEN_VERSION in $cached (once)"
  # Unoptimised, it builds several times sooner and still runs in seconds.
  cargo install wasm-bindgen-cli --quiet --force --debug --version "$BINDGEN_VERSION" --bin wasm-bindgen --root "$cached" ||
    die "wasm-bindgen did not build. It needs a C compiler: build-essential on Debian, xcode-select --install on macOS."
}

set_up_node() {
  has npm && node -e 'const [major, minor] = process.versions.node.split("."); process.exit(major * 100 + +minor < 2019 ? 1 : 0)' ||
    die "planground needs Node.js 20.19 or later, with npm. Install it from https://nodejs.org, then run this again."
  if ! node scripts/lib/packages-installed.js; then
    say "Installing npm packages"
    npm install --no-save --ignore-scripts --include=dev >&2
  fi
  PATH=$PWD/node_modules/.bin:$PATH
}

set_up_node
set_up_rust
set_up_bindgen
export PATH
