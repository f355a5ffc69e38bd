version: "2"

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - errorlint
    - gocritic
    - misspell
    - modernize
    - nilerr
    - revive
    - unconvert
    - unparam

  settings:
    depguard:
      rules:
        gates-are-pure:
          files: ["**/internal/gate/**", "!$test"]
          deny:
            - pkg: os$
              desc: a gate gets its facts from the change
            - pkg: os/exec
              desc: a gate gets its facts from the change
            - pkg: net/http
              desc: a gate gets its facts from the change
            - pkg: github.com/gatepost-action/gatepost/internal/policy
              desc: policy imports the gates, never the reverse
        change-stands-alone:
          files: ["**/internal/change/*.go", "!$test"]
          deny:
            - pkg: github.com/gatepost-action/gatepost/internal
              desc: everything else builds on change
        one-markdown-parser:
          files: ["$all", "!**/internal/format/markdown/**", "!**/internal/render/*_test.go"]
          deny:
            - pkg: github.com/yuin/goldmark
              desc: use internal/markdown
        fixtures-do-not-ship:
          files: ["$all", "!$test", "!**/cmd/demo/**", "!**/cmd/bench/**", "!**/internal/testutil/**"]
          deny:
            - pkg: github.com/gatepost-action/gatepost/internal/testutil
              desc: it is for tests, the demo and the benchmark
            - pkg: github.com/gatepost-action/gatepost/internal/githubtest
              desc: it is for tests, the demo and the benchmark

  exclusions:
    presets:
      - comments # a doc comment is for what the name leaves unsaid
      - std-error-handling # unchecked Close and fmt.Fprint

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
