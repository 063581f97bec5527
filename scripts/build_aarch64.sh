#!/usr/bin/env bash
# Cross-builds the tarball from Debian's arm64 packages, and runs it on their Mesa under qemu-user.
set -euo pipefail

root=$(cd "$(dirname "$0")/.." && pwd)
build=$root/build-aarch64
sysroot=$build/sysroot
# shellcheck source=scripts/packages.sh
source "$root/scripts/packages.sh"

install_missing g++-aarch64-linux-gnu qemu-user "${tool_packages[@]}"
if [[ ! -e $sysroot/.complete ]]; then
  unpack_packages "$sysroot" --option=APT::Architecture=arm64 --option=APT::Architectures::=arm64 \
    --option=Dir::State::status=/dev/null libc6-dev libstdc++6 "${library_packages[@]}" "${driver_packages[@]}"
  # Since Debian 13 the packages have nothing in /lib, and count on a link.
  [[ -e $sysroot/lib ]] || ln -s usr/lib "$sysroot/lib"
  touch "$sysroot/.complete"
fi

export PKG_CONFIG_LIBDIR=$sysroot/usr/lib/aarch64-linux-gnu/pkgconfig PKG_CONFIG_SYSROOT_DIR=$sysroot
cmake -S "$root" -B "$build" -G Ninja --log-level=WARNING --toolchain "$root/cmake/aarch64.cmake" \
  -DCMAKE_SYSROOT="$sysroot" -DBUILD_TESTING=OFF -DINFOLOG_GTEST=ON
cmake --build "$build"
cpack --config "$build/CPackConfig.cmake" -G TGZ -B "$build"

rm -rf "$build/unpacked" && mkdir "$build/unpacked"
tar -xf "$build"/infolog-*-aarch64.tar.gz -C "$build/unpacked" --strip-components=1
# qemu looks for each file in this folder first.
export QEMU_LD_PREFIX=$sysroot
qemu-aarch64 "$build/unpacked/bin/infolog" run --wrapper qemu-aarch64 --timeout 120 --driver llvmpipe \
  --baseline "$root/fixtures/baselines" --any-release --out "$build/results"
