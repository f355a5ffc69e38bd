package manifest

import (
	"slices"
	"strings"

	"github.com/gatepost-action/gatepost/internal/format/code"
	"github.com/gatepost-action/gatepost/internal/format/data"
	"github.com/gatepost-action/gatepost/internal/lazy"
	"github.com/gatepost-action/gatepost/internal/paths"
)

const (
	requirementOptions = `install_requires|setup_requires|tests_require|extras_require`
	literalList        = `[\[(](?:""(?:,"")*)?[\])]`
	// literalValue is a list of strings, or a dictionary of such lists.
	literalValue = `(?:` + literalList + `|\{(?:"":` + literalList + `,?)*\})`
)

// These match [code.Statement.Text].
var (
	// setupOption captures an option's value, if that is a literal or a variable.
	setupOption = lazy.Regexp(`\b(?:` + requirementOptions + `)=(?:(` + literalValue + `|\w+)[,)])?|\*\*`)
	assignment  = lazy.Regexp(`^(\w+)(?::[^=]+)?=(` + literalValue + `)$`)
	aList       = lazy.Regexp(literalList)
)

func readSetupPy(text string) (m Manifest, fault *data.Error) {
	statements, fault := code.Lex(paths.Python, text).Outline()
	for s := range code.Walk(statements) {
		if !strings.Contains(s.Text, "setup(") || strings.HasPrefix(s.Text, "def ") {
			continue
		}
		m.Name = argument(s, "name")
		for _, at := range setupOption().FindAllStringSubmatchIndex(s.Text, -1) {
			holder, start, end := s, at[2], at[3]
			if start >= 0 && !strings.ContainsAny(s.Text[start:end], "[({") {
				holder, start, end = constant(statements, s.Text[start:end])
			}
			if start < 0 {
				m.Computed = append(m.Computed, s.Line)
				continue
			}
			for _, list := range aList().FindAllStringIndex(holder.Text[start:end], -1) {
				for _, requirement := range holder.Strings(start+list[0], start+list[1]) {
					if fault := m.addRequirement(requirement, lineOf(holder, text, requirement)); fault != nil {
						return m, fault
					}
				}
			}
		}
	}
	self := Dependency{Ecosystem: python, Name: m.Name} // its extras may require it
	m.Dependencies = slices.DeleteFunc(m.Dependencies, func(d Dependency) bool { return d.Key() == self.Key() })
	return m, fault
}

// constant finds the literal value of a variable that is set once and used once. Start is -1 if there is none.
func constant(statements []*code.Statement, name string) (holder *code.Statement, start, end int) {
	uses, start := 0, -1
	for s := range code.Walk(statements) {
		words := strings.FieldsFunc(s.Text, func(r rune) bool { return strings.ContainsRune(` "=+-*.,:()[]{}|`, r) })
		if slices.Contains(words, name) {
			uses++
		}
		if at := assignment().FindStringSubmatchIndex(s.Text); at != nil && s.Text[at[2]:at[3]] == name {
			holder, start, end = s, at[4], at[5]
		}
	}
	if uses != 2 {
		return nil, -1, -1
	}
	return holder, start, end
}

var (
	iniSection = lazy.Regexp(`^\[([^\]]+)\]`)
	iniOption  = lazy.Regexp(`^([^\s=:][^=:]*?)\s*[=:]\s*(.*)`)
	cfgOption  = lazy.Regexp(`^(?:` + requirementOptions + `)$`)
)

func readSetupCfg(text string) (m Manifest, fault *data.Error) {
	section, inRequirements, optionIndent := "", false, len(text)
	for i, line := range strings.Split(text, "\n") {
		value := strings.TrimSpace(comment().ReplaceAllString(line, ""))
		if value == "" || value[0] == ';' {
			continue
		}
		if header := iniSection().FindStringSubmatch(line); header != nil {
			section, inRequirements, optionIndent = header[1], false, len(text)
			continue
		}
		if indent := len(line) - len(strings.TrimLeft(line, " \t")); indent <= optionIndent { // a deeper line continues a value
			optionIndent = indent
			option := iniOption().FindStringSubmatch(value)
			if option == nil || section == "" {
				return m, &data.Error{Line: i + 1, Message: "this is no [section], and no option = value in one"}
			}
			value = option[2]
			inRequirements = section == "options.extras_require" ||
				section == "options" && cfgOption().MatchString(strings.ReplaceAll(option[1], "-", "_"))
		}
		switch files, isFiles := strings.CutPrefix(value, "file:"); {
		case !inRequirements || strings.HasPrefix(value, "%("): // the last repeats another option
		case isFiles:
			for file := range strings.SplitSeq(files, ",") {
				m.Includes = append(m.Includes, Include{strings.TrimSpace(file), i + 1})
			}
		default:
			if fault := m.addRequirements(value, i+1); fault != nil {
				return m, fault
			}
		}
	}
	return m, nil
}

// addRequirements adds those on one line, where a semicolon may part two, or begin a marker such as python_version<"3".
func (m *Manifest) addRequirements(line string, number int) *data.Error {
	for i, part := range strings.Split(line, ";") {
		if i > 0 && strings.ContainsAny(part, `"'`) {
			continue
		}
		if fault := m.addRequirement(part, number); fault != nil {
			return fault
		}
	}
	return nil
}
