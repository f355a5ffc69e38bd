execute:
  guardrail: []
