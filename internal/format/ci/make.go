package ci

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gatepost-action/gatepost/internal/format/data"
	"github.com/gatepost-action/gatepost/internal/format/shell"
	"github.com/gatepost-action/gatepost/internal/lazy"
)

var (
	makeRule     = lazy.Regexp(`^([^\s#=:][^#=:]*?)\s*::?((?:[^=#;][^=#;]*)?)(?:$|#|;(.*))`)
	makeStops    = lazy.Regexp(`(?m)^(?:\.SHELLFLAGS|SHELL)\b.*\s-\w*e`)
	makeVariable = lazy.Regexp(`^[\w.-]+$`)
)

func readMakefile(text string) (File, *data.Error) {
	var f File
	var target Place
	lines, stopsOnError := strings.Split(text, "\n"), makeStops().MatchString(text)
	var ignoreAll shell.Mask
	if i := slices.Index(lines, ".IGNORE:"); i >= 0 {
		ignoreAll = shell.Mask{Text: lines[i], Line: i + 1}
	}
	for i := 0; i < len(lines); i++ {
		first := i
		for strings.HasSuffix(lines[i], `\`) && i+1 < len(lines) {
			i++
		}
		recipe, isRecipe := strings.CutPrefix(strings.Join(lines[first:i+1], "\n"), "\t")
		if !isRecipe {
			rule := makeRule().FindStringSubmatch(recipe)
			if rule == nil || strings.HasPrefix(rule[1], ".") {
				continue
			}
			target, recipe = Place{Kind: Target, Name: rule[1], Line: first + 1}, rule[3]
			for prerequisite := range strings.FieldsSeq(strings.ReplaceAll(rule[2], `\`, "")) {
				f.Commands = append(f.Commands, Command{Command: shell.Command{Words: []string{"make", prerequisite}, Line: first + 1}, Place: target})
			}
		}
		script, ignored := strings.TrimLeft(recipe, "@+- \t"), ignoreAll
		if strings.Contains(recipe[:len(recipe)-len(script)], "-") {
			ignored = shell.Mask{Text: "-", Line: first + 1}
		}
		for _, c := range shell.Parse(asShell(script), stopsOnError) {
			c = c.Below(first)
			c.Mask = cmp.Or(ignored, c.Mask)
			f.Commands = append(f.Commands, Command{Command: c, Place: target})
		}
	}
	return f, nil
}

// asShell turns make's $(GO) into ${GO}, a call of a function into ${_}, and $$ into $.
func asShell(recipe string) string {
	var out strings.Builder
	for {
		before, rest, found := strings.Cut(recipe, "$")
		if out.WriteString(before); !found || rest == "" {
			return out.String()
		}
		end := referenceLength(rest)
		switch name := strings.Trim(rest[:end], "(){}"); {
		case end == 1:
			out.WriteString("$" + strings.TrimPrefix(name, "$"))
		case makeVariable().MatchString(name):
			out.WriteString("${" + strings.NewReplacer(".", "_", "-", "_").Replace(name) + "}")
		default:
			out.WriteString("${_}" + strings.Repeat("\\\n", strings.Count(name, "\n")))
		}
		recipe = rest[end:]
	}
}

// referenceLength returns the length of what follows a "$": one character, or brackets with what they hold.
func referenceLength(text string) int {
	depth := 0
	for i, b := range []byte(text) {
		switch b {
		case '(', '{':
			depth++
		case ')', '}':
			depth--
		}
		if depth <= 0 {
			return i + 1
		}
	}
	return len(text)
}
