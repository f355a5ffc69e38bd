package gittest

import (
	"errors"
	"io/fs"
	"os"
	"slices"
	"testing"
)

func TestProgramRunsEachCleanupOnceLastFirst(t *testing.T) {
	p := &Program{Name: "test"}
	var order []string
	dir := p.TempDir()
	p.Cleanup(func() { order = append(order, "first") })
	p.Cleanup(func() { order = append(order, "second") })
	p.Close()
	p.Close()
	if !slices.Equal(order, []string{"second", "first"}) {
		t.Errorf("cleanups ran as %v", order)
	}
	if _, err := os.Stat(dir); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("the temporary folder remains: %v", err)
	}
}
