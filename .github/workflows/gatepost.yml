name: Gatepost

on:
  pull_request:
    types: [opened, synchronize, reopened, edited, labeled, unlabeled]
  merge_group:

permissions:
  contents: read
  checks: write
  pull-requests: write

jobs:
  gatepost:
    runs-on: ubuntu-latest
    timeout-minutes: 10
    steps:
      # The base branch's Gatepost judges, so a pull request cannot pass by changing it.
      - uses: actions/checkout@v6
        with:
          ref: ${{ github.event.pull_request.base.ref || github.event.merge_group.base_ref }}
          persist-credentials: false
      - uses: ./
