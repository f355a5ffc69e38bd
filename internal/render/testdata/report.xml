<?xml version="1.0" encoding="UTF-8"?>
<testsuites>
  <testsuite name="gatepost" tests="12" failures="3" errors="2" skipped="3">
    <testcase classname="gatepost.spec" name="specs/refunds.md: acceptance_criteria_present"></testcase>
    <testcase classname="gatepost.spec" name="specs/refunds.md: tested_via_present"></testcase>
    <testcase classname="gatepost.spec" name="specs/refunds.md: no_todo_markers">
      <failure message="specs/refunds.md:21: error: a `TODO` marker remains; settle the question, or move it out of scope">specs/refunds.md:21: error: a `TODO` marker remains; settle the question, or move it out of scope</failure>
    </testcase>
    <testcase classname="gatepost.spec" name="specs/refunds.md: ref_paths_exist">
      <failure message="specs/refunds.md:14: error: `src/pay/charge.go` does not exist; it was renamed to `src/billing/charge.go`">specs/refunds.md:14: error: `src/pay/charge.go` does not exist; it was renamed to `src/billing/charge.go`</failure>
      <system-out>specs/refunds.md:30: warning: `docs/fees.md` does not exist; correct the path, or write `(new)` after it</system-out>
    </testcase>
    <testcase classname="gatepost.spec" name="specs/ledger.md: no_todo_markers">
      <error message="`specs/ledger.md` is larger than 2 MiB; split it"></error>
    </testcase>
    <testcase classname="gatepost.spec" name="specs/ledger.md: ref_paths_exist">
      <error message="`specs/ledger.md` is larger than 2 MiB; split it"></error>
    </testcase>
    <testcase classname="gatepost.guardrail" name="frozen-migrations">
      <failure message="db/0007 orders.sql: error: the file was modified; restore the file and add a new migration">db/0007 orders.sql: error: the file was modified; restore the file and add a new migration&#xA;db/0008_carts.sql: error: the file was deleted; restore the file and add a new migration</failure>
    </testcase>
    <testcase classname="gatepost.guardrail" name="small-changes">
      <system-out>warning: 612 lines changed; the limit is 400; split the change</system-out>
    </testcase>
    <testcase classname="gatepost.guardrail" name="tests-with-source">
      <skipped message="waived: the pull request has the label `no-tests-needed`"></skipped>
    </testcase>
    <testcase classname="gatepost.guardrail" name="simple-design">
      <skipped message="not evaluated: it has no check"></skipped>
    </testcase>
    <testcase classname="gatepost.guardrail" name="money-in-cents">
      <skipped message="not evaluated: it has no check"></skipped>
    </testcase>
    <testcase classname="gatepost.guardrail" name="no-vendor-edits"></testcase>
    <system-out>the policy is `.github/gatepost.yml` on `main` at `9be01d3`</system-out>
  </testsuite>
</testsuites>
