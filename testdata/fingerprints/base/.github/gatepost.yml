spec:
  custom:
    - {id: owner_named, must_match: Owner}
execute:
  guardrails:
    - {id: api-stays, forbid: {paths: api/}}
    - {id: keys-stay, forbid: {paths: keys/, status: deleted}}
    - {id: config-stays, forbid: {paths: config/}}
    - {id: few-files, limit: {files: 3}}
    - {id: finished-title, text: {in: title, must_not_match: WIP}}
    - {id: named-dependencies, dependencies: {}}
    - {id: scripted, script: .github/gatepost/no-scratch.star}
    - {id: no-prints, severity: warning, forbid: {adds: 'print\('}}
