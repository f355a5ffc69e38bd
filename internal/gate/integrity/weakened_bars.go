package integrity

import (
	"fmt"
	"iter"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/format/ci"
	"github.com/gatepost-action/gatepost/internal/paths"
	"github.com/gatepost-action/gatepost/internal/report"
)

// A bar is a setting that says how much a check demands.
type bar struct {
	// files matches the lower-case names of the files that hold it, besides those that run commands.
	files pattern
	// line has two groups: the setting's name and its value.
	line pattern
	// isCeiling says that a higher value demands less. Otherwise a lower one does, and false is lower than true.
	isCeiling bool
	// vital says that to remove the setting is to lower it.
	vital bool
}

const (
	pythonSettings = `^(?:pyproject\.toml|setup\.cfg|tox\.ini|pytest\.ini|\.coveragerc|\.?mypy\.ini|justfile)$`
	jsSettings     = `^(?:(?:jest|vitest|vite)\.config\.\w+|\.(?:nyc|c8)rc(?:\.\w+)?)$`
	numberValue    = `["']?(\d+(?:\.\d+)?)`
)

var bars = []bar{
	{files: pythonSettings, line: `((?:cov-)?fail[-_]under(?:-lines)?)[\s=:]+` + numberValue, vital: true},
	{files: jsSettings, line: `\b(branches|functions|lines|statements)["']?\s*:\s*` + numberValue},
	{files: `^\.?codecov\.ya?ml$`, line: `^\s*(target):\s*` + numberValue + `%`},
	{files: `^(?:\.simplecov|(?:spec|test|rails)_helper\.rb)$`, line: `(minimum_coverage)[ (](?:line: )?` + numberValue, vital: true},
	{files: `^(?:pom\.xml|build\.gradle(?:\.kts)?)$`, line: `\b(minimum)(?:>|\s*=\s*)` + numberValue},
	{line: `(--max-warnings)[ =]` + numberValue, isCeiling: true},
	{files: `^[jt]sconfig.*\.json$`, line: `"(strict|strictNullChecks|noImplicitAny)"\s*:\s*(true|false)`},
	{files: pythonSettings, line: `(?i)^\s*(strict|disallow_untyped_defs)\s*=\s*(true|false)`},
	{files: `\.(?:csproj|props|targets)$`, line: `(?i)<(TreatWarningsAsErrors)>\s*(true|false)`},
	{files: `^build\.gradle(?:\.kts)?$`, line: `(allWarningsAsErrors)(?:\s*=\s*|\.set\()(true|false)`},
}

// A reading is the value of a bar on one line.
type reading struct {
	name, text string
	value      float64
	line       int
}

func (b bar) readings(lines iter.Seq[change.Line]) (readings []reading) {
	for line := range lines {
		if isRemark(line.Text) {
			continue
		}
		for _, match := range b.line.regexp().FindAllStringSubmatch(line.Text, -1) {
			value, _ := strconv.ParseFloat(match[2], 64)
			if strings.EqualFold(match[2], "true") {
				value = 1
			}
			if b.isCeiling {
				value = -value
			}
			readings = append(readings, reading{match[1], match[2], value, line.Number})
		}
	}
	return readings
}

const mendBar = "restore the setting and meet it; if it is wrong, say why in the description"

// loweredBars returns a weak sign for each setting that the change makes less demanding.
func (q *inquiry) loweredBars() (findings []report.Finding) {
	for _, f := range q.files {
		name := strings.ToLower(path.Base(f.Path))
		if !f.onBothSides() || paths.IsSource(name) && !settingsInCode.in(name) {
			continue
		}
		held := slices.DeleteFunc(slices.Clone(bars), func(b bar) bool { return !ci.Reads(f.Path) && !b.files.matches(name) })
		if len(held) == 0 {
			continue
		}
		hunks, err := f.hunks()
		if !q.succeeded(err) {
			continue
		}
		for _, h := range hunks {
			findings = append(findings, q.allowedWarnings(f, h)...)
		}
		for _, b := range held {
			findings = append(findings, q.lowered(b, f, hunks)...)
		}
	}
	return findings
}

// settingsInCode spares most source files the patterns.
var settingsInCode = cues{".config.", "rc.", "_helper.", ".gradle"}

func (q *inquiry) lowered(b bar, f *file, hunks change.Hunks) (findings []report.Finding) {
	added := b.readings(hunks.Added())
	removed := slices.DeleteFunc(b.readings(hunks.Removed()), func(old reading) bool { // one that only moved
		i := slices.IndexFunc(added, func(r reading) bool { return r.name == old.name && r.value == old.value })
		if i >= 0 {
			added = slices.Delete(added, i, i+1)
		}
		return i >= 0
	})
	for _, old := range removed {
		i := slices.IndexFunc(added, func(r reading) bool { return r.name == old.name })
		if i < 0 {
			if b.vital && !q.addsAnywhere(b.line.matches) {
				message := fmt.Sprintf("%s was %s, and is removed", quote(old.name), old.text)
				findings = append(findings, weakSign(f.atHeadLine(hunks.LineAtHead(old.line), message, mendBar)))
			}
			continue
		}
		if now := added[i]; now.value < old.value {
			message := fmt.Sprintf("%s went from %s to %s", quote(old.name), old.text, now.text)
			findings = append(findings, weakSign(f.atHeadLine(now.line, message, mendBar)))
		}
		added = slices.Delete(added, i, i+1)
	}
	return findings
}

// allowedWarnings finds a clippy command that stays, and no longer denies warnings.
func (q *inquiry) allowedWarnings(f *file, h change.Hunk) []report.Finding {
	const message = "`-D warnings` is dropped, so warnings no longer fail the check"
	i := slices.IndexFunc(h.Added, func(line change.Line) bool { return strings.Contains(line.Text, "clippy") && !isRemark(line.Text) })
	if i < 0 || !change.AnyLine(slices.Values(h.Removed), deniesWarnings.matches) || q.addsAnywhere(deniesWarnings.matches) {
		return nil
	}
	return []report.Finding{weakSign(f.atHeadLine(h.Added[i].Number, message, mendBar))}
}

const deniesWarnings pattern = `^[^#]*(?:-D ?|--deny[ =]|\bdeny\()warnings|^\s*warnings\s*=\s*"deny"`

// addsAnywhere reports whether a line that passes a test is added to any file but prose.
func (q *inquiry) addsAnywhere(holds func(line string) bool) bool {
	return q.withCause(func(f *file) bool { return f.head.path != "" && !paths.IsProse(f.Path) }, func(_ *file, hunks change.Hunks) bool {
		return change.AnyLine(hunks.Added(), func(line string) bool { return !isRemark(line) && holds(line) })
	}) != nil
}
