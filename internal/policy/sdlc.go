package policy

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
	"unicode/utf16"

	"github.com/pelletier/go-toml/v2"

	"github.com/gatepost-action/gatepost/internal/format/data"
	"github.com/gatepost-action/gatepost/internal/format/text"
	"github.com/gatepost-action/gatepost/internal/gate/guardrail"
	"github.com/gatepost-action/gatepost/internal/lazy"
	"github.com/gatepost-action/gatepost/internal/report"
)

// sdlcFiles are where the sdlc plugins keep guardrails. The first that exists is
// read; its other keys belong to other tools.
var sdlcFiles = []string{".sdlc-v2/config.toml", ".sdlc-v2/config.json", ".sdlc/config.json", ".claude/sdlc.json"}

const maxDescription = 1024 // in UTF-16 units, as the plugins' validator counts

var sdlcID = lazy.Regexp(`^[a-z][a-z0-9]*(-[a-z0-9]+)*$`)

type sdlcFile struct {
	name, text string
	// lists holds each section's guardrails as JSON: an array, or an object by id.
	lists map[string]json.RawMessage
}

// parseSDLC reads the guardrails of an sdlc file into a policy of their own.
func parseSDLC(name string, raw []byte) (*Policy, error) {
	f := &sdlcFile{name: name, text: text.Decode(raw), lists: map[string]json.RawMessage{}}
	parse := f.parseJSON
	if path.Ext(name) == ".toml" {
		parse = f.parseTOML
	}
	if err := parse(); err != nil {
		return nil, err
	}
	p := &Policy{}
	var planErr, executeErr error
	p.Plan.Guardrails, planErr = f.guardrails("plan")
	p.Execute.Guardrails, executeErr = f.guardrails("execute")
	return p, cmp.Or(planErr, executeErr, p.validateIDs())
}

func (f *sdlcFile) parseJSON() error {
	var sections map[string]json.RawMessage
	err := json.Unmarshal([]byte(f.text), &sections)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return &Error{f.name, f.lineAt(int(syntax.Offset) - 1), "not valid JSON: " + err.Error() + "; correct the syntax"}
	}
	if err != nil && strings.Contains(f.text, `"guardrails"`) {
		return &Error{f.name, 1, "the top level must be an object; put the guardrails under \"execute\" or \"plan\" there"}
	}
	for name, raw := range sections {
		var section map[string]json.RawMessage
		_ = json.Unmarshal(raw, &section) // anything but an object is another tool's
		f.lists[name] = section["guardrails"]
	}
	return nil
}

func (f *sdlcFile) parseTOML() error {
	if data.IsHugeTOML(f.text) {
		return &Error{File: f.name, Message: "it is over the limit of 20,000 keys; make it smaller"}
	}
	var sections map[string]any // a section's type is its tool's to choose
	if err := toml.Unmarshal([]byte(f.text), &sections); err != nil {
		line := 0
		if placed, ok := errors.AsType[*toml.DecodeError](err); ok {
			line, _ = placed.Position()
		}
		return &Error{f.name, line, "not valid TOML: " + strings.TrimPrefix(err.Error(), "toml: ") + "; correct the syntax"}
	}
	for _, name := range []string{"plan", "execute"} {
		section, _ := sections[name].(map[string]any)
		var err error
		if f.lists[name], err = json.Marshal(section["guardrails"]); err != nil {
			return &Error{f.name, f.lineOf(name, "guardrails"), name + ".guardrails holds an infinite number; remove it"}
		}
	}
	return nil
}

func (f *sdlcFile) guardrails(section string) ([]guardrail.Guardrail, error) {
	var listed []json.RawMessage
	var keyed map[string]json.RawMessage
	if raw := f.lists[section]; raw != nil && json.Unmarshal(raw, &listed) != nil && json.Unmarshal(raw, &keyed) != nil {
		return nil, &Error{f.name, f.lineOf(section, "guardrails"), section + ".guardrails must be a list of guardrails; correct it"}
	}
	var guardrails []guardrail.Guardrail
	add := func(id string, raw json.RawMessage) error {
		g, err := parseSDLCItem(id, raw)
		g.File, g.Line = f.name, f.lineOf(section, "guardrails", string(raw))
		if path.Ext(f.name) == ".toml" { // where raw is not what the file says
			g.Line = f.lineOf(section, "guardrails", string(g.ID))
		}
		if guardrails = append(guardrails, g); err != nil {
			return &Error{f.name, g.Line, fmt.Sprintf("in %s.guardrails, %v", section, err)}
		}
		return nil
	}
	for _, raw := range listed {
		if err := add("", raw); err != nil {
			return nil, err
		}
	}
	for _, id := range slices.Sorted(maps.Keys(keyed)) {
		if err := add(id, keyed[id]); err != nil {
			return nil, err
		}
	}
	if keyed != nil {
		slices.SortStableFunc(guardrails, func(a, b guardrail.Guardrail) int { return a.Line - b.Line })
	}
	return guardrails, nil
}

// parseSDLCItem reads one guardrail, whose id may be its table's key.
func parseSDLCItem(key string, raw json.RawMessage) (guardrail.Guardrail, error) {
	var item struct{ ID, Description, Severity string }
	err := json.Unmarshal(raw, &item)
	g := guardrail.Guardrail{ID: guardrail.ID(cmp.Or(key, item.ID)), Description: item.Description}
	switch length := len(utf16.Encode([]rune(g.Description))); {
	case err != nil:
		return g, errors.New(`an item is malformed; give it "id", "description" and "severity" as strings`)
	case g.ID == "":
		return g, errors.New(`an item has no "id"; give it one`)
	case !sdlcID().MatchString(string(g.ID)):
		return g, fmt.Errorf("%q is not an id; use lower-case letters and digits, joined by single hyphens and starting with a letter", g.ID)
	case strings.TrimSpace(g.Description) == "":
		return g, fmt.Errorf(`%q has no "description"; give it one`, g.ID)
	case length > maxDescription:
		return g, fmt.Errorf("the description of %q has %d characters; shorten it to %d", g.ID, length, maxDescription)
	case item.Severity != "":
		if g.Severity, err = data.Choose[report.Severity](item.Severity); err != nil {
			return g, fmt.Errorf(`"severity" %w`, err)
		}
	}
	return g, nil
}

// lineOf returns the line reached by finding each of the texts after the one
// before. Neither parser tells where a value stands.
func (f *sdlcFile) lineOf(texts ...string) int {
	at := 0
	for _, content := range texts {
		at += max(strings.Index(f.text[at:], content), 0)
	}
	return f.lineAt(at)
}

func (f *sdlcFile) lineAt(offset int) int { return 1 + strings.Count(f.text[:max(offset, 0)], "\n") }
