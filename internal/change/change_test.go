package change_test

import (
	"slices"
	"testing"

	"github.com/gatepost-action/gatepost/internal/change"
)

func TestLeaving(t *testing.T) {
	files := []change.File{
		{Path: "lib/gone", Status: change.Deleted},
		{Path: "lib/edited", Status: change.Modified},
		{Path: "library", Status: change.Deleted},
		{Path: "moved", OldPath: "lib/a", Status: change.Renamed},
	}
	for path, want := range map[string]string{"lib": "lib/gone moved", "lib/a": "moved", "moved": ""} {
		if got := pathsOf(change.RemovedFrom(path, files)); got != want {
			t.Errorf("Leaving(%q) = %q, want %q", path, got, want)
		}
	}
}

func TestDescribe(t *testing.T) {
	var c change.Context
	c.Describe(new("Title\nMore"), []string{"ok"})
	labels, err := c.Labels()
	if c.Texts[change.TitleText] != "Title" || c.Texts[change.BodyText] != "Title\nMore" {
		t.Errorf("the texts are %q", c.Texts)
	}
	if err != nil || !slices.Equal(labels, []change.Label{{Name: "ok", AppliedBy: change.SecondPerson}}) {
		t.Errorf("the labels are %v, %v", labels, err)
	}
}
