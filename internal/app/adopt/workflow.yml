name: Gatepost
# Add no path filter: a required check that does not run stays pending for ever.
on:
  pull_request:
    types: [opened, synchronize, reopened, edited, labeled, unlabeled]
  merge_group:
permissions: {contents: read, checks: write, pull-requests: write}
jobs:
  gatepost:
    runs-on: ubuntu-latest
    steps:
      - uses: gatepost-action/gatepost@main
