# shellcheck shell=bash
# What ./dev needs. Each need_* finds a tool, installs it, or names the command that would.
# Tools go in the user's cache folder, where every clone finds them.

CACHE=${XDG_CACHE_HOME:-$HOME/.cache}/dynamodb-capacity-calculator
WASM=wasm32-unknown-unknown
NODE_VERSION=26
TRUNK_VERSION=0.22.1
SPLITTER_VERSION=0.2.4
# Debian's Firefox 153 does not tell Playwright of downloads.
FIREFOX_VERSION=157
export PATH=$CACHE/tools/bin:$CACHE/node/bin:$PATH:$HOME/.cargo/bin:$CACHE/binaryen/bin

fail() {
  echo "$*" >&2
  exit 1
}

has() { command -v "$1" >/dev/null; }

# conda_install FOLDER PACKAGE...
conda_install() {
  echo "Installing ${*:2} in $CACHE/$1" >&2
  micromamba create --quiet --yes --prefix "$CACHE/$1" --override-channels --channel conda-forge "${@:2}"
  hash -r
}

# need_system COMMAND DEBIAN_PACKAGE HOMEBREW_ARGUMENTS
need_system() {
  has "$1" || install_system "$@"
}

install_system() {
  if has apt-get; then
    local sudo=
    [[ $EUID -eq 0 ]] || sudo="sudo -n"
    $sudo true 2>/dev/null || fail "$1 is missing. Run: sudo apt-get install $2"
    $sudo apt-get update -qq
    $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -qq --yes --no-install-recommends "$2"
  elif has brew; then
    # shellcheck disable=SC2086 # A cask is two words.
    brew install $3
  else
    fail "$1 is missing. Install it with your package manager (on Debian: apt-get install $2; on macOS: brew install $3)."
  fi
}

has_wasm_target() {
  has rustc && [[ -d $(rustc --print sysroot 2>/dev/null)/lib/rustlib/$WASM ]]
}

# Cargo itself refuses a Rust that is older than the one in Cargo.toml.
need_rust() {
  need_system cc build-essential gcc
  has_wasm_target && return
  has rustup || fail "Rust with the $WASM target is missing. Install rustup (https://rustup.rs), then run: rustup target add $WASM"
  rustup target add "$WASM"
}

# The command-line tool must be the very version of the crate.
need_bindgen() {
  need_rust
  local version
  version=$(grep -A1 '^name = "wasm-bindgen"$' Cargo.lock | sed -n 's/^version = "\(.*\)"/\1/p')
  [[ $(wasm-bindgen --version 2>/dev/null) == "wasm-bindgen $version" ]] && return
  cargo install --locked --root "$CACHE/tools" wasm-bindgen-cli --version "$version"
  hash -r
}

need_trunk() {
  need_bindgen
  if [[ $(trunk --version 2>/dev/null) != "trunk $TRUNK_VERSION" ]]; then
    cargo install --locked --root "$CACHE/tools" trunk --version "$TRUNK_VERSION"
    hash -r
  fi
  has wasm-opt || ! has micromamba || conda_install binaryen binaryen=121
  need_system wasm-opt binaryen binaryen
  cargo fetch --locked
  # Otherwise Trunk downloads a wasm-opt of its own.
  export TRUNK_OFFLINE=true
}

need_splitter() {
  [[ $(cargo install --list --root "$CACHE/tools") == *"wasm_split_cli_support v$SPLITTER_VERSION:"* ]] && return
  cargo install --locked --root "$CACHE/tools" wasm_split_cli_support --version "$SPLITTER_VERSION" --features build-binary
  hash -r
}

need_packages() {
  if ! has npm || [[ $(node --print 'parseInt(process.versions.node)') -lt $NODE_VERSION ]]; then
    has micromamba || fail "Node.js $NODE_VERSION or newer is missing. Get it from https://nodejs.org, or run: brew install node"
    conda_install node "nodejs=$NODE_VERSION"
  fi
  [[ node_modules/.package-lock.json -nt package-lock.json ]] || npm ci --no-audit --no-fund
}

find_chromium() {
  local name
  for name in google-chrome chromium chromium-browser "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"; do
    command -v "$name" && return
  done
}

# Sets $CHROMIUM, unless the user has.
need_chromium() {
  [[ -n ${CHROMIUM:-} ]] || find_chromium >/dev/null || install_system Chromium chromium "--cask google-chrome"
  CHROMIUM=${CHROMIUM:-$(find_chromium)}
  export CHROMIUM
}

# Prints the first Firefox that is new enough.
find_firefox() {
  local name version
  for name in "$CACHE/firefox/bin/firefox" firefox /Applications/Firefox.app/Contents/MacOS/firefox; do
    version=$("$name" --version 2>/dev/null | sed -n 's/^Mozilla Firefox \([0-9]*\).*/\1/p') || continue
    [[ ${version:-0} -ge $FIREFOX_VERSION ]] && command -v "$name" && return
  done
  return 1
}

install_firefox() {
  if has micromamba && has apt-get; then
    # conda-forge's build takes these from the system.
    local library
    for library in libgtk-3.so.0:libgtk-3-0 libasound.so.2:libasound2 libX11-xcb.so.1:libx11-xcb1; do
      [[ $(/sbin/ldconfig -p) == *"${library%:*}"* ]] || install_system "${library%:*}" "${library#*:}" ""
    done
    conda_install firefox "firefox=$FIREFOX_VERSION"
  elif has brew; then
    brew install --cask firefox
  fi
}

# Sets $FIREFOX, unless the user has.
need_firefox() {
  [[ -n ${FIREFOX:-} ]] || find_firefox >/dev/null || install_firefox
  FIREFOX=${FIREFOX:-$(find_firefox)} ||
    fail "Firefox $FIREFOX_VERSION or newer is missing. Get it from https://www.firefox.com, and set FIREFOX to its path."
  export FIREFOX
}

need_export_tools() {
  need_system shellcheck shellcheck shellcheck
  local pins=tests/requirements.txt
  if ! cmp -s "$pins" "$CACHE/python/requirements.txt"; then
    python3 -c 'import ensurepip' 2>/dev/null || install_system "Python's venv" python3-venv python
    python3 -m venv "$CACHE/python"
    "$CACHE/python/bin/pip" install --quiet --requirement "$pins"
    cp "$pins" "$CACHE/python/requirements.txt"
  fi
  PATH=$CACHE/python/bin:$CACHE/tofu/bin:$PATH
  if has micromamba && [[ ! -d $CACHE/tofu/plugins ]]; then
    conda_install tofu opentofu=1.11.5 terraform-provider-aws=6.46.0
  elif ! has tofu; then
    has brew || fail "OpenTofu is missing. Run: snap install --classic opentofu (or see https://opentofu.org/docs/intro/install/)"
    brew install opentofu
  fi
  # Without a copy of the AWS provider, OpenTofu downloads it.
  [[ ! -d $CACHE/tofu/plugins ]] || export TOFU_PLUGINS=$CACHE/tofu/plugins
}
