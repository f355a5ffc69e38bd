//go:build unix

package main

import (
	"fmt"
	"strings"
	"time"

	"github.com/gatepost-action/gatepost/internal/testutil/gittest"
)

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

// generateChange returns a change to n files of 60 lines that breaks each guardrail.
func generateChange(n int) (base, head gittest.Files) {
	base, head = gittest.Files{".github/gatepost.yml": policy, "policy/main.rego": rego}, gittest.Files{}
	for i := range n {
		name := fmt.Sprintf("src/pkg%d/file%d.go", i/30, i)
		if i == 0 {
			name = "vendor/lib/lib.go"
		}
		var text strings.Builder
		for line := range 60 {
			fmt.Fprintf(&text, "var rate%d = lookUp(%d, %d)\n", line, i, line%10)
		}
		base[name], head[name] = text.String(), strings.ReplaceAll(text.String(), ", 7)", ", 70)")
	}
	return base, head
}

// checkout returns the folder of a clean checkout of head.
func (b *bench) checkout(base, head gittest.Files) string {
	repo := gittest.New(b, base, head)
	// Git rereads every file that is as young as the index.
	time.Sleep(time.Second)
	repo.Git("update-index", "--refresh", "--force-write-index")
	return repo.Dir
}

func (b *bench) check(dir string, flags ...string) trial {
	return trial{dir: dir, args: append([]string{b.gatepost, "check", "--base", "main"}, flags...), exit: 2, counts: brokenGuardrails}
}

func (b *bench) manyFiles() []row {
	dir := b.checkout(generateChange(3000))
	git := trial{dir: dir, args: []string{"git", "diff", "--numstat", "main...HEAD"}, counts: map[string]int{"\n": 3000}}
	workTree, head := b.check(dir), b.check(dir, "--head", "HEAD")
	ms := b.medianTimes(11, git, workTree, head)
	againstGit := func(work string, t trial, took float64) row {
		peak := b.peakMiB(t)
		measured := fmt.Sprintf("%.0f ms, %.0f MiB; git %.0f ms: %.2f times", took, peak, ms[0], took/ms[0])
		return row{work, measured, "at most 1.5 times `git diff --numstat`, under 60 MiB", yesOrNo(took <= 1.5*ms[0] && peak < 60)}
	}
	return []row{
		againstGit("Three guardrails, 3,000 changed files, work tree", workTree, ms[1]),
		againstGit("The same with `--head HEAD`", head, ms[2]),
		b.growth("Ten times the files", workTree, b.check(b.checkout(generateChange(30000)))),
	}
}

func (b *bench) fewFiles() []row {
	dir := b.checkout(generateChange(30))
	conftest := trial{dir: dir, args: []string{"sh", "-c", conftestPipeline}, exit: 1, counts: brokenGuardrails}
	return []row{b.versus("Three guardrails, 30 changed files", 21, b.check(dir), "conftest", conftest, 2)}
}
