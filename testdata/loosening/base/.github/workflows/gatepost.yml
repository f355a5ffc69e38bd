on: pull_request
jobs:
  gatepost:
    runs-on: ubuntu-latest
    steps:
      - uses: gatepost-action/gatepost@main
