package policy

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/format/text"
	"github.com/gatepost-action/gatepost/internal/gate/script"
	"github.com/gatepost-action/gatepost/internal/report"
)

const (
	maxLevels = 5  // of policies that extend each other, counting the repository's own
	maxLayers = 20 // in all, which bounds the requests
)

// A Remote reads files of other repositories.
type Remote interface {
	// ReadFile returns a file of owner/name at a ref, or on the default branch if ref is "". Stale means that the
	// repository could not be reached, and the content is from a cache.
	ReadFile(repository, ref, path string, limit int64) (content []byte, stale bool, err error)
}

// Parents says how to read the policies that a policy extends. The zero value can read only those in the same repository.
type Parents struct {
	Remote  Remote
	imposed Parent
}

// Impose puts a parent beneath the repository's own policy, whatever that says. An empty name imposes none.
func (ps *Parents) Impose(name string) error {
	if name == "" {
		return nil
	}
	return ps.imposed.UnmarshalText([]byte(name))
}

// A ParentError reports a parent that is unreadable or faulty. It wraps nothing, so that it is never taken for an absent
// file, nor for a broken one that the defaults may stand in for.
type ParentError struct {
	at    address
	cause string
}

func (e *ParentError) Error() string {
	return fmt.Sprintf("the parent policy %s cannot be used: %s", report.Code(e.at.String()), e.cause)
}

// A layer is one file of a policy.
type layer struct {
	*Policy
	at        address
	source    string
	ancestors []*layer // all that it extends, directly or not
	imposed   bool
}

// parseLayer returns a layer even with an error, but then it has no Policy.
func parseLayer(at address, raw []byte) (*layer, error) {
	p, err := Parse(at.String(), raw)
	return &layer{Policy: p, at: at, source: text.Decode(raw)}, err
}

// An ancestry is the layers beneath a repository's own files.
type ancestry struct {
	tree    change.Tree
	remote  Remote
	layers  []*layer          // each after those that it extends
	scripts change.MemoryTree // of other repositories, by their names under [scriptMount]
	local   []string          // the files asked for in the repository itself
	asked   int
	stale   []string // a note on each repository that was read from a cache
	failed  []*ParentError
}

// add reads a layer and its ancestors, and returns them, with the layer last. Chain is the files that led to it.
func (a *ancestry) add(at address, chain []address) []*layer {
	fail := func(cause string) []*layer {
		a.failed = append(a.failed, &ParentError{at, cause})
		return nil
	}
	if slices.Contains(chain, at) {
		return fail(fmt.Sprintf("it extends itself by way of %s; remove one `extends` of the cycle", report.Code(chain[len(chain)-1].String())))
	}
	if i := slices.IndexFunc(a.layers, func(l *layer) bool { return l.at == at }); i >= 0 {
		return a.layers[i].family()
	}
	if a.asked++; len(chain) >= maxLevels || a.asked > maxLayers {
		return fail(fmt.Sprintf("a policy may have %d levels and %d parents; merge some", maxLevels, maxLayers))
	}
	l, err := a.load(at)
	if err != nil {
		return fail(err.Error())
	}
	failures := len(a.failed)
	a.extend(l, chain)
	if err := l.validateLocks(); err != nil && len(a.failed) == failures {
		return fail(err.Error())
	}
	a.layers = append(a.layers, l)
	return l.family()
}

// extend reads the ancestors of l.
func (a *ancestry) extend(l *layer, chain []address) {
	var found []*layer
	for _, parent := range l.Extends {
		found = append(found, a.add(parent.from(l.at), append(slices.Clip(chain), l.at))...)
	}
	for _, ancestor := range found {
		if !slices.Contains(l.ancestors, ancestor) {
			l.ancestors = append(l.ancestors, ancestor)
		}
	}
}

// family returns the ancestors of l, and then l.
func (l *layer) family() []*layer { return append(slices.Clip(l.ancestors), l) }

// load parses a parent. If it is in another repository, so are its scripts.
func (a *ancestry) load(at address) (*layer, error) {
	raw, err := a.read(at)
	if err != nil {
		return nil, err
	}
	l, err := parseLayer(at, raw)
	if strings.TrimSpace(l.source) == "" {
		return nil, errors.New("it is empty; restore it, or write `version: 1` in it if it is meant to set nothing")
	}
	if err != nil || at.isLocal() {
		return l, err
	}
	for _, name := range l.scriptFields() {
		file := at.beside(string(*name))
		content, err := a.read(file)
		if err != nil {
			return nil, fmt.Errorf("its script %s: %w", report.Code(file.path), err)
		}
		*name = a.mount(file, string(content))
	}
	return l, nil
}

// mount keeps a parent's script. Its name has no ref unless two refs differ in it, so that rules which run it compare equal.
func (a *ancestry) mount(file address, content string) script.Path {
	name := scriptMount + file.atAnyRef()
	if known, ok := a.scripts[name]; ok && known != content {
		name += "@" + cmp.Or(file.ref, "HEAD")
	}
	a.scripts[name] = content
	return script.Path(name)
}

func (a *ancestry) read(at address) ([]byte, error) {
	if at.isLocal() {
		a.local = append(a.local, at.path)
		return readFile(a.tree, at.path)
	}
	if a.remote == nil {
		return nil, errors.New("it is in another repository, which cannot be reached from here; run this in a clone")
	}
	content, stale, err := a.remote.ReadFile(at.repository, at.ref, at.path, MaxSize)
	note := report.Code(at.repository) + " could not be reached, so its policy was read from the cache. CI may use a newer one."
	if stale && !slices.Contains(a.stale, note) {
		a.stale = append(a.stale, note)
	}
	return content, err
}

// scriptMount starts the name of a script from another repository.
const scriptMount = "parent:"

// withScripts is a tree in which the parents' scripts can be read too. No file of the tree can take the place of one.
type withScripts struct {
	change.Tree
	scripts change.MemoryTree
}

func (t withScripts) holder(path string) change.Tree {
	if strings.HasPrefix(path, scriptMount) {
		return t.scripts
	}
	return t.Tree
}

func (t withScripts) Stat(path string) (change.Entry, error) { return t.holder(path).Stat(path) }

func (t withScripts) Read(e change.Entry, limit int64) ([]byte, error) {
	return t.holder(e.Path).Read(e, limit)
}
