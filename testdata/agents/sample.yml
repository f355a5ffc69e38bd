# An agent definition that breaks the step protocol, and the traces of a session that got stuck.
title: Add a release agent
commands:
  check: check
  agent-lint: agent lint agents/releaser.md agents/notes.md
  agent-lint-json: agent lint agents --format json
  agent-audit: agent audit session/transcript.jsonl
  agent-audit-sarif: agent audit session/transcript.jsonl --max-reads 5 --format sarif
  agent-audit-malformed: agent audit session/ghost.md --format json
  agent-hook: agent hook < session/hook.json
  agent-hook-block: agent hook --block < session/ghost.md
  agent-resume: agent resume session/trusted.md
  agent-resume-json: agent resume session/trusted.md --format json
  agent-resume-ghost: agent resume session/ghost.md
