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
  {
    echo '#version 330'
    for i in $(seq 40); do printf '#extension GL_no_such_%s : warn\n\n\n\n\n\n\n\n' "$i"; done
  } | tee warns.vert >late_error.vert
  echo 'void main() {}' >>warns.vert
  printf 'void main() { /* %0600d */ nonsense; /* no\302\240break %0600d */ }\n' 0 0 >>late_error.vert
  printf '#version 330\nvoid main() {} // CRASH\n' >a_file_with_a_rather_long_name_that_drivers_dispute.vert
  drivers=(--driver llvmpipe)
  for name in one two three four five; do drivers+=(--driver "the-driver-called-$name=$build/libfaulty_egl.so"); done
  INFOLOG_FAULT=crashes_on_keyword "$build/infolog" shaders ./*.vert "${drivers[@]}" --profile core --out few || (($? == 1))
} >/dev/null
PAGES=$work node --test "$source_tree/tests/end_to_end/page_test.mjs"
