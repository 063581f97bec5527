#!/usr/bin/env bash
# Through GLX, Mesa gets the verdicts that it gets through EGL, and its reproducers work.
# shellcheck source=tests/end_to_end/script_support.sh
source "$(dirname "$0")/script_support.sh"
needs Xvfb xvfb-run xauth cc
[[ -z ${__EGL_VENDOR_LIBRARY_FILENAMES:-} ]] || { echo "skipped: this is about the system's Mesa" && exit 77; }
if [[ -z ${UNDER_XVFB:-} ]]; then
  cd "$source_tree" && UNDER_XVFB=1 xvfb-run --auto-servernum "$0" "$build"
  exit
fi

options=(--driver llvmpipe --any-release --baseline "$source_tree/fixtures/baselines")
"$build/infolog" run "${options[@]}" --out egl >/dev/null
"$build/infolog" run "${options[@]}" --out glx --platform glx >/dev/null
grep -q '"platform":"GLX"' glx/results.json
diff <(cut -d , -f 1,2 egl/results.csv) <(cut -d , -f 1,2 glx/results.csv)

cat >glx.toml <<'END'
[[driver]]
name = "mesa"
path = "/usr/share/glvnd/egl_vendor.d/50_mesa.json"
platform = "GLX"
software_only = true
END
# reproduces CASE STATUS
reproduces() {
  local status=0
  "$build/infolog" repro "$1" --drivers glx.toml --profile core >repro.c 2>said
  grep -q glXCreateContextAttribsARB repro.c
  bash -c "$(sed -n 's/^  cc repro.c/cc -Wall -Werror repro.c/p' said)" >/dev/null || status=$?
  ((status == $2))
}
reproduces shader.strings.third 1
reproduces program.shared.rebound_on_thread 0
reproduces shader.mode.debug 0

if DISPLAY='' "$build/infolog" devices --platform glx >/dev/null 2>said; then exit 1; fi
grep -q 'GLX needs an X server' said
