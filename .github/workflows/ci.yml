name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  ci:
    runs-on: ubuntu-latest
    # .ci/run installs Debian's Chromium, which Ubuntu has only as a snap.
    container: node:20-bookworm
    timeout-minutes: 25
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 24
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      # The image's own Node, the oldest that is supported, goes back to the front of PATH.
      - run: NODE_LTS="$(dirname "$(dirname "$(command -v node)")")" PATH="/usr/local/bin:$PATH" .ci/run
