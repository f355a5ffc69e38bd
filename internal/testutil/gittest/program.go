package gittest

import (
	"fmt"
	"os"
	"slices"
)

// A Program is the [T] of a command that uses the fixtures outside a test. It must be closed.
type Program struct {
	Name     string // of the command, for messages and temporary folders
	cleanups []func()
}

func (*Program) Helper() {}

func (p *Program) Cleanup(f func()) { p.cleanups = append(p.cleanups, f) }

// Fatalf prints a message, cleans up and exits 1.
func (p *Program) Fatalf(format string, args ...any) {
	fmt.Fprintf(os.Stderr, p.Name+": "+format+"\n", args...)
	p.Close()
	os.Exit(1)
}

func (p *Program) TempDir() string {
	dir, err := os.MkdirTemp("", "gatepost-"+p.Name+"-")
	if err != nil {
		p.Fatalf("%v", err)
	}
	p.Cleanup(func() { _ = os.RemoveAll(dir) })
	return dir
}

// Close runs the cleanups, last first. It takes each off the list before running it, because one may call Fatalf.
func (p *Program) Close() {
	for i, f := range slices.Backward(p.cleanups) {
		p.cleanups = p.cleanups[:i]
		f()
	}
}
