# shellcheck shell=bash
# Shared by run and test: installs system packages and prepares a build folder.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd -P)

# Each entry is a Debian package and, after the colon, how other systems show that they have it:
# a command, or a pkg-config module ending in .pc. Graphviz's layout plugins come with
# libgraphviz-dev, whose library registers them as it is installed.
run_needs=(
  build-essential:cc meson:meson ninja-build:ninja pkg-config:pkg-config gettext:msgfmt
  libgtk-4-dev:gtk4.pc libadwaita-1-dev:libadwaita-1.pc libgraphviz-dev:libgvc.pc
  libjson-glib-dev:json-glib-1.0.pc libbdd-dev: libgmp-dev:gmp.pc libxml2-utils:xmllint libgtksourceview-5-dev:gtksourceview-5.pc
  libmd4c-dev:md4c.pc shared-mime-info:update-mime-database
  fonts-dejavu-core: fonts-cantarell: adwaita-icon-theme: librsvg2-common:
)
test_needs=(
  clang-format:clang-format clang-tidy:clang-tidy shellcheck:shellcheck flake8:flake8 mypy:mypy
  xvfb:xvfb-run xauth:xauth xdotool:xdotool dbus:dbus-run-session dbus-x11: at-spi2-core:
  desktop-file-utils:desktop-file-validate appstream:appstreamcli bubblewrap:bwrap
  man-db:man bash-completion: locales: python3-polib:
  python3-pyatspi: imagemagick:import poppler-utils:pdfinfo xclip:xclip
  texlive-pictures:pdflatex fonts-wqy-microhei: pango1.0-tools:pango-view graphviz:dot
)

say() {
  printf '%s\n' "$*" >&2
}

die() {
  say "error: $*"
  exit 2
}

is_debian() {
  command -v apt-get >/dev/null && command -v dpkg-query >/dev/null
}

is_installed() {
  local package=${1%%:*} sign=${1#*:}
  if is_debian; then
    [[ $(dpkg-query --show --showformat='${db:Status-Status} ' "$package" 2>/dev/null) =~ \
      (^| )installed ]]
  elif [[ $sign == *.pc ]]; then
    pkg-config --exists "${sign%.pc}" 2>/dev/null
  else
    [[ -z $sign ]] || command -v "$sign" >/dev/null
  fi
}

install_with_apt() {
  local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -q -o DPkg::Lock::Timeout=120) reply
  local by_hand="apt-get install --no-install-recommends $*"
  if [[ -t 0 ]]; then
    read -r -p "Install them now? [Y/n] " reply || reply=n
    [[ ${reply:-y} == [Yy]* ]] || die "nothing was installed. To do it yourself: sudo $by_hand"
  fi
  if ((EUID != 0)); then
    command -v sudo >/dev/null || die "there is no sudo here. As root, run: $by_hand"
    apt=(sudo "${apt[@]}")
  fi
  # One unreachable source fails the update, though the others may have all that is needed.
  "${apt[@]}" update >&2 </dev/null || say "The package lists could not all be updated."
  "${apt[@]}" install -y --no-install-recommends "$@" >&2 </dev/null ||
    die "the packages could not be installed. As root, try: $by_hand"
}

require() {
  local need missing=() signs=()
  for need in "$@"; do
    if ! is_installed "$need"; then
      missing+=("${need%%:*}")
      signs+=("${need#*:}")
    fi
  done
  ((${#missing[@]} > 0)) || return 0
  is_debian ||
    die "install the packages that provide ${signs[*]} (on Debian: ${missing[*]}), and try again."
  say "These system packages are missing: ${missing[*]}"
  install_with_apt "${missing[@]}"
}

require_for_running() {
  require "${run_needs[@]}"
}

require_for_testing() {
  require "${run_needs[@]}" "${test_needs[@]}"
}

# configure FOLDER MESON-OPTION...
configure() {
  local folder=$1 log
  shift
  # A build folder that was moved or copied along with the source still points at the old place.
  if [[ -f $folder/source-path && $(<"$folder/source-path") != "$root" ]]; then
    rm -rf "$folder"
  fi
  if [[ ! -f $folder/build.ninja ]] && ! log=$(meson setup "$@" "$folder" "$root" 2>&1); then
    say "$log"
    return 1
  fi
  printf '%s\n' "$root" >"$folder/source-path"
}
