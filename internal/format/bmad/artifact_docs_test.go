package bmad

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/gatepost-action/gatepost/internal/format/text"
)

func validate(t *testing.T, content string) error {
	t.Helper()
	schema, err := jsonschema.NewCompiler().Compile("../../../schemas/artifact.schema.json")
	if err != nil {
		t.Fatal(err)
	}
	value, err := jsonschema.UnmarshalJSON(strings.NewReader(content))
	if err != nil {
		return err
	}
	return schema.Validate(value)
}

func TestDocumentedExamples(t *testing.T) {
	page, err := os.ReadFile("../../../docs/reference/artifacts.md")
	if err != nil {
		t.Fatal(err)
	}
	var roles []Role
	for _, m := range regexp.MustCompile("(?s)`([^`]+)`\n\n```json\n(.*?)```").FindAllStringSubmatch(text.Decode(page), -1) {
		name, example := m[1], m[2]
		if err := validate(t, example); err != nil {
			t.Errorf("%s: %v", name, err)
		}
		a, err := ParseArtifact(name, []byte(example))
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		if key, role := SplitName(name); a.StoryKey != key || a.Role != role || a.Outcome == Unclear {
			t.Errorf("%s was read as %+v", name, a)
		}
		roles = append(roles, a.Role)
	}
	if want := []Role{Builder, Inspector, Reviewer, Fixer}; !slices.Equal(roles, want) {
		t.Errorf("the page has examples of %v, want %v", roles, want)
	}
}
