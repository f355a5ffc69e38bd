version: "2"

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - errorlint
    - gocritic
    - lll
    - misspell
    - modernize
    - nilerr
    - revive
    - unconvert
    - unparam

  settings:
    lll:
      line-length: 140

    gocritic:
      enabled-checks: [importShadow]

    depguard:
      rules:
        # The layers, in order. Each rule keeps one layer from being imported by those before it.
        layer-01-change:
          files: ["**/internal/{lazy,spelling}/**", "!$test"]
          deny: [{pkg: github.com/gatepost-action/gatepost/internal/change, desc: it is a later layer}]
        layer-02-report:
          files: ["**/internal/{lazy,spelling,change}/**", "!$test"]
          deny: [{pkg: github.com/gatepost-action/gatepost/internal/report, desc: it is a later layer}]
        layer-03-rule:
          files: ["**/internal/{lazy,spelling,change,report}/**", "!$test"]
          deny: [{pkg: github.com/gatepost-action/gatepost/internal/rule, desc: it is a later layer}]
        layer-04-render:
          files: ["**/internal/{lazy,spelling,change,report,rule}/**", "!$test"]
          deny: [{pkg: github.com/gatepost-action/gatepost/internal/render, desc: it is a later layer}]
        layer-05-paths:
          files: ["**/internal/{lazy,spelling,change,report,rule,render}/**", "!$test"]
          deny: [{pkg: github.com/gatepost-action/gatepost/internal/paths, desc: it is a later layer}]
        layer-06-format:
          files: ["**/internal/{lazy,spelling,change,report,rule,render,paths}/**", "!$test"]
          deny: [{pkg: github.com/gatepost-action/gatepost/internal/format, desc: it is a later layer}]
        layer-07-gate:
          files: ["**/internal/{lazy,spelling,change,report,rule,render,paths,format}/**", "!$test"]
          deny: [{pkg: github.com/gatepost-action/gatepost/internal/gate, desc: it is a later layer}]
        layer-08-source:
          files: ["**/internal/{lazy,spelling,change,report,rule,render,paths,format,gate}/**", "!$test"]
          deny: [{pkg: github.com/gatepost-action/gatepost/internal/source, desc: it is a later layer}]
        layer-09-catalog:
          files: ["**/internal/{lazy,spelling,change,report,rule,render,paths,format,gate,source}/**", "!$test"]
          deny: [{pkg: github.com/gatepost-action/gatepost/internal/catalog, desc: it is a later layer}]
        layer-10-policy:
          files: ["**/internal/{lazy,spelling,change,report,rule,render,paths,format,gate,source,catalog}/**", "!$test"]
          deny: [{pkg: github.com/gatepost-action/gatepost/internal/policy, desc: it is a later layer}]
        layer-11-engine:
          files: ["**/internal/{lazy,spelling,change,report,rule,render,paths,format,gate,source,catalog,policy}/**", "!$test"]
          deny: [{pkg: github.com/gatepost-action/gatepost/internal/engine, desc: it is a later layer}]
        layer-12-app:
          files: ["**/internal/{lazy,spelling,change,report,rule,render,paths,format,gate,source,catalog,policy,engine}/**", "!$test"]
          deny: [{pkg: github.com/gatepost-action/gatepost/internal/app, desc: it is a later layer}]
        layer-13-action:
          files: ["**/internal/{lazy,spelling,change,report,rule,render,paths,format,gate,source,catalog,policy,engine,app}/**", "!$test"]
          deny: [{pkg: github.com/gatepost-action/gatepost/internal/action, desc: it is a later layer}]
        layer-14-cli:
          files: ["**/internal/{lazy,spelling,change,report,rule,render,paths,format,gate,source,catalog,policy,engine,app,action}/**", "!$test"]
          deny: [{pkg: github.com/gatepost-action/gatepost/internal/cli, desc: it is a later layer}]
        change-stands-alone:
          files: ["**/internal/change/**", "!$test"]
          deny: [{pkg: github.com/gatepost-action/gatepost/internal, desc: everything else builds on change}]
        gates-are-pure:
          files: ["**/internal/gate/**", "!$test"]
          deny:
            - {pkg: os$, desc: a gate gets its facts from the change}
            - {pkg: os/exec, desc: a gate gets its facts from the change}
            - {pkg: net/http, desc: a gate gets its facts from the change}
        one-markdown-parser:
          files: ["$all", "!**/internal/format/markdown/**", "!**/internal/render/*_test.go"]
          deny: [{pkg: github.com/yuin/goldmark, desc: use internal/format/markdown}]
        fixtures-do-not-ship:
          files: ["$all", "!$test", "!**/cmd/{demo,bench}/**", "!**/internal/testutil/**"]
          deny: [{pkg: github.com/gatepost-action/gatepost/internal/testutil, desc: "it is for tests, the demo and the benchmark"}]

  exclusions:
    presets:
      - comments # a doc comment is for what the name leaves unsaid
      - std-error-handling # unchecked Close and fmt.Fprint

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
