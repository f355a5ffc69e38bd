package policy

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/format/data"
	"github.com/gatepost-action/gatepost/internal/format/text"
	"github.com/gatepost-action/gatepost/internal/gate/guardrail"
	"github.com/gatepost-action/gatepost/internal/report"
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
// It cannot read a parent in another repository; [Parents.Load] can.
func Load(tree change.Tree, file string) (*Policy, error) { return Parents{}.Load(tree, file) }

// Load is like the function [Load], over all the parents of the policy.
func (ps Parents) Load(tree change.Tree, file string) (*Policy, error) {
	return ps.loadFiles(tree, cmp.Or(file, DefaultFile)).whole()
}

// policyFiles is a repository's two files, each nil if it is absent, and the parents that could be read. Of a broken
// sdlc file nothing is kept, and of our own only what it extends.
type policyFiles struct {
	ancestry
	file            string
	own, sdlc       *layer
	ownErr, sdlcErr error
	imposedFailed   bool
}

func (ps Parents) loadFiles(tree change.Tree, file string) policyFiles {
	f := policyFiles{ancestry: ancestry{tree: tree, remote: ps.Remote, scripts: change.MemoryTree{}}, file: file}
	if ps.imposed != "" {
		for _, l := range f.add(ps.imposed.from(address{}), []address{{path: file}}) {
			l.imposed = true
		}
		f.checkLocks(true)
		f.imposedFailed = f.failed != nil
	}
	var sdlc *Policy
	f.own, f.ownErr = loadOwn(tree, file)
	if sdlc, f.sdlcErr = loadSDLC(tree); sdlc != nil {
		f.sdlc = &layer{Policy: sdlc}
	}
	if f.own == nil {
		return f
	}
	f.extend(f.own, nil)
	f.checkLocks(false)
	if f.sdlc != nil {
		f.own.ancestors = append(f.own.ancestors, f.sdlc)
	}
	if f.failed == nil && f.ownErr == nil && f.sdlcErr == nil {
		f.ownErr = f.own.validateLocks()
	}
	return f
}

// isImposedOnItself reports whether the repository's own policy is the imposed parent, as in the repository that keeps it.
func (f policyFiles) isImposedOnItself() bool {
	return f.own != nil && slices.ContainsFunc(f.layers, func(l *layer) bool { return l.imposed && l.source == f.own.source })
}

// loadOwn returns nil if there is no such file. Beside the error of a broken one, it returns a layer with its parents.
func loadOwn(tree change.Tree, file string) (*layer, error) {
	switch raw, err := readFile(tree, file); {
	case err == nil:
		own, err := parseLayer(address{path: file}, raw)
		if err != nil {
			own.Policy = &Policy{Extends: parentsOfBroken(own.source)}
		}
		return own, err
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
	p, source := &Policy{}, text.Decode(raw)
	if fault, ok := errors.AsType[*data.Error](data.DecodeYAML(source, p)); ok {
		return nil, &Error{file, fault.Line, fault.Message}
	}
	p.places = placesIn(file, source)
	for _, c := range p.Spec.Custom {
		p.places[customKey+"."+c.ID] = p.places[customKey]
	}
	for _, guardrails := range p.guardrailLists() {
		for i := range guardrails {
			guardrails[i].File = file
		}
	}
	return p.withUniqueIDs()
}

// merge puts the layers together, with the defaults in place of one that is nil.
func (f policyFiles) merge() *Policy {
	layers := slices.DeleteFunc(append(slices.Clone(f.layers), f.sdlc, f.own), func(l *layer) bool { return l == nil })
	p := flatten(layers)
	p.applyLocks(locksAmong(layers))
	p.tree, p.file, p.local, p.stale = f.tree, f.file, f.local, f.stale
	if len(f.scripts) > 0 {
		p.tree = withScripts{f.tree, f.scripts}
	}
	for _, l := range f.layers {
		p.parents = append(p.parents, l.at.String())
	}
	if f.own != nil {
		p.Version, p.Extends = f.own.Version, f.own.Extends
	}
	for i, list := range []*[]guardrail.Guardrail{&p.Execute.Guardrails, &p.Plan.Guardrails} {
		p.off[i] = slices.DeleteFunc(slices.Clone(*list), func(g guardrail.Guardrail) bool { return !g.IsOff() })
		*list = slices.DeleteFunc(*list, guardrail.Guardrail.IsOff)
	}
	return p
}

// whole is like policy, but a parent that cannot be read is an error.
func (f policyFiles) whole() (*Policy, error) {
	if f.failed != nil && f.ownErr == nil {
		return nil, f.failed[0]
	}
	return f.policy()
}

// policy merges the files that could be read, and validates the result.
func (f policyFiles) policy() (*Policy, error) {
	if err := cmp.Or(f.ownErr, f.sdlcErr); err != nil {
		return nil, err
	}
	p := f.merge()
	if f.failed != nil {
		p.dropAmendments() // they may be to guardrails of the parent that is missing
	} else if f.layers != nil {
		p.orphans = p.dropAmendments() // an error would let a parent break its children by retiring a guardrail
	}
	all := slices.Concat(p.guardrailLists()...)
	if len(all) > maxGuardrails {
		return nil, errorAt(all[maxGuardrails], "there are over 1,000 guardrails, the limit; merge or remove some")
	}
	if i := slices.IndexFunc(all, guardrail.Guardrail.Empty); i >= 0 {
		message := fmt.Sprintf("guardrail %q says nothing; give it a description or a check, or the id of an inherited one", all[i].ID)
		return nil, errorAt(all[i], message)
	}
	return p, nil
}

// dropAmendments removes the guardrails that only amend an inherited one, and returns a finding on each.
func (p *Policy) dropAmendments() (dropped []report.Finding) {
	for _, g := range slices.Concat(p.guardrailLists()...) {
		if g.Empty() {
			dropped = append(dropped, report.Finding{
				Path: g.File, Line: g.Line, Message: "this is ignored, as no parent has a guardrail " + report.Code(idOf(g)),
				Hint: "remove it, correct its id, or give it a check",
			})
		}
	}
	p.Execute.Guardrails = slices.DeleteFunc(p.Execute.Guardrails, guardrail.Guardrail.Empty)
	p.Plan.Guardrails = slices.DeleteFunc(p.Plan.Guardrails, guardrail.Guardrail.Empty)
	return dropped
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
	files := slices.Concat([]string{p.file}, sdlcFiles, p.local)
	for _, script := range p.Scripts() {
		if !strings.HasPrefix(string(script), scriptMount) {
			files = append(files, string(script))
		}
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
