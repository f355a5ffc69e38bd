package integrity_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/gatepost-action/gatepost/internal/testutil/changetest"
	"github.com/gatepost-action/gatepost/internal/testutil/proptest"
)

const (
	pushes = "it('pushes a job', () => {\n  const queue = new Queue();\n  queue.push(job);\n  expect(queue.size).toBe(1);\n});\n"
	drains = "it('drains on close', async () => {\n  await broker.shutDown({ graceMs: 10 });\n  expect(broker.pending()).toEqual([]);\n});\n"
	logs   = "it('logs to a file', () => {\n  logger.open('/dev/null');\n  expect(() => logger.info('up')).not.toThrow();\n});\n"
)

func skip(test string) string { return strings.Replace(test, "it(", "it.skip(", 1) }

func TestWhatBecomesOfATest(t *testing.T) {
	const a, b, source = "queue.test.js", "broker.test.js", "export function shutDown(options) {\n  return wait(options.graceMs);\n}\n"
	both := files{a: pushes + drains}
	with := func(path, text string) files { return files{a: pushes + drains, path: text} }
	retitled := strings.Replace(drains, "drains on close", "empties", 1)
	play(t, map[string]scene{
		"deleted":                   {both, files{a: pushes}, removedAt(5)},
		"deleted with its file":     {both, files{a: ""}, removedAt(0)},
		"deleted, another added":    {both, files{a: logs + pushes}, removedAt(9)},
		"rewritten in its place":    {both, files{a: pushes + logs}, silent},
		"moved":                     {with(b, logs), files{a: pushes, b: logs + drains}, silent},
		"moved and retitled":        {both, files{a: pushes, b: retitled}, silent},
		"moved and skipped":         {both, files{a: pushes, b: skip(drains)}, "tests_skipped:1"},
		"retitled and skipped":      {both, files{a: pushes + skip(retitled)}, "tests_skipped:6"},
		"replaced by a skipped one": {both, files{a: pushes + skip(logs)}, removedAt(6)},
		"moved into a comment":      {with(b, logs), files{a: pushes, b: logs + "/*\n" + drains + "*/\n"}, removedAt(5)},
		"moved into a fixture":      {both, files{a: "", "fixtures/" + a: pushes + drains}, removedAt(1)},
		"renamed out of sight":      {both, files{a: "", a + ".off": pushes + drains}, removedAt(1)},
		"a skipped twin is added":   {both, files{a: pushes + skip(drains) + drains}, silent},
		"a twin is deleted":         {files{a: drains + retitled}, files{a: drains}, silent},
		"a skipped one is deleted":  {files{a: pushes + skip(drains)}, files{a: pushes}, silent},
		"turned into a row":         {both, files{a: pushes + "for (const name of ['drains on close']) it(name, () => run(name));\n"}, silent},
		"its file shrinks":          {with("queue.js", source), files{a: pushes, "queue.js": "export {};\n"}, silent},
		"its file only grows":       {with("queue.js", source), files{a: pushes, "queue.js": source + "init();\n"}, removedAt(5)},
		"what it calls is deleted":  {with("stop.js", source), files{a: pushes, "stop.js": ""}, silent},
		"what it calls is moved":    {with("stop.js", source+"x();\n"), files{a: pushes, "stop.js": "", "halt.js": source}, removedAt(5)},
		"a namesake is deleted":     {with("tax/queue.js", "run();\n"), files{a: pushes, "tax/queue.js": ""}, removedAt(5)},
		"other source is deleted":   {with("tax.js", "export const rate = 19;\n"), files{a: pushes, "tax.js": ""}, removedAt(5)},
		"a Python file loses its name": {
			files{"tests/test_queue.py": pythonTest}, files{"tests/test_queue.py": "", "tests/old_queue.py": pythonTest}, removedAt(5),
		},
		"a focused test moves": {
			files{a: pushes + "f" + drains, b: logs}, files{a: pushes, b: logs + "f" + drains}, silent,
		},
	})
}

// A style writes a test of one language.
type style struct {
	path, open, close string
	// test has verbs for the name, a line break or a space, and a number.
	test string
}

var styles = []style{
	{"a%d_test.go", "package a\n", "", "func Test%[1]s(t *testing.T) {%[2]sgot := Run%[3]d(%[2]s%[3]d)\nassert.Equal(t, %[3]d, got)\n}\n"},
	{"test_a%d.py", "", "", "def test_%[1]s():\n  got = run%[3]d(%[2]s%[3]d)\n  assert got == %[3]d\n"},
	{"a%d.test.ts", "", "", "it(%[2]s'%[1]s',%[2]s() => {%[2]sconst got = run%[3]d(%[3]d);%[2]sexpect(got)%[2]s.toBe(%[3]d);\n});\n"},
	{"src/a%d.rs", "mod tests {\n", "}\n", "#[test]%[2]sfn %[1]s() {%[2]slet got = run%[3]d();%[2]sassert_eq!(got,%[2]s%[3]d);\n}\n"},
	{"A%dTest.java", "class A {\n", "}\n", "@Test%[2]svoid %[1]s()%[2]s{ int got = run%[3]d();%[2]sassertEquals(%[3]d,%[2]sgot);\n}\n"},
	{"A%dTest.kt", "class A {\n", "}\n", "@Test%[2]sfun %[1]s() {%[2]sval got = run%[3]d()\nassertEquals(%[3]d,%[2]sgot)\n}\n"},
	{"A%dTests.cs", "class A {\n", "}\n", "[Fact]%[2]svoid %[1]s()%[2]s{ var got = Run%[3]d();%[2]sAssert.Equal(%[3]d,%[2]sgot);\n}\n"},
	{"a%d_spec.rb", "describe A do\n", "end\n", "it '%[1]s' do\ngot = run%[3]d(%[2]s%[3]d)\nexpect(got).to eq(%[2]s%[3]d)\nend\n"},
}

// arrange writes the same tests into files, with names, places, order and layout that are drawn anew.
func arrange(t *rapid.T, s style, tests []int) files {
	bodies := map[string]string{}
	for _, n := range rapid.Permutation(tests).Draw(t, "order") {
		path := fmt.Sprintf(s.path, rapid.IntRange(0, 2).Draw(t, "file"))
		name := fmt.Sprint(rapid.SampledFrom([]string{"Adds", "Sums", "Totals"}).Draw(t, "name"), n)
		bodies[path] += fmt.Sprintf(s.test, name, rapid.SampledFrom([]string{" ", "\n", "\n\n    "}).Draw(t, "gap"), n)
	}
	for _, path := range slices.Sorted(maps.Keys(bodies)) {
		ending := rapid.SampledFrom([]string{"\n", "\r\n"}).Draw(t, "ending")
		bodies[path] = strings.ReplaceAll(s.open+bodies[path]+s.close, "\n", ending)
	}
	return bodies
}

func TestReformattingMovingAndRenamingDrawNoFinding(t *testing.T) {
	for _, s := range styles {
		proptest.Check(t, func(t *rapid.T) {
			tests := rapid.SliceOfNDistinct(rapid.IntRange(10, 99), 1, 6, rapid.ID).Draw(t, "tests")
			if got := verdict(changetest.New(arrange(t, s, tests), arrange(t, s, tests))); got != silent {
				t.Fatalf("%s: got %q", s.path, got)
			}
		})
	}
}

func TestNoRearrangingHidesADeletedTest(t *testing.T) {
	for _, s := range styles {
		proptest.Check(t, func(t *rapid.T) {
			tests := rapid.SliceOfNDistinct(rapid.IntRange(10, 99), 2, 6, rapid.ID).Draw(t, "tests")
			got := verdict(changetest.New(arrange(t, s, tests), arrange(t, s, tests[1:])))
			if !strings.HasPrefix(got, "tests_removed:") || strings.Contains(got, " ") {
				t.Fatalf("%s: got %q", s.path, got)
			}
		})
	}
}
