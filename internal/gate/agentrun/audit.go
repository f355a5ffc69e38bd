// Package agentrun judges an agent's session: its transcript, for signs that it got stuck, and the prompt that resumes it.
package agentrun

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"hash/maphash"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/gatepost-action/gatepost/internal/report"
	"github.com/gatepost-action/gatepost/internal/rule"
)

const (
	maxFindings = 100 // of one rule
	maxListed   = 20  // reads or attempts in one finding
	maxQuote    = 120 // characters of a command, path or error
)

// Rules describes the rules on an agent's session.
func Rules() []rule.Info { return append(rule.Infos(auditRules), completedCommitsExist) }

var auditRules = []rule.Rule[*audit]{analysisParalysis, debugLoopExceeded}

// Audit judges the transcript read from in, and calls it name in the report. An agent fails at maxReads reads in a row.
// Audit reads the stream once, and keeps only a few bytes for each call.
func Audit(name string, in io.Reader, maxReads int, levels rule.Levels) *report.Report {
	a := &audit{
		name: name, maxReads: maxReads, seed: maphash.MakeSeed(),
		agentIndex: map[digest]int32{}, calls: map[digest]call{}, prompts: map[digest]bool{},
	}
	var cutOff int
	if cutOff, a.err = readMessages(name, in, a.addMessage); cutOff != 0 {
		a.notes = append(a.notes, fmt.Sprintf("line %d, the last, is cut off and was not read", cutOff))
	}
	results := rule.Run(auditRules, levels, name, a)
	return report.New(results, a.notes...)
}

// capped makes a rule's check from find, which returns at most maxFindings findings and their total number.
func capped(id string, find func(*audit) ([]report.Finding, int)) func(*audit) ([]report.Finding, error) {
	return func(a *audit) ([]report.Finding, error) {
		findings, total := find(a)
		for i := range findings {
			findings[i].Path = a.name
		}
		slices.SortStableFunc(findings, func(x, y report.Finding) int { return cmp.Compare(x.Line, y.Line) })
		if total > len(findings) {
			a.notes = append(a.notes, fmt.Sprintf("%s has %d findings, of which %d are shown", report.Code(id), total, len(findings)))
		}
		return findings, a.err
	}
}

// auditExample builds a rule's example by repeating a record, with "#" numbered. The good transcript has one record fewer.
func auditExample(record string, tooOften int, flags ...string) rule.Example {
	var lines []string
	for n := range tooOften {
		lines = append(lines, strings.ReplaceAll(record, "#", strconv.Itoa(n+1)))
	}
	transcript := func(n int) rule.Files { return rule.Files{"session.jsonl": strings.Join(lines[:n], "\n")} }
	run := strings.Join(append([]string{"agent audit session.jsonl"}, flags...), " ")
	return rule.Example{Run: run, Bad: transcript(tooOften), Good: transcript(tooOften - 1)}
}

// An audit is the state collected from the messages read so far.
type audit struct {
	name     string
	maxReads int
	err      error // why the rest could not be read
	notes    []string

	seed       maphash.Seed
	agents     []*agent
	agentIndex map[digest]int32
	calls      map[digest]call
	prompts    map[digest]bool // those seen, since a transcript may repeat its history
	messages   int

	failedStreaks, warnedStreaks []report.Finding // the first maxFindings of each
	streakCount                  int

	// attempts is sharded by the first byte of the command's digest. A single slice would need twice its memory to grow.
	attempts         [256][]attempt
	commands, errors quotes
}

// A digest is the hash of an id or a command. A byte array needs no alignment, so structs are smaller than with a uint64.
type digest [8]byte

func (a *audit) digest(parts ...string) (d digest) {
	binary.LittleEndian.PutUint64(d[:], maphash.String(a.seed, strings.Join(parts, "\x00")))
	return d
}

// A call is what is known of a tool_use id. Its result may come first.
type call struct {
	made      bool
	outcome   outcome
	errorText quoteID
}

type agent struct {
	name   string
	reply  reply // the latest
	streak streak
}

func (a *audit) addMessage(r *record, line int) {
	a.messages++
	for i := range r.Message.Content {
		switch b := &r.Message.Content[i]; b.Type {
		case "tool_use":
			a.addCall(r, b, line)
		case "tool_result":
			a.addResult(b)
		}
	}
	if r.isPrompt() {
		a.addPrompt(r)
	}
}

func (a *audit) addPrompt(r *record) {
	id := cmp.Or(r.UUID, string(r.Time)) // an operation on the queue has no uuid
	if d := a.digest(id); id == "" || !a.prompts[d] {
		a.prompts[d] = true
		a.endStreak(a.agents[a.agentOf(r)])
	}
}

func (a *audit) addCall(r *record, b *block, line int) {
	id := a.digest(b.ID)
	if b.ID != "" {
		c := a.calls[id]
		if c.made {
			return
		}
		c.made = true
		a.calls[id] = c
	}
	index := a.agentOf(r)
	who := a.agents[index]
	a.turnTo(who, a.replyID(r))
	switch KindOfTool(b.Name) {
	case ReadTool:
		who.reply.addRead(cmp.Or(b.target(), b.Name), line)
	case ActionTool:
		who.reply.acted = true
		a.endStreak(who)
	case OtherTool:
	}
	if isOneOf(shellTools, b.Name) {
		a.addAttempt(index, id, b.target(), line)
	}
}

// replyID identifies the reply that the latest message is part of. A message without an id is a reply of its own.
func (a *audit) replyID(r *record) digest {
	if r.Message.ID == "" {
		return a.digest("", strconv.Itoa(a.messages))
	}
	return a.digest(r.Message.ID)
}

func (a *audit) addResult(b *block) {
	id := a.digest(b.CallID)
	c := a.calls[id]
	if b.CallID == "" || c.outcome != noResult {
		return
	}
	outcome, errorText := b.outcome()
	c.outcome, c.errorText = outcome, a.errors.add(errorText)
	a.calls[id] = c
}

// agentOf returns the index of a record's agent. Agent ids recur across sessions.
func (a *audit) agentOf(r *record) int32 {
	name := "the agent"
	if r.Agent != "" {
		name = "child agent " + report.Code(shorten(r.Agent))
	} else if r.Sidechain {
		name = "a child agent"
	}
	key := a.digest(r.Session, r.Agent, name)
	index, known := a.agentIndex[key]
	if !known {
		if r.Session != "" {
			name += " of session " + report.Code(shorten(r.Session))
		}
		index = int32(len(a.agents))
		a.agentIndex[key], a.agents = index, append(a.agents, &agent{name: name})
	}
	return index
}
