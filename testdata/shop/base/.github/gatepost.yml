version: 1
execute:
  guardrails:
    - id: migrations-are-append-only
      description: Existing files under db/migrations/ must stay untouched.
    - id: tests-accompany-source
      description: Source changes come with tests.
      severity: warning
      require: {when: {paths: [src/]}, then: [{paths: [tests/]}]}
    - id: small-enough-to-review
      description: A pull request fits in one sitting.
      limit: {files: 20, lines: 400}
      examples:
        - pass: [{path: src/cart.py, additions: 400}]
        - fail: [{path: src/cart.py, additions: 401}]
    - id: names-read-well
      description: Names should sound like something a shopkeeper would say.
