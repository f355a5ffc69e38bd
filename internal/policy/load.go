package policy

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/format/data"
	"github.com/gatepost-action/gatepost/internal/format/text"
	"github.com/gatepost-action/gatepost/internal/gate/guardrail"
)

// DefaultFile is where a repository keeps its policy.
const DefaultFile = ".github/gatepost.yml"

const (
	// MaxSize is the limit on a policy file, in bytes.
	MaxSize       = change.MiB
	maxGuardrails = 1000
)

// An Error is a fault in a policy file, as opposed to a failure to fetch it.
type Error struct {
	File    string
	Line    int // 0 for the file as a whole
	Message string
}

func (e *Error) Error() string {
	if e.Line == 0 {
		return e.File + ": " + e.Message
	}
	return fmt.Sprintf("%s:%d: %s", e.File, e.Line, e.Message)
}

// isFetchError reports whether err is a failure to read a policy, and not a fault in it.
func isFetchError(err error) bool { return err != nil && !errors.As(err, new(*Error)) }

// Load reads the policy from a tree: our own file, over the guardrails of an sdlc file. An empty file name is
// [DefaultFile], whose absence means the defaults; any other file must exist.
func Load(tree change.Tree, file string) (*Policy, error) {
	return loadFiles(tree, cmp.Or(file, DefaultFile)).policy()
}

// policyFiles is the two files of a policy. Each is nil if it is absent or broken.
type policyFiles struct {
	tree            change.Tree
	file            string
	own, sdlc       *Policy
	ownErr, sdlcErr error
}

func loadFiles(tree change.Tree, file string) policyFiles {
	f := policyFiles{tree: tree, file: file}
	f.own, f.ownErr = loadOwn(tree, file)
	f.sdlc, f.sdlcErr = loadSDLC(tree)
	return f
}

// loadOwn returns nil if there is no such file.
func loadOwn(tree change.Tree, file string) (*Policy, error) {
	switch raw, err := readFile(tree, file); {
	case err == nil:
		return Parse(file, raw)
	case !errors.Is(err, fs.ErrNotExist):
		return nil, err
	case file != DefaultFile:
		return nil, &Error{File: file, Message: "there is no such policy file; add it, or correct its name"}
	}
	// Ignoring a policy whose name is misspelled would let through all that it forbids.
	for _, name := range misspellings {
		if _, err := readFile(tree, name); !errors.Is(err, fs.ErrNotExist) {
			return nil, cmp.Or[error](err, &Error{File: name, Message: "this file is not read; rename it to " + DefaultFile})
		}
	}
	return nil, nil
}

var misspellings = []string{".github/gatepost.yaml", ".github/Gatepost.yml", ".github/gatepost.YML"}

// loadSDLC returns nil if there is no sdlc file.
func loadSDLC(tree change.Tree) (*Policy, error) {
	for _, name := range sdlcFiles {
		switch raw, err := readFile(tree, name); {
		case err == nil:
			return parseSDLC(name, raw)
		case !errors.Is(err, fs.ErrNotExist):
			return nil, err
		}
	}
	return nil, nil
}

func readFile(tree change.Tree, name string) ([]byte, error) {
	raw, err := change.ReadFile(tree, name, MaxSize)
	switch _, tooLarge := errors.AsType[*change.TooLargeError](err); {
	case tooLarge:
		return nil, &Error{File: name, Message: "it is over the limit of 1 MiB; make it smaller"}
	case errors.Is(err, change.ErrNotFile):
		return nil, &Error{File: name, Message: "it is a folder, a submodule or a link to nowhere; commit the policy as a file"}
	case err != nil:
		return nil, fmt.Errorf("reading the policy: %w", err)
	}
	return raw, nil
}

// Parse reads our own policy file. Every error is an [*Error].
func Parse(file string, raw []byte) (*Policy, error) {
	p := &Policy{}
	err := data.DecodeYAML(text.Decode(raw), p)
	if fault, ok := errors.AsType[*data.Error](err); ok {
		return nil, &Error{file, fault.Line, fault.Message}
	}
	if err != nil {
		return nil, &Error{File: file, Message: err.Error()}
	}
	for _, guardrails := range p.guardrailLists() {
		for i := range guardrails {
			guardrails[i].File = file
		}
	}
	return p.withUniqueIDs()
}

// merge puts the two files together, with the defaults in place of one that is nil.
func (f policyFiles) merge() *Policy {
	p, under := *cmp.Or(f.own, &Policy{}), cmp.Or(f.sdlc, &Policy{})
	p.tree, p.file = f.tree, f.file
	p.off = slices.DeleteFunc(slices.Clone(p.Execute.Guardrails), func(g guardrail.Guardrail) bool { return !g.IsOff() })
	p.Execute.Guardrails = overlay(under.Execute.Guardrails, p.Execute.Guardrails)
	p.Plan.Guardrails = overlay(under.Plan.Guardrails, p.Plan.Guardrails)
	return &p
}

// policy merges the files and validates the result.
func (f policyFiles) policy() (*Policy, error) {
	if err := cmp.Or(f.ownErr, f.sdlcErr); err != nil {
		return nil, err
	}
	p := f.merge()
	all := slices.Concat(p.guardrailLists()...)
	if len(all) > maxGuardrails {
		return nil, errorAt(all[maxGuardrails], "there are over 1,000 guardrails, the limit; merge or remove some")
	}
	if i := slices.IndexFunc(all, guardrail.Guardrail.Empty); i >= 0 {
		message := fmt.Sprintf("guardrail %q says nothing; give it a description or a check, or the id of an sdlc guardrail", all[i].ID)
		return nil, errorAt(all[i], message)
	}
	return p, nil
}

// overlay merges each of ours into the guardrail of theirs that has its id, or else appends it. It drops those that are off.
func overlay(theirs, ours []guardrail.Guardrail) []guardrail.Guardrail {
	all := slices.Clone(theirs)
	for _, g := range ours {
		if i := slices.IndexFunc(theirs, func(t guardrail.Guardrail) bool { return t.ID == g.ID }); i >= 0 {
			all[i] = g.Over(theirs[i])
		} else {
			all = append(all, g)
		}
	}
	return slices.DeleteFunc(all, guardrail.Guardrail.IsOff)
}

func (p *Policy) guardrailLists() [][]guardrail.Guardrail {
	return [][]guardrail.Guardrail{p.Execute.Guardrails, p.Plan.Guardrails}
}

// withUniqueIDs returns p, or an error if two guardrails of one list share an id.
func (p *Policy) withUniqueIDs() (*Policy, error) {
	for _, guardrails := range p.guardrailLists() {
		lines := map[guardrail.ID]int{}
		for _, g := range guardrails {
			if first, ok := lines[g.ID]; ok {
				return nil, errorAt(g, fmt.Sprintf("duplicate id %q, first used on line %d; rename one", g.ID, first))
			}
			lines[g.ID] = g.Line
		}
	}
	return p, nil
}

func errorAt(g guardrail.Guardrail, message string) *Error { return &Error{g.File, g.Line, message} }

// sourcePaths returns every path that the policy was, or might have been, read from.
func (p *Policy) sourcePaths() []string {
	files := append([]string{p.file}, sdlcFiles...)
	for _, script := range p.Scripts() {
		files = append(files, string(script))
	}
	return files
}

// sameIn reports whether the policy's files have the same text in another tree.
func (p *Policy) sameIn(other change.Tree) bool {
	return !slices.ContainsFunc(p.sourcePaths(), func(name string) bool { return !sameFile(p.tree, other, name) })
}

func sameFile(a, b change.Tree, name string) bool {
	here, errHere := readFile(a, name)
	there, errThere := readFile(b, name)
	return (errHere == nil) == (errThere == nil) && text.Decode(here) == text.Decode(there)
}
