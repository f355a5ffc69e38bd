package steps

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/gatepost-action/gatepost/internal/format/text"
	"github.com/gatepost-action/gatepost/internal/report"
	"github.com/gatepost-action/gatepost/internal/rule"
)

const reportStep = "report"

// vocabulary lists the protocol's prefixes, each with the words that it replaces.
var vocabulary = []struct{ prefix, synonyms string }{
	{"load", "read parse gather gathering fetch get collect init initialize discover resume import"},
	{"analyze", "analyse analysis classify classification identify determine detect explore extract review investigate investigation " +
		"scope filter assess evaluate find scan compare research diagnose decide select"},
	{"generate", "write create build assemble produce draft make render compose update save emit"},
	{"run", "execute do apply perform"},
	{"verify", "check validate validation verification confirm ensure audit"},
}

// protocolNames are the names without a prefix that the protocol itself uses.
var protocolNames = []string{
	reportStep, "record_start_time", "determine_execution_pattern", "execute_tasks", "debug_loop",
	"determine_pattern", "discovery", "decompose", "analyze", "generate", "verify",
}

// reportVerbs are the verbs of a final step that hands back the result.
var reportVerbs = []string{reportStep, "return", "respond", "summarize", "summarise", "finish", "done"}

var stepNames = agentRule{
	Info: rule.Info{
		ID: "step_names", Gate: Name, Default: report.Warning,
		Summary: "Step names follow the protocol's vocabulary.",
		Doc: "A name starts with `load_`, `analyze_`, `generate_`, `run_` or `verify_`, or is one that the protocol itself uses, such " +
			"as `report` or `debug_loop`. The finding suggests a new name.",
		Why:     "The same names in every agent show at a glance what kind of work a step does.",
		Example: example(`<step name="write_notes">Draft the notes.</step>`, `<step name="generate_notes">Draft the notes.</step>`),
	},
	Check: convention(findUnconventionalNames, listNames,
		"start each name with `load_`, `analyze_`, `generate_`, `run_` or `verify_`, and call the last step `report`"),
}

func findUnconventionalNames(a *agent) (violations []violation) {
	for _, f := range a.flows {
		last, taken := f.last(), map[string]bool{}
		for _, s := range f.steps {
			taken[s.name] = true
		}
		for _, s := range f.steps {
			if s.name == "" || conventional(s.name) {
				continue
			}
			name := suggest(s.name, s == last)
			if taken[name] { // following the advice must not make a duplicate
				name = strings.Join(append([]string{"run"}, words(s.name)...), "_")
			}
			taken[name] = true
			violations = append(violations, s.violation("", report.Code(s.name)+" → "+report.Code(name)))
		}
	}
	return violations
}

func listNames(texts []string) string {
	return report.Plural(len(texts), "step name") + " outside the vocabulary: " + strings.Join(texts, ", ")
}

var stepSequence = agentRule{
	Info: rule.Info{
		ID: "step_sequence", Gate: Name, Default: report.Warning,
		Summary: "A flow begins by loading context and ends in a report.",
		Doc:     "The first name starts with `load_` or a verb such as `read_`. The last is `report`, or starts with `report_`.",
		Why:     "An agent that loads nothing works from guesses, and one that reports nothing leaves its caller guessing.",
		Example: example(loadStep, loadStep+`<step name="report">Return DONE or BLOCKED.</step>`),
	},
	Check: convention(findBadSequence, joinClauses,
		"begin with a step such as `load_context`, and end with a `report` step that returns the result"),
}

func findBadSequence(a *agent) (violations []violation) {
	for _, f := range a.flows {
		if s := f.steps[0]; s.name != "" && !strings.HasPrefix(suggest(s.name, false), "load_") {
			violations = append(violations, s.violation("first ", "the flow begins with "+report.Code(s.name)+", not by loading context"))
		}
		if s := f.last(); s.name != "" && !strings.HasPrefix(strings.Join(words(s.name), "_")+"_", reportStep+"_") {
			violations = append(violations, s.violation("last ", "the flow ends in "+report.Code(s.name)+", not in `report`"))
		}
	}
	return violations
}

func conventional(name string) bool {
	verb, rest, _ := strings.Cut(name, "_")
	return verb != "" && rest != "" && prefixFor(verb) == verb || slices.Contains(protocolNames, name)
}

// suggest returns the conventional name that is nearest to name.
func suggest(name string, last bool) string {
	parts := words(name)
	if len(parts) == 0 {
		return "run_task"
	}
	if last && slices.Contains(reportVerbs, parts[0]) {
		return reportStep
	}
	if loopName().MatchString(strings.Join(parts, "_")) {
		return "debug_loop"
	}
	// The verb comes first, or else last, as in "symptom_gathering".
	prefix, object := "run", parts
	if p := prefixFor(parts[0]); p != "" {
		prefix, object = p, parts[1:]
	} else if p := prefixFor(parts[len(parts)-1]); p != "" && len(parts) == 2 {
		prefix, object = p, parts[:1]
	} else if slices.Contains(reportVerbs, parts[0]) {
		prefix, object = "generate", parts[1:]
	}
	return prefix + "_" + cmp.Or(strings.Join(object, "_"), "input")
}

func prefixFor(verb string) string {
	for _, v := range vocabulary {
		if verb == v.prefix || slices.Contains(strings.Fields(v.synonyms), verb) {
			return v.prefix
		}
	}
	return ""
}

// words splits a name in any style into its words, in lower case.
func words(name string) []string {
	var b strings.Builder
	var previous rune
	for _, r := range name {
		if unicode.IsUpper(r) && unicode.IsLower(previous) {
			b.WriteByte('_')
		}
		b.WriteRune(unicode.ToLower(r))
		previous = r
	}
	return text.Words(b.String())
}
