name: CI

on:
  push:
  pull_request:
  schedule:
    - cron: "17 5 1 * *" # Monthly, because Debian's Chromium moves on even when we do not.
  workflow_dispatch:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    container: debian:bookworm
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: bash .ci/run
