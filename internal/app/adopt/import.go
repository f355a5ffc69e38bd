package adopt

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gatepost-action/gatepost/internal/app/workspace"
	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/format/instructions"
	"github.com/gatepost-action/gatepost/internal/format/text"
	"github.com/gatepost-action/gatepost/internal/gate/guardrail"
	"github.com/gatepost-action/gatepost/internal/gate/guardrail/recipe"
	"github.com/gatepost-action/gatepost/internal/paths"
	"github.com/gatepost-action/gatepost/internal/policy"
	"github.com/gatepost-action/gatepost/internal/report"
	"github.com/gatepost-action/gatepost/internal/source/git"
)

// A draft that fired on more than one commit in noiseLimit is not written.
const noiseLimit = 5

// An Import is the outcome of drafting guardrails from instruction files. Its JSON form is a public contract.
type Import struct {
	Version int      `json:"version"`
	Files   []string `json:"files"`
	// Guardrails are the drafts that the policy lacks, and Replay has a tally for each, in the same order.
	Guardrails []Draft  `json:"guardrails"`
	Replay     *Summary `json:"replay"`
	// Known are the ids of the policy's guardrails that stand for a rule already.
	Known []string          `json:"known"`
	Left  []recipe.Leftover `json:"left"`
	// Written are the ids of the drafts that were added to the policy.
	Written []string `json:"written"`
	Notes   []string `json:"notes,omitempty"`
}

// An Importer drafts guardrails.
type Importer struct {
	// Names are the repository's files.
	Names []string
	// Existing are the policy's guardrails, those that are off included.
	Existing []guardrail.Guardrail
	History  git.FirstParentLog
	Progress Progress
	// Drafter, which may be nil, answers a prompt about the rules that are left.
	Drafter func(prompt string) (string, error)
}

// Import drafts guardrails from the files, and tries them on history.
func (im Importer) Import(files []instructions.File) (*Import, error) {
	out := &Import{Version: report.Version, Guardrails: []Draft{}, Known: []string{}, Left: []recipe.Leftover{}, Written: []string{}}
	for _, f := range files {
		out.Files = append(out.Files, f.Path)
	}
	// A description that nothing reads enforces nothing, so its rule is still to be drafted.
	checker := new(policy.Policy).Guardrails()
	inForce := slices.DeleteFunc(slices.Clone(im.Existing), func(g guardrail.Guardrail) bool {
		return !g.IsOff() && g.Check == guardrail.Check{} && checker.Checks(g).Checks == nil
	})
	drafts, left := recipe.Draft(files, recipe.NewRepository(im.Names))
	left = slices.DeleteFunc(left, func(l recipe.Leftover) bool { return out.knows(inForce, guardrail.Guardrail{Description: l.Text}) })
	if im.Drafter != nil && len(left) > 0 {
		answered, notes, err := askDrafter(im.Drafter, left)
		if err != nil {
			return nil, err
		}
		out.Notes = notes
		for _, g := range answered {
			if !slices.ContainsFunc(drafts, func(d guardrail.Guardrail) bool { return d.Words() == g.Words() }) {
				drafts = append(drafts, g)
			}
		}
		left = slices.DeleteFunc(left, func(l recipe.Leftover) bool {
			return slices.ContainsFunc(answered, func(g guardrail.Guardrail) bool { return g.Source == l.Source && g.Description == l.Text })
		})
	}
	out.Left = append(out.Left, left...)
	drafts = slices.DeleteFunc(drafts, func(g guardrail.Guardrail) bool { return out.knows(inForce, g) })
	for i := range drafts {
		drafts[i].ID = freeID(drafts[i].ID, slices.Concat(im.Existing, drafts[:i]))
		out.Guardrails = append(out.Guardrails, Draft{drafts[i]})
	}
	var err error
	out.Replay, err = try(drafts, im.History, im.Progress)
	return out, err
}

// knows reports whether the policy has a guardrail for the same rule, and notes it. A person may have edited its check or its
// words since it was drafted, and the sentence may have moved.
func (out *Import) knows(existing []guardrail.Guardrail, draft guardrail.Guardrail) bool {
	i := slices.IndexFunc(existing, func(g guardrail.Guardrail) bool {
		return strings.TrimSpace(g.Description) == draft.Description || draft.Words() != "" && g.Words() == draft.Words()
	})
	if i >= 0 && !slices.Contains(out.Known, string(existing[i].ID)) {
		out.Known = append(out.Known, string(existing[i].ID))
	}
	return i >= 0
}

// freeID returns id, with a number after it if one of the others has it.
func freeID(id guardrail.ID, others []guardrail.Guardrail) guardrail.ID {
	free := id
	for n := 2; slices.ContainsFunc(others, func(g guardrail.Guardrail) bool { return g.ID == free }); n++ {
		free = guardrail.ID(fmt.Sprintf("%.90s-%d", id, n))
	}
	return free
}

// isNoisy reports whether merged work broke a draft too often for it to be the team's real practice.
func (out *Import) isNoisy(i int) bool {
	t := out.Replay.Guardrails[i]
	return t.Fired*noiseLimit > t.judged(out.Replay.Changes)
}

// quiet returns the drafts that are not noisy.
func (out *Import) quiet() (drafts []guardrail.Guardrail) {
	for i, d := range out.Guardrails {
		if !out.isNoisy(i) {
			drafts = append(drafts, d.Guardrail)
		}
	}
	return drafts
}

// Write adds the drafts that are not noisy to the workspace's policy, which it creates if need be.
func (out *Import) Write(w *workspace.Workspace) error {
	drafts := out.quiet()
	if drafts == nil {
		return nil
	}
	raw, err := w.Read(policy.DefaultFile, policy.MaxSize)
	if errors.Is(err, fs.ErrNotExist) {
		raw, err = []byte(header), nil
	}
	if err != nil {
		return err
	}
	if raw, err = policy.Insert(raw, drafts); err != nil {
		return err
	}
	if _, err := w.Parents.Load(workspace.WithPolicy(w.Tree, raw), ""); err != nil {
		return fmt.Errorf("with the drafts, the policy would not load: %w", err)
	}
	if err := os.MkdirAll(filepath.Join(w.Root, filepath.Dir(policy.DefaultFile)), 0o777); err != nil {
		return err
	}
	if err := w.Write(policy.DefaultFile, raw); err != nil {
		return err
	}
	for _, g := range drafts {
		out.Written = append(out.Written, string(g.ID))
	}
	return nil
}

const maxInstructions = 2 * change.MiB

// ReadInstructions reads the named files with read. Of files that say the same of the same folder, it keeps the first.
func ReadInstructions(names []string, read func(name string, limit int64) ([]byte, error)) (files []instructions.File, _ error) {
	seen := map[[2]string]bool{}
	for _, name := range names {
		raw, err := read(name, maxInstructions)
		if err != nil {
			return nil, err
		}
		content := text.Decode(raw)
		file := instructions.Parse(name, content)
		if key := [2]string{file.Folder, content}; !seen[key] {
			seen[key], files = true, append(files, file)
		}
	}
	return files, nil
}

// UsualInstructions reads the instruction files in their usual places, with each link replaced by the file that it leads to.
func UsualInstructions(tree change.Tree) ([]instructions.File, error) {
	names, err := tree.List()
	if err != nil {
		return nil, err
	}
	var found []string
	for _, name := range paths.InstructionsAmong(names) {
		switch e, err := change.Resolve(tree, name); {
		case err == nil && e.Kind == change.Regular:
			found = append(found, e.Path)
		case err != nil && !errors.Is(err, change.ErrNotFile):
			return nil, err
		}
	}
	files, err := ReadInstructions(found, func(name string, limit int64) ([]byte, error) { return change.ReadFile(tree, name, limit) })
	for i := range files {
		files[i].Folder = "" // a usual place speaks of the whole repository, wherever its link leads
	}
	return files, err
}
