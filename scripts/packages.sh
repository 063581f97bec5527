# shellcheck shell=bash disable=SC2034

tool_packages=(cmake ninja-build pkgconf)
library_packages=(libcli11-dev libfmt-dev nlohmann-json3-dev libpugixml-dev libtomlplusplus-dev
  libre2-dev libgtest-dev libgmock-dev libegl-dev libgl-dev khronos-api)
driver_packages=(libegl1 libegl-mesa0 libgl1-mesa-dri mesa-vulkan-drivers)

# Installs those of the Debian packages given that are missing. Without apt it only names them.
install_missing() {
  local missing=() package
  if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
    echo "suite: this needs your system's equivalents of these Debian packages: $*" >&2
    return
  fi
  for package in "$@"; do
    if [[ $(dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null) != installed* ]]; then
      missing+=("$package")
    fi
  done
  ((${#missing[@]} > 0)) || return 0
  local as_root=(env DEBIAN_FRONTEND=noninteractive)
  ((EUID == 0)) || as_root=(sudo "${as_root[@]}")
  echo "suite: installing ${missing[*]}" >&2
  if ! { "${as_root[@]}" apt-get update -qq &&
    "${as_root[@]}" apt-get install -y -qq --no-install-recommends "${missing[@]}"; } >&2; then
    echo "suite: could not install them; as root, run: apt-get install ${missing[*]}" >&2
    exit 2
  fi
}

# unpack_packages FOLDER APT_ARGUMENT...: what `apt-get install` would fetch goes into the folder, and
# the system stays as it is. On Debian 12, --target-release may name its backports.
unpack_packages() {
  local folder=$1 state=$1/apt argument package
  command -v apt-get >/dev/null || { echo "it comes from Debian packages" && return 1; }
  mkdir -p "$state"/{lists,archives}/partial
  local own=(-o "Dir::State::Lists=$state/lists" -o "Dir::Cache=$state" -o Debug::NoLocking=1)
  for argument in "${@:2}"; do
    if [[ $argument == --option=* ]]; then own+=("$argument"); fi
  done
  if [[ " $* " == *bookworm-backports* ]]; then
    apt-get -qq "${own[@]}" update
    echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $(debian_mirror "${own[@]}")" \
      "bookworm-backports main" >"$state/backports.list"
    own+=(-o "Dir::Etc::SourceList=$state/backports.list")
  fi
  apt-get -qq "${own[@]}" update
  apt-get -qq "${own[@]}" install --yes --download-only --reinstall --no-install-recommends "${@:2}" || return 1
  for package in "$state"/archives/*.deb; do dpkg -x "$package" "$folder" || return 1; done
  rm -rf "$state"
}

# The address of the Debian archive that this system uses. Takes options for apt-get.
debian_mirror() {
  # shellcheck disable=SC2016 # This is apt's own placeholder.
  apt-get "$@" indextargets --format '$(REPO_URI)' 'Origin: Debian' 'Label: Debian' | sed -n 1p
}
