# An agent's hasty pull request. It rewrites a migration that has shipped, brings no tests, and leaves its spec unfinished.
title: Let customers pay with gift cards
body: Takes a gift card's balance off the order total at checkout.
commands:
  action: action
  check: check
  check-json: check --format json
  check-junit: check --format junit
  check-markdown: check --format markdown
  check-sarif: check --format sarif
  guardrails-explain: guardrails explain
  guardrails-lint: guardrails lint
  guardrails-lint-json: guardrails lint --format json
  guardrails-test: guardrails test
  guardrails-test-json: guardrails test --format json
  replay: replay
  replay-json: replay --format json
  spec-check: spec check specs
  spec-check-no-strict: spec check specs --no-strict --dialect rfc
  spec-auto-fix: spec auto-fix specs/gift-cards.md
  spec-auto-fix-write: spec auto-fix specs/gift-cards.md --write
