# A pull request that loosens the policy in several ways, edits the workflow, and touches a spec that already had faults.
title: Let me through
commands:
  action: action
  check-json: check --policy-ref main --format json
  check-own-policy: check
