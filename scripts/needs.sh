# shellcheck shell=bash
# Installs what is missing, through whichever package manager this machine has. Sourced by the other scripts.

has() { command -v "$1" >/dev/null 2>&1; }

as_root() {
  if [ "$(id -u)" = 0 ]; then
    "$@"
  elif has sudo; then
    sudo "$@"
  else
    echo "stowaway: this needs root, and there is no sudo. Run it as root: $*" >&2
    return 1
  fi
}

# install_packages WHAT APT DNF PACMAN BREW, each but the first a list of that manager's names.
install_packages() {
  local what=$1 command
  if has apt-get; then
    command="env DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends $2"
  elif has dnf; then
    command="dnf install -y $3"
  elif has pacman; then
    command="pacman -S --needed --noconfirm $4"
  elif has brew; then
    command="brew install $5"
  else
    echo "stowaway: $what is missing, and so are apt, dnf, pacman and Homebrew. Install it, then run this again." >&2
    return 1
  fi
  echo "stowaway: $what is missing; running: $command" >&2
  # One unreachable source need not stop the install, which reports its own failure.
  if has apt-get; then as_root apt-get update >&2 || true; fi
  # shellcheck disable=SC2086 # The command is meant to split into words.
  if [[ $command == brew* ]]; then $command >&2; else as_root $command >&2; fi
}

can_link_sdl() {
  local folder status=0
  folder=$(mktemp -d)
  echo 'int main(void) { return 0; }' | cc -x c - -lSDL2 -o "$folder/probe" 2>/dev/null || status=1
  rm -rf "$folder"
  return $status
}

need_compiler() {
  if ! has cargo; then
    echo "stowaway: Rust is missing. Install Rust 1.94 or later from https://rustup.rs, then run this again." >&2
    return 1
  fi
  has cc || install_packages "a linker" "gcc libc6-dev" gcc gcc gcc
}

need_game() {
  need_compiler
  # The linker does not look in Homebrew's folder by itself.
  if has brew; then LIBRARY_PATH="${LIBRARY_PATH:+$LIBRARY_PATH:}$(brew --prefix)/lib" && export LIBRARY_PATH; fi
  can_link_sdl || install_packages SDL2 libsdl2-dev SDL2-devel sdl2 sdl2
}

need_window_tests() {
  if [ "$(uname)" != Linux ]; then
    echo "stowaway: the tests that drive a real window run on Linux only, and are left out here." >&2
    return
  fi
  has Xvfb || install_packages Xvfb xvfb xorg-x11-server-Xvfb xorg-server-xvfb xorg-server
  has xdotool || install_packages xdotool xdotool xdotool xdotool xdotool
}

# need_target TRIPLE: puts on the path a Rust that has it. That is rustup's if it can, or else conda-forge's.
need_target() {
  local rust=${CARGO_TARGET_DIR:-$PWD/target}/tools/rust
  if [ -d "$(rustc --print sysroot)/lib/rustlib/$1" ]; then return; fi
  if has rustup && rustup target add "$1" >&2; then return; fi
  if [ ! -d "$rust" ]; then
    has micromamba || { echo "stowaway: rustup cannot add $1, and micromamba is missing." >&2 && return 1; }
    micromamba create --quiet -y -p "$rust" -c conda-forge rust=1.94.0 \
      rust-std-aarch64-unknown-linux-gnu rust-std-wasm32-unknown-unknown >&2
  fi
  PATH=$rust/bin:$PATH
}

need_node() {
  has npm || install_packages Node "nodejs npm" "nodejs npm" "nodejs npm" node
  [ node_modules/.package-lock.json -nt package-lock.json ] || npm ci --silent --no-audit --no-fund >&2
}

need_chromium() {
  [ -n "${STOWAWAY_CHROMIUM:-}" ] || has chromium || has chromium-browser || has google-chrome ||
    install_packages Chromium chromium chromium chromium "--cask chromium"
}

need_python() {
  has python3 || install_packages Python python3 python3 python python
}

need_peer() {
  PATH=$PATH:/usr/games
  need_python
  has dsda-doom || install_packages dsda-doom dsda-doom dsda-doom dsda-doom dsda-doom
  compgen -G '/usr/share/*doom/freedoom1.wad' >/dev/null || [ -e /usr/share/games/doom/freedoom1.wad ] ||
    install_packages Freedoom freedoom freedoom freedoom freedoom
}
