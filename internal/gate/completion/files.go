package completion

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/format/bmad"
	"github.com/gatepost-action/gatepost/internal/report"
	"github.com/gatepost-action/gatepost/internal/rule"
)

// What became of a claimed file that is not in the diff.
const (
	unchanged = "unchanged"
	missing   = "missing"
	ignored   = "ignored by git"
	absent    = "absent" // as was claimed
)

// fate returns what became of a claimed file: its status in the diff, or one of the above.
func (s *storyCase) fate(c claim) (string, error) {
	for _, how := range []matchMode{matchExactly, matchSuffix} {
		if how == matchSuffix && c.artifact != nil && !strings.Contains(c.Path, "/") {
			break
		}
		if touched := s.resolve(c.Path, s.touched, how); touched != nil {
			f := s.changed[touched[0]]
			if len(touched) > 1 { // a folder or a glob
				f.Status = change.Modified
			}
			return string(f.Status), nil
		}
		// A program writes an artifact's paths in full, and a namesake elsewhere is not its file.
		if (how == matchExactly || c.artifact == nil) && s.resolve(c.Path, s.paths, how) != nil {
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

// about returns a finding on the line of a claim.
func (s *storyCase) about(c claim, but, hint string) report.Finding {
	if c.artifact == nil {
		as := ""
		if c.Action != bmad.Listed {
			as = " as " + string(c.Action)
		}
		return s.inStory(c.Line, fmt.Sprintf("the File List has %s%s, but %s", report.Code(c.Path), as, but), hint)
	}
	verb := strings.Replace(string(c.Action), string(bmad.Listed), "changed", 1)
	return in(c.artifact, c.Line, fmt.Sprintf("%s claims to have %s %s, but %s", agentOf(c.artifact), verb, report.Code(c.Path), but), hint)
}

// deletedLater reports whether the story owns up to having deleted a file.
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
			fate, err := s.fate(c)
			if err != nil {
				return findings, err
			}
			// A File List that merely names a deleted file has it right.
			gone := fate == string(change.Deleted) && c.Action != bmad.Listed
			if (fate == missing || gone) && !s.deletedLater(c) {
				findings = append(findings, s.about(c, "it does not exist", "do the work, or correct the claim"))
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
			fate, err := s.fate(c)
			if err != nil {
				return findings, err
			}
			var f report.Finding
			switch stays := fate == string(change.Added) || fate == string(change.Modified) && !strings.ContainsAny(c.Path, "*{") && slices.Contains(s.touched, c.Path); {
			case c.Action == bmad.Deleted && (fate == unchanged || stays):
				f = s.about(c, "it is still there", "delete it, or correct the claim")
			case fate == unchanged:
				f = s.about(c, "this change does not touch it", "commit the work, or correct the claim")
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
