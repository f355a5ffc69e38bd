- id: gatepost
  name: Gatepost
  description: Judge the branch, with what is staged, as CI will.
  entry: gatepost check --staged
  language: golang
  pass_filenames: false
  always_run: true # a commit that only deletes files can break a guardrail too
  stages: [pre-commit]
