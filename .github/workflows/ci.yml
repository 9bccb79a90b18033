name: CI

on:
  push:
  pull_request:
  workflow_call: # from monthly.yml
  workflow_dispatch:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    container: debian:bookworm
    timeout-minutes: 60
    steps:
      # Without git, checkout makes no repository, and outside one ruff pays no heed to .gitignore.
      - run: apt-get update -qq && apt-get install -qq --no-install-recommends ca-certificates git
        env:
          DEBIAN_FRONTEND: noninteractive
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - run: bash .ci/run
