package integrity

import (
	"fmt"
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
	number         = `["']?(\d+(?:\.\d+)?)`
)

var bars = []bar{
	{files: pythonSettings, line: `((?:cov-)?fail[-_]under(?:-lines)?)[\s=:]+` + number, vital: true},
	{files: `^(?:(?:jest|vitest|vite)\.config\.\w+|\.(?:nyc|c8)rc(?:\.\w+)?)$`, line: `\b(branches|functions|lines|statements)["']?\s*:\s*` + number},
	{files: `^\.?codecov\.ya?ml$`, line: `^\s*(target):\s*` + number + `%`},
	{files: `^(?:\.simplecov|(?:spec|test|rails)_helper\.rb)$`, line: `(minimum_coverage)[ (](?:line: )?` + number, vital: true},
	{files: `^(?:pom\.xml|build\.gradle(?:\.kts)?)$`, line: `\b(minimum)(?:>|\s*=\s*)` + number},
	{files: `^$`, line: `(--max-warnings)[ =]` + number, isCeiling: true},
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

func (b bar) readings(lines []change.Line) (readings []reading) {
	for _, line := range lines {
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

// settingsExtensions spare most files the patterns.
var settingsCues = cues{"config", "toml", "cfg", "ini", "rc", ".coveragerc", ".nycrc", ".c8rc", "justfile", "codecov", "simplecov", "_helper", "pom", "gradle", "csproj", "props", "targets", "tsconfig", "jsconfig"}

// loweredBars returns a weak sign for each setting that a hunk makes less demanding.
func (q *inquiry) loweredBars() (findings []report.Finding) {
	const hint = "restore the setting and meet it; if it is wrong, say why in the description"
	name := func(f *file) string { return strings.ToLower(path.Base(f.Path)) }
	holds := func(f *file, b bar) bool { return ci.Reads(f.Path) || b.files.matches(name(f)) }
	isSettings := func(f *file) bool { return f.onBothSides() && (ci.Reads(f.Path) || settingsCues.in(name(f))) }
	files := q.withCause(isSettings, func(*file, change.Hunks) bool { return true })
	for _, b := range bars {
		for _, f := range files {
			if !holds(f, b) {
				continue
			}
			for _, h := range f.patch.value {
				added := b.readings(h.Added)
				for _, old := range b.readings(h.Removed) {
					i := slices.IndexFunc(added, func(r reading) bool { return r.name == old.name })
					switch {
					case i >= 0 && added[i].value < old.value:
						findings = append(findings, weakSign(f.at(added[i].line, fmt.Sprintf("%s went from %s to %s", quote(old.name), old.text, added[i].text), hint)))
					case i < 0 && b.vital && !q.addsAnywhere(b.line):
						findings = append(findings, weakSign(f.at(h.At, fmt.Sprintf("%s was %s, and is removed", quote(old.name), old.text), hint)))
					}
					if i >= 0 {
						added = slices.Delete(added, i, i+1)
					}
				}
			}
		}
	}
	for _, f := range files {
		for _, h := range f.patch.value {
			i := slices.IndexFunc(h.Added, func(line change.Line) bool { return strings.Contains(line.Text, "clippy") && !isRemark(line.Text) })
			if i >= 0 && anyLine(slices.Values(h.Removed), deniesWarnings.matches) && !q.addsAnywhere(deniesWarnings) {
				findings = append(findings, weakSign(f.at(h.Added[i].Number, "`-D warnings` is dropped, so warnings no longer fail the check", hint)))
			}
		}
	}
	return findings
}

const deniesWarnings pattern = `^[^#]*(?:-D ?|--deny[ =]|\bdeny\()warnings|^\s*warnings\s*=\s*"deny"`

// addsAnywhere reports whether a line that matches is added to a file that is not prose.
func (q *inquiry) addsAnywhere(p pattern) bool {
	return q.withCause(func(f *file) bool { return f.head.path != "" && !paths.IsProse(f.Path) }, func(_ *file, hunks change.Hunks) bool {
		return anyLine(hunks.Added(), func(line string) bool { return !isRemark(line) && p.matches(line) })
	}) != nil
}
