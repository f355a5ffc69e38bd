//go:build unix

// Bench measures Gatepost against its speed targets and prints a Markdown table.
// It builds the binary and generates every input. It compares with conftest and
// Vale if they are on PATH.
//
// Usage:
//
//	go run ./cmd/bench
//
// A missed target shows in the table. It exits 1 only if it could not measure,
// or if a tool overlooked a planted fault.
package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
)

// A bench is one run. It is also the [gittest.T] of its fixtures.
type bench struct {
	scratch  string
	gatepost string // the binary
	cleanups []func()
}

func main() {
	if len(os.Args) > 2 && os.Args[1] == peakArgument {
		printPeak(os.Args[2:])
		return
	}
	b := &bench{}
	if len(os.Args) > 1 {
		b.Fatalf("usage: go run ./cmd/bench")
	}
	b.scratch = b.TempDir()
	b.build()
	rows := slices.Concat(b.manyFiles(), b.fewFiles(), b.specs(), b.action(), b.hook())
	printTable(os.Stdout, rows)
	b.cleanUp()
}

// build uses the Dockerfile's flags.
func (b *bench) build() {
	b.gatepost = filepath.Join(b.scratch, "gatepost")
	cmd := exec.Command("go", "build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-o", b.gatepost,
		"github.com/gatepost-action/gatepost/cmd/gatepost")
	cmd.Env = append(os.Environ(), "CGO_ENABLED=0")
	if out, err := cmd.CombinedOutput(); err != nil {
		b.Fatalf("go build: %v\n%s", err, out)
	}
}

func (*bench) Helper() {}

func (b *bench) Cleanup(f func()) { b.cleanups = append(b.cleanups, f) }

func (b *bench) Fatalf(format string, args ...any) {
	fmt.Fprintf(os.Stderr, "bench: "+format+"\n", args...)
	b.cleanUp()
	os.Exit(1)
}

func (b *bench) TempDir() string {
	dir, err := os.MkdirTemp("", "gatepost-bench-")
	if err != nil {
		b.Fatalf("%v", err)
	}
	b.Cleanup(func() { _ = os.RemoveAll(dir) })
	return dir
}

// cleanUp empties the list first, because a cleanup may call Fatalf.
func (b *bench) cleanUp() {
	cleanups := b.cleanups
	b.cleanups = nil
	for _, f := range slices.Backward(cleanups) {
		f()
	}
}
