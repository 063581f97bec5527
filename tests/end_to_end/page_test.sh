#!/usr/bin/env bash
# Makes the pages that page_test.mjs opens in a browser.
# shellcheck source=tests/end_to_end/script_support.sh
source "$(dirname "$0")/script_support.sh"
needs node chromium

run_faulty() {
  INFOLOG_FAULT=$2 "$build/infolog" run --driver "$1=$build/libfaulty_egl.so" --profile core --out "$1" || (($? == 1))
}

{
  run_faulty lawful ''
  run_faulty hostile hostile_text,terminator_past_end@shader
  "$build/infolog" report lawful/results.json hostile/results.json --out both
  printf '#version 330\n#error </pre><img src=x onerror="document.title=1">\n' >'<b>bad.vert'
  printf '#version 330\nvoid main() {}\n' >good.vert
  "$build/infolog" shaders ./*.vert --driver llvmpipe --out both
} >/dev/null
PAGES=$work/both node --test "$source_tree/tests/end_to_end/page_test.mjs"
