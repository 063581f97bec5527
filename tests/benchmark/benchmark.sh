#!/usr/bin/env bash
# Times whole commands against a process that only opens a GL context. docs/benchmark.md explains.
set -euo pipefail

build=$(cd "$1" && pwd)
baselines=$(cd "$(dirname "$0")/../../fixtures/baselines" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
PATH=$build:$PATH

# The median of several runs, in milliseconds.
milliseconds() {
  hyperfine --shell=none --warmup 1 --runs "${RUNS:-15}" --export-csv times.csv "$@" >/dev/null 2>&1
  tail -n 1 times.csv | awk -F , '{ printf "%.1f", 1000 * $(NF - 4) }'
}

# row NAME VALUE UNIT YARDSTICK TARGET: the target is a multiple of the yardstick.
row() {
  awk -v name="$1" -v value="$2" -v unit="$3" -v base="$4" -v target="$5" 'BEGIN {
    printf "%-48s %8.1f %s", name, value, unit
    if (base != "") printf "  %5.2fx", value / base
    if (target != "") printf "  target %sx: %s", target, (value <= target * base ? "met" : "MISSED")
    print ""
  }'
}

run="infolog run --baseline $baselines --out out --device llvmpipe"
bare=$(milliseconds bare_context)
row "a bare context" "$bare" ms "" ""
families=$(printf ' --case *.%s.*' size errors name empty null_length length)
row "run: llvmpipe, es, the families that dEQP covers" "$(milliseconds "$run --profile es$families")" ms "$bare" 1.4
row "run: llvmpipe" "$(milliseconds "$run")" ms "$bare" 20
row "run: llvmpipe and softpipe" "$(milliseconds "$run --device softpipe")" ms "$bare" ""
# shellcheck disable=SC2086
command time -f %M -o peak $run >/dev/null
row "run: llvmpipe, its largest process, of 150 MB" "$(($(cat peak) / 1024))" MB 150 1
row "infolog_gtest: llvmpipe" "$(milliseconds "infolog_gtest --baseline $baselines --device llvmpipe")" ms "$bare" ""
row "list" "$(milliseconds "infolog list")" ms "$bare" ""

# steps JOBS: how many steps five seconds of searching take.
steps() {
  infolog explore --device llvmpipe --profile core --seconds 5 --seed 1 --jobs "$1" --out search >/dev/null || true
  grep -o '"steps":[0-9]*' search/results.json | awk -F : '{ sum += $2 } END { print sum }'
}
one_core=$(steps 1)
row "explore: 5 s on one core" "$one_core" steps "" ""
row "explore: on two cores, which should be 1.8x" "$(steps 2)" steps "$one_core" ""

# Three targets a machine.
mkdir machines
for i in $(seq 100); do sed "s/\"machine\":\"[^\"]*\"/\"machine\":\"m$i\"/" out/results.json >"machines/$i.json"; done
few=$(echo machines/{1..10}.json)
report_30=$(RUNS=5 milliseconds "infolog report --out 30 $few")
row "report: 30 targets, of 1 s" "$report_30" ms 1000 1
row "report: 300 targets, against 30" "$(RUNS=3 milliseconds "infolog report --out 300 $(echo machines/*.json)")" ms "$report_30" 12
diff_30=$(RUNS=5 milliseconds "infolog diff 30/results.json 30/results.json")
row "diff: 30 targets, of 1 s" "$diff_30" ms 1000 1
row "diff: 300 targets, against 30" "$(RUNS=3 milliseconds "infolog diff 300/results.json 300/results.json")" ms "$diff_30" 12

# Lighting shaders that all differ; every tenth has a mistake.
for count in 200 2000 20000; do
  mkdir "s$count"
  awk -v count="$count" 'BEGIN { for (i = 0; i < count; ++i) {
    file = "s" count "/" i ".frag"
    print "#version 330\nuniform sampler2D map;\nuniform vec3 lights[8];\nin vec3 normal;\nout vec4 colour;" >file
    print "void main() {\n  vec3 sum = vec3(" i ".0);" >file
    for (j = 0; j <= i % 8; ++j) print "  sum += max(dot(normalize(normal), lights[" j "]), 0.0);" >file
    print "  colour = texture(map, normal.xy) * vec4(" (i % 10 ? "sum" : "sun") ", 1.0);\n}" >file
    close(file)
    print file
  } }' >list
  driver=$(MESA_SHADER_CACHE_DISABLE=true RUNS=3 milliseconds "sh -c 'bare_context compile <list'")
  row "shaders: $count, against the driver alone" \
    "$(RUNS=3 milliseconds "infolog shaders s$count --device llvmpipe --profile compat --out shaders")" ms "$driver" 1.5
done
