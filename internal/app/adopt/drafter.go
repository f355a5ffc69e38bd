package adopt

import (
	"cmp"
	_ "embed" // the prompt
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/gatepost-action/gatepost/internal/format/data"
	"github.com/gatepost-action/gatepost/internal/format/text"
	"github.com/gatepost-action/gatepost/internal/gate/guardrail"
	"github.com/gatepost-action/gatepost/internal/gate/guardrail/recipe"
	"github.com/gatepost-action/gatepost/internal/lazy"
	"github.com/gatepost-action/gatepost/internal/render"
	"github.com/gatepost-action/gatepost/internal/report"
	"github.com/gatepost-action/gatepost/internal/rule"
)

//go:embed prompt.md
var promptIntro string

// askDrafter returns the guardrails that a drafter makes of the rules, and a note for each of its items that is refused.
func askDrafter(drafter func(string) (string, error), rules []recipe.Leftover) (drafts []guardrail.Guardrail, notes []string, _ error) {
	reply, err := drafter(prompt(rules))
	if err != nil {
		return nil, nil, fmt.Errorf("the drafter failed, and nothing was written: %w", err)
	}
	items, ok := itemsOf(text.Decode([]byte(reply)))
	if !ok {
		return nil, nil, fmt.Errorf("the drafter must print a YAML or JSON list of guardrails and nothing else, but it printed %q",
			render.Cut(reply, leftBytes))
	}
	for i := range items {
		g, err := readDraft(&items[i], rules)
		if err != nil {
			notes = append(notes, fmt.Sprintf("Refused item %d of the drafter's reply: %v.", i+1, err))
			continue
		}
		drafts = append(drafts, g)
	}
	return drafts, notes, nil
}

// prompt puts each rule on one line of JSON, so that no text of a rule can pass for a part of the prompt.
func prompt(rules []recipe.Leftover) string {
	type line struct {
		Source  string `json:"source"`
		Text    string `json:"text"`
		Context string `json:"context"`
	}
	const contextBytes = 600
	var out strings.Builder
	out.WriteString(promptIntro)
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	for _, r := range rules {
		_ = encoder.Encode(line{r.Source, r.Text, render.Cut(r.Context, contextBytes)}) // strings always encode
	}
	return out.String()
}

var (
	fenced = lazy.Regexp("(?ms)^```\\w* *\\n(.*?)^```")
	// jsonEscape matches a surrogate pair, which YAML lacks, or an escaped backslash that might be taken for the start of one.
	jsonEscape = lazy.Regexp(`(?i)\\\\|\\ud[89ab][0-9a-f]{2}\\ud[c-f][0-9a-f]{2}`)
)

// itemsOf returns the items of the list that a reply is, or of the lists in its code blocks, where a coding agent may put them.
func itemsOf(reply string) (items []yaml.Node, ok bool) {
	blocks := fenced().FindAllStringSubmatch(reply, -1)
	if blocks == nil {
		blocks = [][]string{{"", reply}}
	}
	for _, block := range blocks {
		var list []yaml.Node
		if yaml.Unmarshal([]byte(asYAML(block[1])), &list) != nil || list == nil {
			return nil, false
		}
		items = append(items, list...)
	}
	return items, true
}

// asYAML rewrites the one form of JSON that is not YAML.
func asYAML(reply string) string {
	if !json.Valid([]byte(reply)) {
		return reply
	}
	return jsonEscape().ReplaceAllStringFunc(reply, func(escape string) (character string) {
		if escape == `\\` || json.Unmarshal([]byte(`"`+escape+`"`), &character) != nil {
			return escape
		}
		return character
	})
}

// readDraft validates an item as a policy's is, and ties it to the rule that it was asked about.
func readDraft(item *yaml.Node, rules []recipe.Leftover) (g guardrail.Guardrail, _ error) {
	encoded, err := yaml.Marshal(item)
	if err == nil {
		err = data.DecodeYAML(string(encoded), &g)
	}
	if fault, ok := errors.AsType[*data.Error](err); ok { // its line is of the item alone
		return g, errors.New(fault.Message)
	}
	asked := slices.DeleteFunc(slices.Clone(rules), func(r recipe.Leftover) bool { return r.Source != g.Source })
	switch {
	case err != nil:
		return g, err
	case g.Script != "":
		return g, errors.New("a drafter may not name a script")
	case g.Check == guardrail.Check{} || g.IsOff():
		return g, errors.New("it checks nothing")
	case g.Slip() != "":
		return g, errors.New("it cannot fire: " + g.Slip())
	case len(asked) == 0:
		return g, fmt.Errorf("its source, %q, is not that of a rule in the prompt", g.Source)
	}
	// The rule's own words let a second run know that the policy has it.
	same := slices.IndexFunc(asked, func(r recipe.Leftover) bool { return r.Text == strings.TrimSpace(g.Description) })
	if same < 0 && len(asked) > 1 {
		return g, fmt.Errorf("%s has several rules, and its description is the text of none", g.Source)
	}
	g.Hint = strings.Join(strings.Fields(g.Hint), " ")
	g.Description, g.Severity, g.Examples = asked[max(same, 0)].Text, cmp.Or(g.Severity, rule.Level(report.Warning)), nil
	return g, nil
}
