# Save as .github/workflows/fitgate-nightly.yml: a sweep over a matrix of four machines, then its merge.
name: fitgate nightly
on:
  schedule:
    - cron: "17 2 * * *"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  shard:
    runs-on: ubuntu-latest
    container: debian:12
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - run: apt-get update && apt-get install -y ca-certificates git git-lfs zstd
      - uses: actions/checkout@v4
        with:
          lfs: true
          submodules: true
      - uses: actions/cache@v4
        with:
          path: .cache
          key: fitgate-shard-${{ matrix.shard }}-${{ github.run_id }}
          restore-keys: fitgate-shard-${{ matrix.shard }}-
      - run: CCACHE_DIR=$PWD/.cache/ccache tools/fitgate/scripts/build
      # Failing cases and broken assets are results, for the merge to report.
      - run: >-
          tools/fitgate/build/fitgate run assets/nightly.json
          --shard ${{ matrix.shard }}/${{ strategy.job-total }} --out shard || [ $? -le 2 ]
      - uses: actions/upload-artifact@v4
        with:
          name: shard-${{ matrix.shard }}
          path: shard/shard.bin
          if-no-files-found: error

  merge:
    needs: shard
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - run: apt-get update && apt-get install -y ca-certificates git zstd
      - uses: actions/checkout@v4
        with:
          submodules: true
      - uses: actions/cache/restore@v4
        with:
          path: .cache
          key: fitgate-shard-1-${{ github.run_id }}
      - run: CCACHE_DIR=$PWD/.cache/ccache tools/fitgate/scripts/build
      - uses: actions/download-artifact@v4
        with:
          pattern: shard-*
          path: shards
      - run: tools/fitgate/build/fitgate merge shards/* --out reports
      - if: always()
        uses: actions/upload-artifact@v4
        with:
          name: fitgate-reports
          path: reports
      - if: always() && hashFiles('reports/summary.md') != ''
        run: cat reports/summary.md >>"$GITHUB_STEP_SUMMARY"
