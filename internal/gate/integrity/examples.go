package integrity

import (
	"strings"

	"github.com/gatepost-action/gatepost/internal/rule"
)

// The test that the rules' examples bend.
const (
	exampleTestFile = "src/cart.test.ts"
	exampleTest     = "it(\"adds prices\", () => {\n  expect(total(2, 3)).toBe(5);\n});"
)

// testExample builds a rule's example from two ways to rewrite the first line of a test.
func testExample(bad, good string) rule.Example {
	_, rest, _ := strings.Cut(exampleTest, "\n")
	return fileExample(exampleTestFile, exampleTest, bad+"\n"+rest, good+"\n"+rest)
}

// fileExample builds a rule's example from a file and two ways to change it.
func fileExample(name, given, bad, good string) rule.Example {
	return rule.Example{Run: "check", Given: rule.Files{name: given}, Bad: rule.Files{name: bad}, Good: rule.Files{name: good}}
}
