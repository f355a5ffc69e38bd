self_approval: true
rules: {no_todo_markers: off, step_priority: warning}
spec: {except: specs/old/}
completion: {require: [builder]}
steps: {paths: bots/}
execute:
  guardrails:
    - {id: small, severity: warning, limit: {lines: 900}}
