# Each GPU runner runs the suite, and a last job merges the results into one page.
# Your repository holds ci/infolog.tar.gz (from `cpack`) and ci/baselines/ (from `infolog baseline`).
name: infolog
on: [push, pull_request]
permissions:
  contents: read

jobs:
  gpu:
    strategy:
      fail-fast: false
      matrix:
        include: # Your runners, labelled gpu-nvidia and so on, and the renderer that has to be there.
          - { runner: nvidia, renderer: "NVIDIA*" }
          - { runner: amd, renderer: "AMD*" }
    runs-on: [self-hosted, "gpu-${{ matrix.runner }}"]
    env:
      MACHINE: ${{ matrix.runner }}
      RENDERER: ${{ matrix.renderer }}
    steps:
      - uses: actions/checkout@v7
      - run: mkdir -p tool && tar -xf ci/infolog.tar.gz -C tool --strip-components=1
      - run: tool/bin/infolog run --machine "$MACHINE" --device "$RENDERER" --require "$RENDERER" --baseline ci/baselines --out "results/$MACHINE"
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v7
        with:
          name: results-${{ matrix.runner }}
          path: results

  page:
    needs: gpu
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: actions/download-artifact@v8
        with:
          pattern: results-*
          merge-multiple: true
          path: results
      - run: mkdir -p tool && tar -xf ci/infolog.tar.gz -C tool --strip-components=1
      - run: tool/bin/infolog report results/*/results.json --out page
      - run: cat page/matrix.md >>"$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v7
        with:
          name: infolog-page
          path: page
