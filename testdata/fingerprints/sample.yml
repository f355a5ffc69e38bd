# One blocking result of every kind that a fingerprint is made for: a rename, a deletion, a link, several files,
# no file, an error, a script, a warning, and each gate. Two comments quote fingerprints; one is by the author.
title: WIP tidy up
body: Moves things about.
deleted: [api/v1.proto, keys/signing.pub]
links: {config/live.yml: staging.yml}
comments:
  - {login: maintainer, body: /gatepost waive keys-stay@e373b795ca82511e04ef9ea7332f57cb the key has expired}
  - {login: author, body: /gatepost waive api-stays@754b48a8a560f4eb9451f9511de9825b nobody uses it}
commands:
  action: action
  action-fail-on-warning: action fail-on=warning report-file=report.json
  check-json: check --head HEAD --policy-ref main --format json
  check-described-json: check --policy-ref main --description WIP --format json
  check-broken-policy: check
