package bmad

import (
	"slices"
	"strings"

	"github.com/gatepost-action/gatepost/internal/format/markdown"
	"github.com/gatepost-action/gatepost/internal/lazy"
)

// planWord shows that "dropped by…" or "not required for…" speaks of the plan, and not of what the product does.
const planWord = `(?:story|epic|task|ac|sprint|phase|release|mvp|v?\d|now|later|future|follow|this|design|decision|review|team|user|owner)`

var (
	// asideNote matches a whole remark, as words. "Deferred loading" is a feature, not a remark.
	asideNote = lazy.Regexp(`^(?:(?:optional|intentionally|explicitly) )?(?:defer(?:red)?|postponed|de ?scoped|skipped|cancell?ed|dropped|` +
		`obsolete|superseded|out of scope|n a|not (?:needed|required|applicable)|no longer needed|won t (?:do|fix)|moved to (?:story|epic))` +
		`(?:$| (?:to|until|per|as|because|since|due|pending|tasks|items)\b| (?:for|by) .*\b` + planWord + `)`)
	// boldWords matches emphasis in the middle of a sentence, which is no remark.
	boldWords   = lazy.Regexp(`(\pL) \*\*([^*]+)\*\* (\p{Ll})`)
	remarkBreak = lazy.Regexp(`[()\[\]—–→]|\s-+>?\s|\*\*|\.\s`)
	taskLabel   = lazy.Regexp(`^[\s*_]*(?i:(?:sub)?task\s*)?\d[\d.]*[a-z]?[\s*_:.)—–-]+`)
	// optionalTask must open the task: further on, "optional" may describe a field or a flag.
	optionalTask = lazy.Regexp(`(?i)^[\s*_(\[]*(?:optional|stretch(?: goal)?|nice.to.have)[\s*_]*[)\]:]`)
	// struckOut takes a remark after the struck words, but no new wording in their place.
	struckOut = lazy.Regexp(`^[\s*_]*~~[^~]+~~\s*(?:$|[^\s\pL\x60]|[A-Z]{4})`)
)

// setsAside reports whether a task's text strikes it out, or remarks that it need not be done in this story.
func setsAside(text string) bool {
	text = taskLabel().ReplaceAllString(text, "")
	if struckOut().MatchString(text) || optionalTask().MatchString(text) {
		return true
	}
	text = boldWords().ReplaceAllString(codeSpan().ReplaceAllString(text, " code "), "$1 $2 $3")
	return slices.ContainsFunc(remarkBreak().Split(text, -1), func(remark string) bool {
		opening, _, _ := strings.Cut(strings.NewReplacer(",", ":", ";", ":").Replace(remark), ":")
		return asideNote().MatchString(words(opening))
	})
}

// markSetAside marks the tasks that are set aside by their own words, their heading or their parent, and the parents
// that wait for nothing else.
func markSetAside(doc *markdown.Document, tasks []Task) {
	headings := slices.DeleteFunc(sections(doc, asideNote().MatchString), markdown.Section.IsLabel)
	for i, t := range tasks {
		tasks[i].SetAside = !t.Done && (setsAside(t.Text) || within(headings, t.Box) || t.Parent >= 0 && tasks[t.Parent].SetAside)
	}
	below := make([]struct{ aside, open bool }, len(tasks))
	for i := range slices.Backward(tasks) {
		t := &tasks[i]
		t.SetAside = t.SetAside || !t.Done && below[i].aside && !below[i].open
		if t.Parent >= 0 {
			parent := &below[t.Parent]
			parent.aside, parent.open = parent.aside || t.SetAside, parent.open || t.IsOpen()
		}
	}
}
