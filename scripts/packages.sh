# shellcheck shell=bash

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

# The address of the Debian archive that this system uses. Takes options for apt-get.
debian_mirror() {
  # shellcheck disable=SC2016 # This is apt's own placeholder.
  apt-get "$@" indextargets --format '$(REPO_URI)' 'Origin: Debian' 'Label: Debian' | sed -n 1p
}
