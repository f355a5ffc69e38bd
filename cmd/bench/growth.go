//go:build unix

package main

import (
	"fmt"
	"strings"

	"github.com/gatepost-action/gatepost/internal/testutil/gittest"
)

// A growingInput is a change of n things, one of which breaks its guardrail.
type growingInput struct {
	things   string
	n        int
	check    string
	generate func(n int) (base, head gittest.Files)
}

var growingInputs = []growingInput{
	{"dependencies in one manifest", 2000, "dependencies: {}", manyDependencies},
	{"changed manifests", 300, "dependencies: {}", manyManifests},
	{"`{name}` pairs", 300, "require: {when: {paths: ['src/{name}.go']}, then: [{paths: ['docs/{name}.md']}]}", manyPairs},
}

func manyDependencies(n int) (base, head gittest.Files) {
	var pins strings.Builder
	for i := range n {
		fmt.Fprintf(&pins, "package-%d==1\n", i)
	}
	raised := strings.ReplaceAll(pins.String(), "==1", "==2")
	return gittest.Files{"requirements.txt": pins.String()}, gittest.Files{"requirements.txt": raised + "newcomer\n"}
}

func manyManifests(n int) (base, head gittest.Files) {
	base, head = gittest.Files{}, gittest.Files{}
	for i := range n {
		name := fmt.Sprintf("services/s%d/requirements.txt", i)
		base[name], head[name] = fmt.Sprintf("package-%d==1\n", i), fmt.Sprintf("package-%d==2\n", i)
	}
	head["services/s0/requirements.txt"] += "newcomer\n"
	return base, head
}

func manyPairs(n int) (base, head gittest.Files) {
	head = gittest.Files{"src/undocumented.go": "package src\n"}
	for i := range n {
		head[fmt.Sprintf("src/part%d.go", i)] = fmt.Sprintf("package src // %d\n", i)
		head[fmt.Sprintf("docs/part%d.md", i)] = fmt.Sprintf("# Part %d\n", i)
	}
	return gittest.Files{}, head
}

var brokenOnce = map[string]int{"[grows]": 1}

func (in growingInput) change(n int) (base, head gittest.Files) {
	base, head = in.generate(n)
	base[policyFile] = "execute:\n  guardrails:\n    - {id: grows, description: Holds., " + in.check + "}\n"
	return base, head
}

func (b *bench) growingInputs() (rows []row) {
	for _, in := range growingInputs {
		of := func(n int) trial {
			return trial{dir: b.checkout(in.change(n)), args: []string{b.gatepost, "check", "--base", "main"}, exit: 2, counts: brokenOnce}
		}
		rows = append(rows, b.growth(fmt.Sprintf("Ten times the %s, from %d", in.things, in.n), of(in.n), of(10*in.n)))
	}
	return rows
}
