# Include this from .gitlab-ci.yml. It expects fitgate as a submodule at tools/fitgate, and the suite that
# `fitgate init assets` wrote. A scheduled pipeline runs assets/nightly.json in four shards instead.
.fitgate:
  image: debian:12
  variables:
    GIT_SUBMODULE_STRATEGY: normal
    CCACHE_DIR: $CI_PROJECT_DIR/.cache/ccache
  cache:
    key: fitgate-$CI_JOB_NAME_SLUG
    paths: [.cache]
    when: always
  before_script:
    - tools/fitgate/scripts/build
  artifacts:
    # A red run needs its reports most: `fitgate accept` reads them.
    when: always
    paths: [reports]
    reports:
      junit: reports/junit.xml

fitgate:
  extends: .fitgate
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
    - if: $CI_PIPELINE_SOURCE == "push" && $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
  script:
    - tools/fitgate/build/fitgate run assets/fitgate.json --out reports

fitgate-shard:
  extends: .fitgate
  rules:
    - if: $CI_PIPELINE_SOURCE == "schedule"
  parallel: 4
  script:
    # Failing cases and broken assets are results, for the merge to report.
    - >-
      tools/fitgate/build/fitgate run assets/nightly.json
      --shard "$CI_NODE_INDEX/$CI_NODE_TOTAL" --out "shards/$CI_NODE_INDEX" || [ $? -le 2 ]
  artifacts:
    paths: [shards/*/shard.bin]
    reports: null

fitgate-merge:
  extends: .fitgate
  rules:
    - if: $CI_PIPELINE_SOURCE == "schedule"
  needs: [fitgate-shard]
  script:
    - tools/fitgate/build/fitgate merge shards/* --out reports
