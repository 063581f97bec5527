# Each GPU runner runs the suite, and a last job merges the results into one page.
# Your repository holds ci/infolog.tar.gz (from `cpack`) and ci/baselines/ (from `infolog baseline`).
stages: [test, report]

infolog:
  stage: test
  parallel:
    matrix: # A tag of your runners, and the renderer that has to be there.
      - { MACHINE: nvidia, RENDERER: "NVIDIA*" }
      - { MACHINE: amd, RENDERER: "AMD*" }
  tags: [$MACHINE]
  script:
    - mkdir -p tool && tar -xf ci/infolog.tar.gz -C tool --strip-components=1
    - tool/bin/infolog run --machine "$MACHINE" --device "$RENDERER" --require "$RENDERER" --baseline ci/baselines --out "results/$MACHINE"
  artifacts:
    when: always
    paths: [results]
    reports:
      junit: results/*/junit.xml

infolog-page:
  stage: report
  when: always
  image: debian:12
  script:
    - mkdir -p tool && tar -xf ci/infolog.tar.gz -C tool --strip-components=1
    - tool/bin/infolog report results/*/results.json --out page
  artifacts:
    expose_as: infolog matrix
    paths: [page/matrix.html, page/results.json]
