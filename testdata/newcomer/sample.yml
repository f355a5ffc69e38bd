# A repository that has no policy yet, and a pull request that breaks no rule.
title: Round prices to cents
commands:
  action: action
  check: check
  init: init
  init-write: init --write
  replay: replay
  guardrails-explain: guardrails explain
  spec-check-json: spec check openspec --format json
  rules: rules
  rules-one: rules no_todo_markers
  rules-json: rules --format json
