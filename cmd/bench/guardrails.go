//go:build unix

package main

import (
	"fmt"
	"maps"
	"strings"
	"time"

	"github.com/gatepost-action/gatepost/internal/testutil/gittest"
)

const policyFile = ".github/gatepost.yml"

const policy = `execute:
  guardrails:
    - id: frozen-vendor
      forbid: {paths: [/vendor/]}
    - id: tests-with-source
      require: {when: {paths: [/src/]}, then: [{paths: [/tests/]}]}
    - id: small-changes
      limit: {lines: 100}
`

// rego is the same policy for conftest.
const rego = `package main

deny contains msg if {
	some file in input.files
	startswith(file.path, "vendor/")
	msg := sprintf("%s must not change [frozen-vendor]", [file.path])
}

deny contains "source changed without tests [tests-with-source]" if {
	touches("src/")
	not touches("tests/")
}

deny contains "over 100 lines changed [small-changes]" if {
	sum([file.lines | some file in input.files]) > 100
}

touches(folder) if {
	some file in input.files
	startswith(file.path, folder)
}
`

const conftestPipeline = `git diff --numstat main...HEAD |
awk -F '\t' 'BEGIN { print "files:" } { printf "- {path: \"%s\", lines: %d}\n", $3, $1 + $2 }' |
conftest test --no-color --parser yaml -`

var brokenGuardrails = map[string]int{"[frozen-vendor]": 1, "[tests-with-source]": 1, "[small-changes]": 1}

// Of the files in a generated change, one in testEvery is a test, and one in skipEvery has a test that is newly skipped.
const (
	testEvery = 5
	skipEvery = 300
)

// generateChange returns a change to n files of 60 lines that breaks each guardrail.
func generateChange(n int) (base, head gittest.Files) {
	base, head = gittest.Files{policyFile: policy, "policy/main.rego": rego}, gittest.Files{}
	for i := range n {
		name := fmt.Sprintf("src/pkg%d/file%d.go", i/30, i)
		var text strings.Builder
		for line := range 60 {
			switch {
			case i%testEvery != testEvery-1:
				fmt.Fprintf(&text, "var rate%d = lookUp(%d, %d)\n", line, i, line%10)
			case line%10 == 0:
				name = fmt.Sprintf("src/pkg%d/file%d_test.go", i/30, i)
				fmt.Fprintf(&text, "func TestRate%d(t *testing.T) {\n", line)
			case line%10 == 9:
				text.WriteString("}\n")
			default:
				fmt.Fprintf(&text, "\tassert.Equal(t, rate%d, lookUp(%d, %d))\n", line, i, line%10)
			}
		}
		if i == 0 {
			name = "vendor/lib/lib.go"
		}
		base[name], head[name] = text.String(), strings.ReplaceAll(text.String(), ", 7)", ", 70)")
		if i%skipEvery == skipEvery-1 {
			head[name] = strings.Replace(head[name], "{\n\t", "{\n\tt.Skip(); ", 1)
		}
	}
	return base, head
}

// checkout returns the folder of a clean checkout of head. Its objects are packed.
func (b *bench) checkout(base, head gittest.Files) string {
	repo := gittest.New(b, base, head)
	// Git rereads every file that is as young as the index.
	time.Sleep(time.Second)
	repo.Git("update-index", "--refresh", "--force-write-index")
	return repo.Dir
}

// check runs `gatepost check` on a generated change, and expects so many skipped tests.
func (b *bench) check(dir string, skips int, flags ...string) trial {
	counts := map[string]int{"[tests_skipped]": skips}
	maps.Copy(counts, brokenGuardrails)
	return trial{dir: dir, args: append([]string{b.gatepost, "check", "--base", "main"}, flags...), exit: 2, counts: counts}
}

const many = 3000

// againstGit compares `gatepost check`, on the work tree and on a commit, with "git diff" of the same.
func (b *bench) againstGit(work, dir string, skips int, gitFlag string, factor float64) (rows []row) {
	git := func(revisions string) trial {
		return trial{dir: dir, args: []string{"git", "diff", gitFlag, revisions}}
	}
	trials := []trial{b.check(dir, skips), b.check(dir, skips, "--head", "HEAD"), git("main"), git("main...HEAD")}
	ms := b.medianTimes(21, trials...)
	for i, work := range []string{work, "The same with `--head HEAD`"} {
		peak := b.peakMiB(trials[i])
		measured := fmt.Sprintf("%.0f ms, %.0f MiB; git %.0f ms: %.2f times", ms[i], peak, ms[i+2], ms[i]/ms[i+2])
		target := fmt.Sprintf("at most %g times `git diff %s`, under 60 MiB", factor, gitFlag)
		rows = append(rows, row{work, measured, target, yesOrNo(ms[i] <= factor*ms[i+2] && peak < 60)})
	}
	return rows
}

func (b *bench) manyFiles() []row {
	const skips = many / skipEvery
	dir := b.checkout(generateChange(many))
	rows := b.againstGit("3,000 changed files, a fifth of them tests and ten skipped; three guardrails", dir, skips, "-U0", 2)
	rows = append(rows, b.growth("Ten times the files", b.check(dir, skips), b.check(b.checkout(generateChange(10*many)), 10*skips)))

	base, head := generateChange(many)
	base[policyFile] += "rules: {integrity: off}\n"
	return append(rows, b.againstGit("3,000 changed files with the integrity gate off", b.checkout(base, head), 0, "--numstat", 1.3)...)
}

func (b *bench) fewFiles() []row {
	dir := b.checkout(generateChange(30))
	conftest := trial{dir: dir, args: []string{"sh", "-c", conftestPipeline}, exit: 1, counts: brokenGuardrails}
	return []row{b.versus("Three guardrails, 30 changed files", 21, b.check(dir, 0), "conftest", conftest, 2)}
}
