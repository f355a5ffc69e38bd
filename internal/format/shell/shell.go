// Package shell lists the commands of a shell script, and says of each whether its failure would fail the script.
package shell

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// A Command is a program and its arguments.
type Command struct {
	Words []string // without their quotes, and without the variables set before them
	Line  int
	Mask  Mask
	// WritesFile reports that its output is saved, where something else may read it.
	WritesFile bool
}

// A Mask is what keeps a command's failure from counting. It is zero if nothing does.
type Mask struct {
	Text string // as it is written, such as "|| true"
	Line int
}

func (c Command) String() string { return strings.Join(c.Words, " ") }

// IsNoOp reports whether the command does no work and cannot fail.
func (c Command) IsNoOp() bool {
	idle := slices.Contains([]string{"echo", "printf", "true", ":", "Write-Host", "Write-Output"}, path.Base(c.Words[0]))
	return idle && !c.WritesFile || c.String() == "exit 0"
}

// CanFailOnPurpose reports whether the command is one with which a script gives a bad verdict.
func (c Command) CanFailOnPurpose() bool {
	return c.Words[0] == "false" || c.Words[0] == "throw" || c.Words[0] == "exit" && !c.IsNoOp()
}

// Parse returns a script's commands in order. StopsOnError says that the shell runs with -e.
// A script that is not Bash, such as PowerShell, is read line by line as far as that goes.
func Parse(script string, stopsOnError bool) []Command {
	commands, ok := reader{script: script, stopsOnError: stopsOnError}.read()
	if ok {
		return commands
	}
	for i, line := range strings.Split(script, "\n") {
		inLine, _ := reader{script: line, stopsOnError: stopsOnError}.read()
		for _, c := range inLine {
			commands = append(commands, c.Below(i))
		}
	}
	return commands
}

// IsValid reports whether a script is well-formed Bash.
func IsValid(script string) bool {
	_, ok := reader{script: script}.read()
	return ok
}

// Below returns the command as it stands in a file that has so many lines before the script.
func (c Command) Below(lines int) Command {
	if c.Line += lines; c.Mask != (Mask{}) {
		c.Mask.Line += lines
	}
	return c
}

// maxBrackets bounds the nesting that the parser, which recurses, can meet.
const maxBrackets = 10_000

// read returns the script's commands, and whether it could be parsed.
func (r reader) read() ([]Command, bool) {
	count := func(text string) int { return strings.Count(r.script, text) }
	if count("(")+count("{")+count("|")+count("&") > maxBrackets {
		return nil, false
	}
	file, err := syntax.NewParser().Parse(strings.NewReader(r.script), "")
	if err != nil {
		return nil, false
	}
	r.readsStatus = count("$?")+count("${?}")+count("PIPESTATUS")+count("LASTEXITCODE") > 0
	r.list(file.Stmts, Mask{})
	return r.commands, true
}

type reader struct {
	script       string
	stopsOnError bool
	// setPlusE is the "set +e" that is in force, if any.
	setPlusE Mask
	// readsStatus reports that the script looks at an exit status, and so may act on it later.
	readsStatus bool
	// inValue reports that the current commands give a value or a condition. Masks among them say nothing of a check.
	inValue bool
	// isArgument reports that the script is an argument of another.
	isArgument bool
	commands   []Command
}

func (r *reader) source(n syntax.Node) string {
	end := min(int(n.End().Offset()), len(r.script))
	return r.script[min(int(n.Pos().Offset()), end):end]
}

func (r *reader) maskAt(n syntax.Node, before string) Mask {
	if r.inValue {
		return Mask{}
	}
	text, _, _ := strings.Cut(r.source(n), "\n")
	return Mask{before + strings.TrimSuffix(text, ";"), int(n.Pos().Line())}
}

// list reads statements that run one after another, under the mask that applies to them all.
func (r *reader) list(statements []*syntax.Stmt, all Mask) {
	lastAtWork := len(statements) - 1
	for lastAtWork >= 0 && r.isNoOp(statements[lastAtWork]) {
		lastAtWork--
	}
	for i, s := range statements {
		mask := all
		if i+1 < len(statements) && !r.readsStatus {
			next := statements[i+1]
			exitsInLine := r.isCall(next, "exit 0") && next.Pos().Line() == s.End().Line()
			if exitsInLine || !r.stopsOnError && (i >= lastAtWork || r.setPlusE != Mask{}) {
				mask = cmp.Or(mask, r.setPlusE, r.maskAt(next, "; "))
			}
		}
		r.statement(s, mask)
		if r.isCall(s, "exit 0") { // nothing after it runs
			all = cmp.Or(all, r.maskAt(s, ""))
		}
	}
}

func (r *reader) statement(s *syntax.Stmt, mask Mask) {
	switch c := s.Cmd.(type) {
	case nil:
	case *syntax.CallExpr:
		r.call(c, r.writesFile(s), mask)
	case *syntax.BinaryCmd:
		left, right := mask, mask
		if c.Op == syntax.OrStmt && r.isNoOp(c.Y) && !r.isJudgedLater(c.X) {
			left = cmp.Or(mask, r.maskAt(c.Y, "|| "))
		}
		if c.Op == syntax.OrStmt && r.isNoOp(c.X) || r.isCall(c.X, "exit 0") {
			right = cmp.Or(mask, r.maskAt(c.X, ""))
		}
		if c.Op == syntax.Pipe && !strings.HasPrefix(r.source(c.Y), "tee ") { // what reads the output may judge it
			r.value([]*syntax.Stmt{c.X}, left)
		} else {
			r.statement(c.X, left)
		}
		r.statement(c.Y, right)
	case *syntax.Block:
		r.list(c.Stmts, mask)
	case *syntax.Subshell:
		r.list(c.Stmts, mask)
	case *syntax.IfClause:
		var idle Mask // of a condition that decides nothing
		if r.hasIdleBranches(c) {
			idle = r.maskAt(c, "")
		}
		for ; c != nil; c = c.Else {
			r.value(c.Cond, cmp.Or(mask, idle))
			if len(c.Cond) == 1 && r.isCall(c.Cond[0], "false") {
				r.list(c.Then, cmp.Or(mask, r.maskAt(c.Cond[0], "if ")))
			} else {
				r.list(c.Then, mask)
			}
		}
	default:
		r.inside(c, mask)
	}
}

func (r *reader) hasIdleBranches(c *syntax.IfClause) bool {
	return c == nil || !slices.ContainsFunc(c.Then, func(s *syntax.Stmt) bool { return !r.isNoOp(s) || r.isCall(s, "exit 0") }) &&
		r.hasIdleBranches(c.Else)
}

// inside reads the statements within a loop, a word or the like.
func (r *reader) inside(n syntax.Node, mask Mask) {
	syntax.Walk(n, func(n syntax.Node) bool {
		switch n := n.(type) {
		case *syntax.CmdSubst:
			r.value(n.Stmts, mask)
		case *syntax.Stmt:
			r.statement(n, mask)
		default:
			return true
		}
		return false
	})
}

func (r *reader) value(statements []*syntax.Stmt, mask Mask) {
	outer := r.inValue
	r.inValue = true
	r.list(statements, mask)
	r.inValue = outer
}

func (r *reader) call(call *syntax.CallExpr, writesFile bool, mask Mask) {
	r.inside(call, mask)
	c := r.command(call)
	if c.Mask, c.WritesFile = mask, writesFile; c.Words == nil {
		return
	}
	r.commands = append(r.commands, c)
	r.scriptsAmong(c)
	if c.Words[0] == "set" && len(c.Words) > 1 && (strings.Contains(c.Words[1], "e") || slices.Contains(c.Words, "errexit")) {
		if r.stopsOnError, r.setPlusE = strings.HasPrefix(c.Words[1], "-"), (Mask{}); !r.stopsOnError {
			r.setPlusE = r.maskAt(call, "")
		}
	}
}

// scriptsAmong reads the arguments of a command that are scripts themselves, as in: bash -c "make test".
func (r *reader) scriptsAmong(c Command) {
	takesScripts := false
	for i, word := range c.Words {
		if takesScripts && strings.Contains(word, " ") && !r.isArgument {
			inner, _ := reader{script: word, isArgument: true}.read()
			for _, command := range inner {
				command = command.Below(c.Line - 1)
				command.Mask = cmp.Or(c.Mask, command.Mask)
				r.commands = append(r.commands, command)
			}
		}
		takesScripts = takesScripts || word == "concurrently" || i > 0 && word == "-c" && strings.HasSuffix(c.Words[i-1], "sh")
	}
}

func (r *reader) command(call *syntax.CallExpr) Command {
	c := Command{Line: int(call.Pos().Line())}
	for _, word := range call.Args {
		c.Words = append(c.Words, unquoter.Replace(r.source(word)))
	}
	return c
}

var unquoter = strings.NewReplacer(`"`, "", "'", "", "\\\n", "")

func (r *reader) isCall(s *syntax.Stmt, text string) bool {
	call, ok := s.Cmd.(*syntax.CallExpr)
	return ok && r.command(call).String() == text
}

// isNoOp reports whether a statement succeeds, and leaves no trace on which a later one could act.
func (r *reader) isNoOp(s *syntax.Stmt) bool {
	atWork := func(s *syntax.Stmt) bool { return !r.isNoOp(s) }
	switch c := s.Cmd.(type) {
	case *syntax.CallExpr:
		return len(c.Args) > 0 && r.command(c).IsNoOp() && !s.Negated && !r.writesFile(s)
	case *syntax.BinaryCmd:
		return r.isNoOp(c.Y) && (c.Op == syntax.OrStmt || r.isNoOp(c.X))
	case *syntax.Block:
		return !slices.ContainsFunc(c.Stmts, atWork)
	case *syntax.Subshell:
		return !slices.ContainsFunc(c.Stmts, atWork)
	}
	return false
}

func (r *reader) writesFile(s *syntax.Stmt) bool {
	return slices.ContainsFunc(s.Redirs, func(to *syntax.Redirect) bool {
		target := r.source(to.Word)
		return (to.Op == syntax.RdrOut || to.Op == syntax.AppOut) && !strings.HasPrefix(target, "/dev/") && !strings.Contains(target, "SUMMARY")
	})
}

// isJudgedLater reports whether a statement leaves the verdict to the rest of the script: it keeps its output, or is one
// attempt of several.
func (r *reader) isJudgedLater(s *syntax.Stmt) bool {
	if call, ok := s.Cmd.(*syntax.CallExpr); ok && len(call.Args) == 0 { // it sets a variable
		return true
	}
	text, later := r.source(s), r.script[min(int(s.End().Offset()), len(r.script)):]
	defers := r.writesFile(s) || strings.Contains(text, "| tee ") || strings.HasSuffix(text, "exit 0") || strings.HasSuffix(text, "break")
	return defers && (strings.Contains(later, "exit 1") || strings.Contains(later, "exit $"))
}
