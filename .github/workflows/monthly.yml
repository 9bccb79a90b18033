# GitHub disables a scheduled workflow after 60 days with no activity in the repository.
# With the schedule in ci.yml, that would stop the checks of pushes too.
name: Monthly

on:
  schedule:
    - cron: "17 5 1 * *" # Debian's Chromium moves on even when we do not.

permissions:
  contents: read

jobs:
  check:
    uses: ./.github/workflows/ci.yml
