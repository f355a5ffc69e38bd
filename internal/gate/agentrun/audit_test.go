package agentrun

import (
	"fmt"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/gatepost-action/gatepost/internal/report"
)

func use(id, tool, command string) string {
	return fmt.Sprintf(`{"type":"assistant","message":{"content":[`+
		`{"type":"tool_use","id":%q,"name":%q,"input":{"command":"%s"}}]}}`+"\n", id, tool, command)
}

func result(id, output string, failed bool) string {
	return fmt.Sprintf(`{"type":"user","message":{"content":[`+
		`{"type":"tool_result","tool_use_id":%q,"content":%q,"is_error":%t}]}}`+"\n", id, output, failed)
}

func each(from, to int, line func(id string) string) string {
	var b strings.Builder
	for i := from; i <= to; i++ {
		b.WriteString(line(fmt.Sprint(i)))
	}
	return b.String()
}

func read(id string) string    { return use(id, "Read", "") }
func build(id string) string   { return use(id, "Bash", "make") }
func failure(id string) string { return result(id, "Exit code 1\nboom\nmore", true) }
func retry(id string) string   { return build(id) + failure(id) }

func TestAudit(t *testing.T) {
	long := strings.Repeat(`é\u00e9\"\\`, 20_000)
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(each(1, 5, read), "\n", "\r\n"))
	child := func(id string) string { return `{"agentId":"kid",` + read(id)[1:] }
	refused := func(output string) string {
		return each(1, 5, func(id string) string { return build(id) + result(id, output, true) })
	}
	retryIn := func(tool string) string {
		return each(1, 5, func(id string) string { return use(id, tool, "make") + failure(id) })
	}
	oneLine := strings.NewReplacer("\n", "").Replace
	for _, tt := range []struct {
		name, text string
		verdict    report.Verdict
		want       string
	}{
		{"repeated history", each(1, 4, read) + each(1, 4, read), report.Pass, ""},
		{"an edit resets", each(1, 4, read) + use("e", "MultiEdit", "") + read("5"), report.Pass, ""},
		{"other tools do not", each(1, 4, read) + use("e", "Task", "") + each(5, 7, read), report.Fail, "6 the agent made 7 reads"},
		{"agents apart", each(1, 4, read) + each(5, 8, child), report.Pass, ""},
		{"a child is named", each(1, 5, child), report.Fail, "child agent `kid`"},
		{"UTF-16", utf16, report.Fail, "5 reads"},
		{"BOM", "\ufeff" + read("1"), report.Pass, ""},
		{"four failures", each(1, 4, retry), report.Pass, ""},
		{"a fifth run", each(1, 4, retry) + build("5"), report.Fail, "line 7 failed with `Exit code 1: boom`; line 9 has no result"},
		{"success resets", each(1, 3, retry) + build("s") + each(4, 6, retry) + result("s", "", false), report.Pass, ""},
		{"PowerShell", retryIn("PowerShell"), report.Fail, "ran `make` again"},
		{"Shell", retryIn("Shell"), report.Fail, "ran `make` again"},
		{"a server's shell", retryIn("mcp__box__bash"), report.Fail, "ran `make` again"},
		{"no shell", retryIn("SlashCommand"), report.Pass, ""},
		{"declined", refused("The user doesn't want to proceed."), report.Pass, ""},
		{"a sibling failed", refused("<tool_use_error>Sibling tool call errored</tool_use_error>"), report.Pass, ""},
		{"cancelled", refused("<tool_use_error>Cancelled: parallel tool call Bash(ls) errored"), report.Pass, ""},
		{"output that only quotes a refusal", refused("Exit code 1\nThe user doesn't want to pay"), report.Fail, "ran `make` again"},
		{
			"a declined call resets nothing",
			each(1, 3, retry) + build("d") + result("d", "The user doesn't want to wait.", true) + each(4, 5, retry),
			report.Fail, "line 7 did not run",
		},
		{"results first", each(1, 4, failure) + each(1, 5, build), report.Fail, "9 the agent ran `make`"},
		{"long commands differ", each(1, 5, func(id string) string { return use(id, "Bash", long+id) + failure(id) }), report.Pass, ""},
		{"long commands match", each(1, 5, func(id string) string { return use(id, "Bash", long) + failure(id) }), report.Fail, "…` again"},
		{
			"a wide payload", `{"toolUseResult":{"lines":[` + strings.Repeat(`["],"],`, 1<<20) + `1],"n":1},` + read("0")[1:] + each(1, 4, read),
			report.Fail, "5 reads",
		},
		{"other records", `{"type":"system","message":"hi"}` + "\n" + read("1"), report.Pass, ""},
		{"records on one line", oneLine(each(1, 3, read)) + "\n\n" + oneLine(each(4, 5, read)), report.Fail, "5 reads in a row, on lines 1 to 3"},
		{
			"a line longer than any record", oneLine(strings.Repeat(use("w", "Write", long[:1100]), 5000) + each(1, 5, read)),
			report.Fail, "5 reads",
		},
		{"a brace in a string", oneLine(each(1, 5, func(id string) string { return use(id, "Read", "}}}}}{") })), report.Fail, "5 reads"},
		{"rubbish after a record", read("1") + oneLine(read("2")) + "oops\n", report.NoVerdict, "t:2:"},
		{"cut off after a record", oneLine(read("1")) + read("2")[:30], report.Pass, "line 1, the last"},
		{"cut off", read("1") + read("2")[:30], report.Pass, "line 2, the last"},
		{"cut in the middle", read("1") + read("2")[:30] + "\n" + read("3"), report.NoVerdict, "t:2:"},
		{"not JSON", read("1") + "oops\n", report.NoVerdict, "t:2:"},
		{"no records", "{}\n", report.NoVerdict, "no transcript records"},
		{"bounded", each(1, 101, func(id string) string {
			return each(1, 5, func(n string) string { return read(id + "." + n) }) + use(id, "Edit", "")
		}), report.Fail, "101 findings, of which 100"},
	} {
		t.Run(tt.name, func(t *testing.T) {
			r := Audit("t", strings.NewReader(tt.text), 5, nil)
			if got := fmt.Sprint(r.Results, r.Notes); r.Verdict != tt.verdict || !strings.Contains(got, tt.want) {
				t.Errorf("got %s, %s; want %s, %q", r.Verdict, got, tt.verdict, tt.want)
			}
		})
	}
}

func BenchmarkAudit(b *testing.B) {
	for name, text := range map[string]string{
		"many calls": each(1, 10_000, retry),
		"long line":  use("1", "Write", strings.Repeat("x", 16<<20)),
	} {
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(text)))
			b.ReportAllocs()
			for b.Loop() {
				Audit("t", strings.NewReader(text), DefaultMaxReads, nil)
			}
		})
	}
}
