package completion

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/format/bmad"
	"github.com/gatepost-action/gatepost/internal/report"
	"github.com/gatepost-action/gatepost/internal/rule"
)

// The states of a claimed file that is not in the diff.
const (
	unchanged = "unchanged"
	missing   = "missing"
	ignored   = "ignored by git"
	absent    = "absent" // claimed as deleted, and indeed not there
)

// stateOf returns a claimed file's status in the diff, or one of the states above.
func (s *storyCase) stateOf(c claim) (string, error) {
	for _, mode := range []matchMode{matchExactly, matchSuffix} {
		if mode == matchSuffix && c.artifact != nil && !strings.Contains(c.Path, "/") {
			break
		}
		if touched := s.resolve(c.Path, s.changedPaths, mode); touched != nil {
			f := s.changed[touched[0]]
			if len(touched) > 1 { // a folder or a glob
				f.Status = change.Modified
			}
			return string(f.Status), nil
		}
		// Paths in artifacts are complete, so an unchanged file with the same suffix is a different file.
		if (mode == matchExactly || c.artifact == nil) && s.resolve(c.Path, s.paths, mode) != nil {
			return unchanged, nil
		}
	}
	if c.Action == bmad.Deleted {
		return absent, nil
	}
	name := path.Join(s.root, c.Path)
	for _, isFolder := range []bool{false, true} {
		if yes, err := s.ignores.Ignores(name, isFolder); yes || err != nil {
			return ignored, err
		}
	}
	return missing, nil
}

// claimFinding returns a finding on the line of a claim.
func (s *storyCase) claimFinding(c claim, but, hint string) report.Finding {
	if c.artifact == nil {
		as := ""
		if c.Action != bmad.Listed {
			as = " as " + string(c.Action)
		}
		return s.inStory(c.Line, fmt.Sprintf("the File List has %s%s, but %s", report.Code(c.Path), as, but), hint)
	}
	verb := strings.Replace(string(c.Action), string(bmad.Listed), "changed", 1)
	message := fmt.Sprintf("%s claims to have %s %s, but %s", agentOf(c.artifact), verb, report.Code(c.Path), but)
	return inArtifact(c.artifact, c.Line, message, hint)
}

// deletedLater reports whether another claim of the story says that the file was deleted.
func (s *storyCase) deletedLater(c claim) bool {
	return slices.ContainsFunc(s.claims, func(other claim) bool {
		return other.Action == bmad.Deleted && other.Path == c.Path && (other.artifact != c.artifact || c.artifact == nil)
	})
}

var claimedFilesExist = storyRule{
	Info: rule.Info{
		ID: "claimed_files_exist", Gate: Name, Default: report.Error,
		Summary: "Every file claimed as created or modified exists.",
		Doc: "Claims come from artifacts and from a story's File List. One may name a folder or a glob. Files that git ignores are not" +
			" asked for.",
		Why:     "Agents report files that they never wrote.",
		Example: builderExample(succeeded+`, "files_created": ["src/tax.py"]`, claimsCart),
	},
	Check: func(s *storyCase) (findings []report.Finding, _ error) {
		for _, c := range s.claims {
			if !c.judged || c.Action == bmad.Deleted {
				continue
			}
			state, err := s.stateOf(c)
			if err != nil {
				return findings, err
			}
			// A File List may name a deleted file without saying what happened to it.
			gone := state == string(change.Deleted) && c.Action != bmad.Listed
			if (state == missing || gone) && !s.deletedLater(c) {
				findings = append(findings, s.claimFinding(c, "it does not exist", "do the work, or correct the claim"))
			}
		}
		return findings, nil
	},
}

var claimedFilesChanged = storyRule{
	Info: rule.Info{
		ID: "claimed_files_changed", Gate: Name, Default: report.Error,
		Summary: "Every claimed file is in the diff.",
		Doc:     "A file claimed as deleted must be gone. A claim in a File List only warns, as a story may span several changes.",
		Why:     "Work that was claimed but never committed is lost with the session.",
		Example: builderExample(succeeded+`, "files_modified": ["src/price.py"]`, claimsCart),
	},
	Check: func(s *storyCase) (findings []report.Finding, _ error) {
		for _, c := range s.claims {
			if !c.isNew {
				continue
			}
			state, err := s.stateOf(c)
			if err != nil {
				return findings, err
			}
			var f report.Finding
			stays := state == string(change.Added) ||
				state == string(change.Modified) && !strings.ContainsAny(c.Path, "*{") && slices.Contains(s.changedPaths, c.Path)
			switch {
			case c.Action == bmad.Deleted && (state == unchanged || stays):
				f = s.claimFinding(c, "it is still there", "delete it, or correct the claim")
			case state == unchanged:
				f = s.claimFinding(c, "this change does not touch it", "commit the work, or correct the claim")
			default:
				continue
			}
			if c.artifact == nil { // a story may span several changes
				f.Severity = report.Warning
			}
			findings = append(findings, f)
		}
		return findings, nil
	},
}

// summary lists each file with what was claimed about it and what happened to it.
func (s *storyCase) summary() report.Story {
	summary := report.Story{Key: s.Key}
	rows := map[string]int{}
	for _, c := range s.claims {
		state, err := s.stateOf(c)
		if !c.judged || err != nil { // the rules report the error
			continue
		}
		by := "File List"
		if c.artifact != nil {
			by = cmp.Or(string(c.artifact.Role), c.artifact.Agent)
		}
		if _, ok := rows[c.Path]; !ok {
			rows[c.Path] = len(summary.Files)
			summary.Files = append(summary.Files, report.StoryFile{Path: c.Path, Actual: state})
		}
		row := &summary.Files[rows[c.Path]]
		row.Claimed = append(row.Claimed, fmt.Sprintf("%s (%s)", c.Action, by))
	}
	for _, name := range s.unclaimed {
		summary.Files = append(summary.Files, report.StoryFile{Path: name, Actual: string(s.changed[name].Status)})
	}
	return summary
}
