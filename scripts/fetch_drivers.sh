#!/usr/bin/env bash
# Fetches the drivers that fixtures/drivers.toml lists into .drivers/. One that cannot be had is
# named and left out.
set -uo pipefail

root=$(cd "$(dirname "$0")/.." && pwd)
drivers=$root/.drivers
# shellcheck source=scripts/packages.sh
source "$root/scripts/packages.sh"

from_conda_forge() {
  local folder=$1 conda
  conda=$(command -v micromamba || command -v mamba || command -v conda) ||
    { echo "it comes from conda-forge, and needs micromamba, mamba or conda" && return 1; }
  "$conda" create --yes --quiet --prefix "$folder" --override-channels --channel conda-forge "${@:2}"
}

from_debian() {
  local folder=$1 release=()
  if grep -qx VERSION_CODENAME=bookworm /etc/os-release; then release=(--target-release bookworm-backports); fi
  unpack_packages "$folder" "${release[@]}" "${@:2}" || return 1
  # The driver file cannot know this machine's architecture.
  ln --symbolic --relative "$folder"/usr/lib/*-linux-* "$folder/lib"
}

fetch_mesa() { from_conda_forge "$1" mesalib=26.2.3; }

fetch_shims() { from_debian "$1" libegl-mesa0 libgl1-mesa-dri mesa-drm-shim; }

fetch_gl4es() { install_missing libgles2 && from_debian "$1" libgl4es0; }

fetch_virgl() { from_debian "$1" virgl-server; }

fetch_swiftshader() { from_conda_forge "$1" --no-deps kaleido-core=0.2.1; }

# Later releases of Chromium have only a stub in the place of ANGLE's libEGL.so.
fetch_angle() (
  command -v apt-cache >/dev/null || { echo "it comes from a Debian package" && return 1; }
  install_missing libxnvctrl0 libxext6
  mkdir -p "$1" && cd "$1" || return 1
  for version in $(apt-cache madison chromium-common | cut -d '|' -f 2 | sort -uV); do
    apt-get download -qq "chromium-common=$version" || continue
    dpkg -x ./*.deb . && rm ./*.deb
    grep -qs eglGetProcAddress usr/lib/chromium/libEGL.so && return
  done
  echo "no chromium-common on offer has ANGLE's libEGL.so"
  return 1
)

fetch() {
  local name=$1 fetcher=$2 folder=$drivers/$1 log
  if [[ -e $folder/.complete ]]; then
    echo "$name: already here"
    return
  fi
  echo "$name: fetching"
  rm -rf "$folder"
  if log=$("$fetcher" "$folder" 2>&1); then
    touch "$folder/.complete"
  else
    rm -rf "$folder"
    echo "$name: left out: $(tail -n 3 <<<"$log")"
  fi
}

mkdir -p "$drivers"
fetch mesa-26.2 fetch_mesa
fetch angle fetch_angle
fetch swiftshader fetch_swiftshader
fetch mesa-25 fetch_shims
fetch gl4es fetch_gl4es
fetch virgl fetch_virgl
