package agent

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

func handle(t testing.TB, s Store, format string, args ...any) bool {
	nudge, err := s.Handle(strings.NewReader(strings.ReplaceAll(fmt.Sprintf(format, args...), "'", `"`)))
	if err != nil {
		t.Error(err)
	}
	return nudge != nil
}

const toolCall = "{'session_id': '../s', 'agent_id': '%s', 'tool_name': '%s', 'tool_use_id': '%d'}"

func TestNudges(t *testing.T) {
	// A capital is a tool's initial, "r" a child's read, "=" the last call again,
	// "." the end of a turn, and "!" marks the call before it as nudged.
	for _, calls := range []string{"RRRRR!R!", "RRRRERRRR", "RRTRRR!", "RRRRrrrrR!r!", "RRRR==R!", "RRRR.RRRR"} {
		s, got, id := Store(t.TempDir()), "", 0
		for _, c := range strings.ReplaceAll(calls, "!", "") {
			got += string(c)
			if c != '=' {
				id++
			}
			tool, agent := map[rune]string{'R': "Read", 'r': "Grep", '=': "Read", 'E': "Edit", 'T': "TodoWrite"}[c], map[rune]string{'r': "child"}[c]
			if c == '.' {
				handle(t, s, "{'session_id': '../s', 'hook_event_name': 'Stop'}")
			} else if handle(t, s, toolCall, agent, tool, id) {
				got += "!"
			}
		}
		if got != calls {
			t.Errorf("got %s, want %s", got, calls)
		}
	}
}

func TestWhatComesAfterFourReads(t *testing.T) {
	for _, tt := range []struct {
		name, fields string
		reads        int // once one more has followed, or 0 if that draws no nudge
	}{
		{"a command", "'tool_name': 'PowerShell'", 0},
		{"a prompt", "'hook_event_name': 'UserPromptSubmit', 'prompt': 'Why?'", 0},
		{"a notification", "'hook_event_name': 'UserPromptSubmit', 'prompt': '<task-notification>'", 5},
		{"a batch of reads", "'tool_calls': [{'tool_name': 'Read'}, {'tool_name': 'Grep'}]", 6},
		{"a batch that also acts", "'tool_calls': [{'tool_name': 'Shell'}, {'tool_name': 'Read'}]", 0},
		{"a batch that was counted", "'tool_calls': [{'tool_name': 'Read', 'tool_use_id': '3'}]", 5},
	} {
		t.Run(tt.name, func(t *testing.T) {
			s := Store(t.TempDir())
			for id := range 4 {
				handle(t, s, toolCall, "", "Read", id)
			}
			handle(t, s, "{'session_id': '../s', %s}", tt.fields)
			nudge, err := s.Handle(strings.NewReader(`{"session_id": "../s", "tool_name": "Read"}`))
			if got := cmp.Or(nudge, &Nudge{}).reads; err != nil || got != tt.reads {
				t.Errorf("got %d, %v; want %d", got, err, tt.reads)
			}
		})
	}
}

func TestConcurrentCallsAreAllCounted(t *testing.T) {
	defer func(usual time.Duration) { lockWait = usual }(lockWait)
	lockWait = time.Hour // a loaded machine must not lose a count
	s := Store(t.TempDir())
	var nudges atomic.Int32
	var group sync.WaitGroup
	for i := range 20 {
		group.Go(func() {
			if handle(t, s, toolCall, "", "Read", i) {
				nudges.Add(1)
			}
		})
	}
	if group.Wait(); nudges.Load() != 16 {
		t.Errorf("%d nudges in 20 reads, want 16", nudges.Load())
	}
}

func TestCountersAreCleanedUp(t *testing.T) {
	s := Store(t.TempDir())
	idle, longAgo := filepath.Join(string(s), "idle"), time.Now().Add(-2*keepFor)
	if os.Mkdir(idle, 0o700) != nil || os.Chtimes(idle, longAgo, longAgo) != nil {
		t.Fatal("cannot set up an idle session")
	}
	handle(t, s, toolCall, "", "Read", 1)
	handle(t, s, "{'session_id': '../s', 'hook_event_name': 'SessionEnd'}")
	if left, err := os.ReadDir(string(s)); err != nil || len(left) > 0 {
		t.Errorf("left %v, %v", left, err)
	}
}

func BenchmarkHandle(b *testing.B) {
	s := Store(b.TempDir())
	for i := 0; b.Loop(); i++ {
		handle(b, s, toolCall, "", "Read", i)
	}
}
