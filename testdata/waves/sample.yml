# A plan of four tasks, under guardrails from an sdlc file and from our own. The pull request is the first wave's work.
title: Search the catalogue
commands:
  plan-check: plan check plan.md
  plan-check-json: plan check plan.md --format json
  wave-list: wave list --plan plan.md
  wave-list-json: wave list --plan plan.md --format json
  wave-pre: wave pre --plan plan.md --wave 2 --auto
  wave-pre-override: wave pre --plan plan.md --wave 2 --override frozen-vendor=agreed --format json
  wave-pre-small: wave pre --plan hotfix.md --wave 1 --format json
  wave-post: wave post --base main --plan plan.md --wave 1
  wave-post-json: wave post --base main --plan plan.md --wave 3 --format json
  wave-post-override: wave post --base main --override no-prints=debugging
  wave-post-unknown-override: wave post --base main --override no-print=debugging
  guardrails-explain: guardrails explain
  guardrails-lint: guardrails lint
