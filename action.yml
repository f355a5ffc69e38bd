name: Gatepost
description: A required check for agent-written pull requests. Notices bent tests and checks; gates specs, guardrails and claims.
author: The Gatepost authors
branding:
  icon: shield
  color: green

inputs:
  github-token:
    description: >-
      Token for the GitHub API. It needs contents: read, checks: write and pull-requests: write.
      With read access only, the job still passes or fails, and findings go to the log and the step summary.
    default: ${{ github.token }}
  policy-token:
    description: >-
      Token that reads parent policies and teams, from a secret. It needs contents: read on a private parent's repository,
      and members: read for teams. By default github-token is used.
  parent-policy:
    description: A policy, as OWNER/REPO[/PATH][@REF], that lies beneath the repository's own and that the repository cannot remove.
  config:
    description: Path of the policy file. It is read from the base branch, so a pull request cannot change the policy that judges it.
    default: .github/gatepost.yml
  check-name:
    description: Name of the check run that holds the annotations. Each name has its own comment. Keep it different from the job's name.
    default: Gatepost report
  comment:
    description: When to comment on the pull request. One of always, on-findings or never.
    default: always
  fail-on:
    description: >-
      The lowest severity that fails the job. One of error, warning or never.
      Even with never, the job fails when a blocking rule could not be evaluated.
    default: error
  timeout:
    description: How long the run may take, such as 90s or 5m.
    default: 5m
  report-file:
    description: Path in the workspace to write the JSON report to. By default none is written.
  sarif-file:
    description: Path in the workspace to write a SARIF report to, for a later step to upload to code scanning. By default none is written.
  model-url:
    description: Base URL of an OpenAI-compatible API, to judge the guardrails that nothing else decides. By default no model is asked.
  model:
    description: Name of the model at model-url.
  model-key:
    description: Key for model-url, from a secret. Leave it out if the endpoint needs none.
  model-sees:
    description: What the model is shown of the change. One of stat (paths and line counts) or patch (the changed lines too).
    default: stat

outputs:
  verdict:
    description: One of pass, fail or error. The fail-on input does not change it.
  errors:
    description: Number of findings of severity error.
  warnings:
    description: Number of findings of severity warning.
  not-evaluated:
    description: Number of rules that were not evaluated.
  check-url:
    description: Address of the check run. Empty if none was created.
  comment-url:
    description: Address of the comment. Empty if there is none.

runs:
  using: docker
  image: Dockerfile
