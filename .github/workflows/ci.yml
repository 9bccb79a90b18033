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
      # With no git yet, this downloads the files without their history, which no check needs.
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - run: bash .ci/run
