# Save as .github/workflows/fitgate.yml. It expects fitgate as a submodule at tools/fitgate, and the suite that
# `fitgate init assets` wrote.
name: fitgate
on:
  pull_request:
  # Pull requests can read the cache that the default branch saves, but not each other's.
  push:
    branches: [main]

permissions:
  contents: read
  pull-requests: write

jobs:
  fitgate:
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - run: apt-get update && apt-get install -y ca-certificates gh git git-lfs zstd
      - uses: actions/checkout@v4
        with:
          lfs: true
          submodules: true
      - uses: actions/cache/restore@v4
        with:
          path: .cache
          key: fitgate-pull-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: fitgate-pull-
      - run: CCACHE_DIR=$PWD/.cache/ccache tools/fitgate/scripts/build
      - run: tools/fitgate/build/fitgate run assets/fitgate.json --out reports

      # A red run needs all of these most.
      - if: always()
        uses: actions/cache/save@v4
        with:
          path: .cache
          key: fitgate-pull-${{ github.run_id }}-${{ github.run_attempt }}
      - if: always()
        uses: actions/upload-artifact@v4
        with:
          name: fitgate-reports
          path: reports
      - if: always() && hashFiles('reports/summary.md') != ''
        run: cat reports/summary.md >>"$GITHUB_STEP_SUMMARY"
      # The token of a pull request from a fork cannot comment. Every workflow comments as the same bot, so a marker
      # tells this one's comment from the others.
      - if: >-
          always() && hashFiles('reports/summary.md') != '' &&
          github.event.pull_request.head.repo.full_name == github.repository
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
          NUMBER: ${{ github.event.number }}
          MARKER: <!-- fitgate -->
        run: |
          { echo "$MARKER"; cat reports/summary.md; } >comment.md
          id=$(gh api --paginate "repos/$GH_REPO/issues/$NUMBER/comments" \
            --jq '.[] | select(.user.type == "Bot" and (.body | startswith(env.MARKER))) | .id' | tail -n 1)
          if [ -n "$id" ]; then
            gh api --silent --method PATCH "repos/$GH_REPO/issues/comments/$id" --field body=@comment.md
          else
            gh api --silent "repos/$GH_REPO/issues/$NUMBER/comments" --field body=@comment.md
          fi
