#!/usr/bin/env bash
# Runs the commands of both CI examples: two runners, then the job that merges their results.
# shellcheck source=tests/end_to_end/script_support.sh
source "$(dirname "$0")/script_support.sh"
needs cpack

pack TGZ
for system in github gitlab; do
  mkdir -p "$system/ci"
  cp packages/*.tar.gz "$system/ci/infolog.tar.gz"
  "$build/infolog" run --device 'llvmpipe*' --out first >/dev/null || (($? == 1))
  "$build/infolog" baseline first --out "$system/ci/baselines" >/dev/null
  commands=$(sed -nE 's/^ +- (run: )?((mkdir|tool\/|cat ).*)/\2/p' "$source_tree/examples/ci/$system.yml")
  (
    cd "$system"
    export RENDERER='llvmpipe*' GITHUB_STEP_SUMMARY=summary.md
    for machine in one two; do MACHINE=$machine bash -ec "$(head -n 2 <<<"$commands")"; done
    bash -ec "$(tail -n +3 <<<"$commands")"
    grep -q 'llvmpipe@one/core,.*llvmpipe@two/core' page/matrix.csv
    if MACHINE=three RENDERER='No such GPU*' bash -ec "$(head -n 2 <<<"$commands")" 2>&1; then exit 1; fi
  ) >/dev/null
done
grep -q '^## infolog' github/summary.md
