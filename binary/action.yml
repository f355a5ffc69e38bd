# Generated from ../action.yml by "go test ./binary -update". Do not edit.
name: Gatepost binary
description: Runs Gatepost from a release's binary, on macOS, Windows and runners without Docker.

inputs:
  check-name:
    description: "Name of the check run that holds the annotations. Each name has its own comment. Keep it different from the job's name."
    default: "Gatepost report"
  comment:
    description: "When to comment on the pull request. One of always, on-findings or never."
    default: "always"
  config:
    description: "Path of the policy file. It is read from the base branch, so a pull request cannot change the policy that judges it."
    default: ".github/gatepost.yml"
  fail-on:
    description: "The lowest severity that fails the job. One of error, warning or never. Even with never, the job fails when a blocking rule could not be evaluated."
    default: "error"
  github-token:
    description: "Token for the GitHub API. It needs contents: read, checks: write and pull-requests: write. With read access only, the job still passes or fails, and findings go to the log and the step summary."
    default: "${{ github.token }}"
  model:
    description: "Name of the model at model-url."
  model-key:
    description: "Key for model-url, from a secret. Leave it out if the endpoint needs none."
  model-sees:
    description: "What the model is shown of the change. One of stat (paths and line counts) or patch (the changed lines too)."
    default: "stat"
  model-url:
    description: "Base URL of an OpenAI-compatible API, to judge the guardrails that nothing else decides. By default no model is asked."
  parent-policy:
    description: "A policy, as OWNER/REPO[/PATH][@REF], that lies beneath the repository's own and that the repository cannot remove."
  policy-token:
    description: "Token that reads parent policies and teams, from a secret. It needs contents: read on a private parent's repository, and members: read for teams. By default github-token is used."
  report-file:
    description: "Path in the workspace to write the JSON report to. By default none is written."
  sarif-file:
    description: "Path in the workspace to write a SARIF report to, for a later step to upload to code scanning. By default none is written."
  timeout:
    description: "How long the run may take, such as 90s or 5m."
    default: "5m"

outputs:
  check-url:
    description: "Address of the check run. Empty if none was created."
    value: ${{ steps.gatepost.outputs.check-url }}
  comment-url:
    description: "Address of the comment. Empty if there is none."
    value: ${{ steps.gatepost.outputs.comment-url }}
  errors:
    description: "Number of findings of severity error."
    value: ${{ steps.gatepost.outputs.errors }}
  not-evaluated:
    description: "Number of rules that were not evaluated."
    value: ${{ steps.gatepost.outputs.not-evaluated }}
  verdict:
    description: "One of pass, fail or error. The fail-on input does not change it."
    value: ${{ steps.gatepost.outputs.verdict }}
  warnings:
    description: "Number of findings of severity warning."
    value: ${{ steps.gatepost.outputs.warnings }}

runs:
  using: composite
  steps:
    - id: gatepost
      shell: bash
      run: 'exec "$BASH" "${GITHUB_ACTION_PATH//\\//}/run"'
      env:
        INPUT_CHECK-NAME: ${{ inputs.check-name }}
        INPUT_COMMENT: ${{ inputs.comment }}
        INPUT_CONFIG: ${{ inputs.config }}
        INPUT_FAIL-ON: ${{ inputs.fail-on }}
        INPUT_GITHUB-TOKEN: ${{ inputs.github-token }}
        INPUT_MODEL: ${{ inputs.model }}
        INPUT_MODEL-KEY: ${{ inputs.model-key }}
        INPUT_MODEL-SEES: ${{ inputs.model-sees }}
        INPUT_MODEL-URL: ${{ inputs.model-url }}
        INPUT_PARENT-POLICY: ${{ inputs.parent-policy }}
        INPUT_POLICY-TOKEN: ${{ inputs.policy-token }}
        INPUT_REPORT-FILE: ${{ inputs.report-file }}
        INPUT_SARIF-FILE: ${{ inputs.sarif-file }}
        INPUT_TIMEOUT: ${{ inputs.timeout }}
