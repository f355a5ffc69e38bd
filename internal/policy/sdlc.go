package policy

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"
	"unicode/utf16"

	"github.com/gatepost-action/gatepost/internal/format/data"
	"github.com/gatepost-action/gatepost/internal/format/text"
	"github.com/gatepost-action/gatepost/internal/gate/guardrail"
	"github.com/gatepost-action/gatepost/internal/lazy"
	"github.com/gatepost-action/gatepost/internal/report"
	"github.com/gatepost-action/gatepost/internal/rule"
)

// sdlcFiles are where the sdlc plugins keep guardrails. The first that exists is read; its other keys belong to other tools.
var sdlcFiles = []string{".sdlc-v2/config.toml", ".sdlc-v2/config.json", ".sdlc/config.json", ".claude/sdlc.json"}

const maxDescription = 1024 // in UTF-16 units, as the plugins' validator counts

var sdlcID = lazy.Regexp(`^[a-z][a-z0-9]*(-[a-z0-9]+)*$`)

// parseSDLC reads the guardrails of an sdlc file into a policy of their own.
func parseSDLC(name string, raw []byte) (*Policy, error) {
	content, parse, language := text.Decode(raw), data.ParseJSON, "JSON"
	isObject := strings.HasPrefix(strings.TrimSpace(content), "{")
	if path.Ext(name) == ".toml" {
		parse, language = data.ParseTOML, "TOML"
	} else if !isObject && json.Valid([]byte(content)) && !strings.Contains(content, `"guardrails"`) {
		return &Policy{}, nil // the whole file belongs to another tool
	}
	root, fault := parse(content)
	if fault != nil {
		return nil, &Error{name, fault.Line, "not valid " + language + ": " + fault.Message + "; correct the file"}
	}
	p := &Policy{}
	var planErr, executeErr error
	p.Plan.Guardrails, planErr = sdlcGuardrails(name, root, "plan")
	p.Execute.Guardrails, executeErr = sdlcGuardrails(name, root, "execute")
	if err := cmp.Or(planErr, executeErr); err != nil {
		return nil, err
	}
	return p.withUniqueIDs()
}

// sdlcGuardrails reads the guardrails of one section, which are a list or a table keyed by id.
func sdlcGuardrails(file string, root *data.Node, section string) (guardrails []guardrail.Guardrail, err error) {
	list := root.At(section, "guardrails")
	if list != nil && list.Kind != data.List && list.Kind != data.Table && list.Kind != data.Null {
		return nil, &Error{file, list.Line, section + ".guardrails must be a list of guardrails; correct it"}
	}
	for _, item := range list.Items() {
		if list.Kind == data.Table && list.At(item.Key) != item { // of repeated keys, the last counts
			continue
		}
		g, err := sdlcGuardrail(item)
		if err != nil {
			return nil, &Error{file, item.Line, fmt.Sprintf("in %s.guardrails, %v", section, err)}
		}
		g.File, g.Line = file, item.Line
		guardrails = append(guardrails, g)
	}
	return guardrails, nil
}

func sdlcGuardrail(item *data.Node) (g guardrail.Guardrail, err error) {
	fields, malformed := map[string]string{}, item.Kind != data.Table
	for _, field := range item.Items() {
		if key := strings.ToLower(field.Key); field.Kind != data.Null && slices.Contains([]string{"id", "description", "severity"}, key) {
			fields[key], malformed = field.Text, malformed || field.Kind != data.String
		}
	}
	g.ID, g.Description = guardrail.ID(cmp.Or(item.Key, fields["id"])), fields["description"]
	switch length := len(utf16.Encode([]rune(g.Description))); {
	case malformed:
		return g, errors.New(`an item is malformed; give it "id", "description" and "severity" as strings`)
	case g.ID == "":
		return g, errors.New(`an item has no "id"; give it one`)
	case !sdlcID().MatchString(string(g.ID)):
		return g, fmt.Errorf("%q is not an id; use lower-case letters and digits, joined by single hyphens and starting with a letter", g.ID)
	case strings.TrimSpace(g.Description) == "":
		return g, fmt.Errorf(`%q has no "description"; give it one`, g.ID)
	case length > maxDescription:
		return g, fmt.Errorf("the description of %q has %d characters; shorten it to %d", g.ID, length, maxDescription)
	}
	severity, err := data.Choose[report.Severity](fields["severity"])
	if g.Severity = rule.Level(severity); err != nil && fields["severity"] != "" {
		return g, fmt.Errorf(`"severity" %w`, err)
	}
	return g, nil
}
