#!/usr/bin/env bash
# Runs the suite from each package, outside the source tree.
# shellcheck source=tests/end_to_end/script_support.sh
source "$(dirname "$0")/script_support.sh"
needs cpack dpkg-shlibdeps readelf file

pack TGZ
pack DEB
mkdir tarball
tar -xf packages/*.tar.gz -C tarball --strip-components=1
dpkg -x packages/*.deb deb
cmake --install "$build" --prefix installed >/dev/null

libraries=$(readelf -d tarball/bin/infolog tarball/bin/infolog_gtest | grep NEEDED)
if grep -Ev 'lib(c|m|stdc\+\+|gcc_s)\.so|ld-linux' <<<"$libraries"; then exit 1; fi

for prefix in tarball deb/usr installed; do
  mkdir -p "alone/$prefix"
  cp "$prefix/bin/infolog" "alone/$prefix"
  "alone/$prefix/infolog" run --driver llvmpipe --profile core --baseline "$prefix/share/infolog/baselines" --any-release --out out
  grep -q 'How good are the logs' out/matrix.html
  "$prefix/bin/infolog" report out/results.json "$prefix"/share/infolog/reference/*.json --out both
  grep -q swiftshader/es both/matrix.csv
done >/dev/null
