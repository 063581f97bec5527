#!/usr/bin/env bash
# Makes the pages that page_test.mjs opens in a browser.
# shellcheck source=tests/end_to_end/script_support.sh
source "$(dirname "$0")/script_support.sh"
needs node chromium

# run_faulty NAME MACHINE FAULTS [OPTION...]
run_faulty() {
  INFOLOG_FAULT=$3 "$build/infolog" run --driver "$1=$build/libfaulty_egl.so" --machine "$2" --profile core \
    --out "$1-$2" "${@:4}" || (($? == 1))
}

{
  mkdir known
  printf '%s,Fail\n' {shader,program,pipeline,arb}.errors.int_min_size >known/hostile-core-fails.txt
  run_faulty lawful lab ''
  run_faulty hostile lab hostile_text,terminator_past_end@shader,int_min_accepted --baseline known
  run_faulty rare attic crashes,lines_from_zero --case 'shader.errors.*' --case shader.line.vertex
  "$build/infolog" report lawful-lab hostile-lab rare-attic --out few
  for machine in $(seq 24); do
    for name in lawful hostile; do
      sed "s/\"machine\":\"lab\"/\"machine\":\"m$machine\"/" "$name-lab/results.json" >"$name-$machine.json"
      echo "$name-$machine.json"
    done
  done | xargs "$build/infolog" report --out many
  printf '#version 330\n#error </pre><img src=x onerror="document.title=1">\n' >'<b>bad.vert'
  printf '#version 330\nvoid main() {}\n' >good.vert
  "$build/infolog" shaders ./*.vert --driver llvmpipe --out few
} >/dev/null
PAGES=$work node --test "$source_tree/tests/end_to_end/page_test.mjs"
