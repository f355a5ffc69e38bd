name: Gatepost waiver
# Optional: re-runs the failed Gatepost job when someone with write access posts a waiver.
# It is a workflow of its own so that the job that judges never has `actions: write`.
on:
  issue_comment:
    types: [created]
permissions: {actions: write, contents: read, pull-requests: read}
jobs:
  rerun:
    if: github.event.issue.pull_request && contains(github.event.comment.body, '/gatepost waive')
    runs-on: ubuntu-latest
    steps:
      - uses: gatepost-action/gatepost@main
