waivers: false
rules: {sections_filled: error}
completion: {require: [builder, fixer]}
execute:
  unevaluated: fail
  guardrails:
    - {id: frozen-vendor, forbid: {paths: vendor/}}
    - {id: small, limit: {lines: 100}}
plan:
  guardrails:
    - {id: few-files, limit: {files: 3}}
