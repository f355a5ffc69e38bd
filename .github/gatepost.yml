version: 1
execute:
  guardrails:
    - id: tests-accompany-code
      description: Changes to Go code come with a test.
      severity: warning
      require:
        when: {paths: ['*.go'], except: ['*_test.go'], status: [added, modified]}
        then: [{paths: ['*_test.go', testdata/]}]
    - id: no-vendored-code
      description: Dependencies come from go.mod, never from a copy in the tree.
      forbid: {paths: [/vendor/, /third_party/]}
    - id: reviewable-size
      description: A pull request can be read in one sitting.
      severity: warning
      limit: {lines: 1500, except: [go.sum, testdata/]}
