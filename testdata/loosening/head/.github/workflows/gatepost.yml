on: pull_request
jobs:
  gatepost:
    if: false
    runs-on: ubuntu-latest
    steps:
      - uses: gatepost-action/gatepost@main
