package plan

import (
	"strings"
	"testing"
)

func FuzzParse(f *testing.F) {
	f.Add(task(1, "none", "Create: 'a.go'") + task(2, "Task 1", "Modify: 'a.go'"))
	f.Fuzz(func(t *testing.T, text string) {
		if _, err := Parse("plan.md", []byte(text)); err != nil && !strings.Contains(err.Error(), "plan.md:") {
			t.Errorf("no place in %v", err)
		}
	})
}
