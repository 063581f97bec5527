# shellcheck shell=bash disable=SC2034
# For the *_test.sh scripts: each gets the build folder, and works in an empty folder of its own.
set -euo pipefail
build=$1
source_tree=$(cd "$(dirname "$0")/../.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
trap 'echo "failed at line $LINENO: $BASH_COMMAND" >&2' ERR
cd "$work"

needs() {
  for tool in "$@"; do
    command -v "$tool" >/dev/null || { echo "skipped: $tool is not installed" && exit 77; }
  done
}

# Makes a package of this kind in packages/.
pack() {
  cpack --config "$build/CPackConfig.cmake" -G "$1" -B packages >/dev/null
}
