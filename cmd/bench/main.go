//go:build unix

// Bench measures Gatepost against its speed targets and prints a Markdown table.
// It builds the binary and generates every input. It compares with conftest and
// Vale if they are on PATH.
//
// Usage:
//
//	go run ./cmd/bench [group]
//
// A group, such as import, limits it to some rows. A missed target shows in the
// table. It exits 1 only if it could not measure, or if a tool overlooked a
// planted fault.
package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gatepost-action/gatepost/internal/testutil/gittest"
)

// A bench is one run of the benchmark.
type bench struct {
	gittest.T
	scratch  string // a temporary folder
	gatepost string // the binary
}

// groups are in the table's order.
var groups = []struct {
	name    string
	measure func(*bench) []row
}{
	{"many", (*bench).manyFiles}, {"few", (*bench).fewFiles}, {"specs", (*bench).specs}, {"growth", (*bench).growingInputs},
	{"action", (*bench).action}, {"hook", (*bench).hook}, {"stop", (*bench).stopHook}, {"import", (*bench).importRules},
}

func main() {
	if len(os.Args) > 2 && os.Args[1] == peakArgument {
		printPeak(os.Args[2:])
		return
	}
	p := &gittest.Program{Name: "bench"}
	defer p.Close()
	var names []string
	for _, g := range groups {
		names = append(names, g.name)
	}
	if len(os.Args) > 2 || len(os.Args) == 2 && !slices.Contains(names, os.Args[1]) {
		p.Fatalf("usage: go run ./cmd/bench [%s]", strings.Join(names, "|"))
	}
	b := &bench{T: p, scratch: p.TempDir()}
	b.build()
	var rows []row
	for _, g := range groups {
		if len(os.Args) == 1 || os.Args[1] == g.name {
			rows = append(rows, g.measure(b)...)
		}
	}
	printTable(os.Stdout, rows)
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
