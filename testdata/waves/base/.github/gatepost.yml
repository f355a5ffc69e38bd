execute:
  guardrails:
    - {id: no-prints, severity: error, forbid: {paths: src/, adds: 'print\('}}
plan:
  guardrails:
    - {id: few-files, limit: {files: 3}}
