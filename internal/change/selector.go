package change

import (
	"errors"
	"slices"
)

// A Selector picks changed files. Each key narrows it; the zero value picks all.
type Selector struct {
	Paths    Patterns `yaml:"paths,omitempty,flow"`  // Patterns, as in .gitignore, of the files to select. The default is all.
	Except   Patterns `yaml:"except,omitempty,flow"` // Patterns of files to leave out.
	Status   []Status `yaml:"status,omitempty,flow"` // The kinds of change to select. The default is all.
	Adds     *Regexp  `yaml:"adds,omitempty"`        // A regular expression that an added line must match.
	Removes  *Regexp  `yaml:"removes,omitempty"`     // A regular expression that a removed line must match, unless it only moved.
	Contains *Regexp  `yaml:"contains,omitempty"`    // A regular expression that the whole file must match, as it is after the change.
	Lacks    *Regexp  `yaml:"lacks,omitempty"`       // A regular expression that the whole file must not match.
	In       Region   `yaml:"in,omitempty"`          // Confines adds and removes to source code, outside comments and strings.
}

// A Region is the part of a change in which lines are matched. The zero value is all of it.
type Region string

// InCode is source code, less its comments and strings.
const InCode Region = "code"

// Choices lists the regions.
func (Region) Choices() []string { return []string{string(InCode)} }

// Expressions returns Adds, Removes, Contains and Lacks. Those that are not set are nil.
func (s Selector) Expressions() [4]*Regexp { return [4]*Regexp{s.Adds, s.Removes, s.Contains, s.Lacks} }

// ReadsContent reports whether paths and statuses alone do not say what s selects.
func (s Selector) ReadsContent() bool { return s.Expressions() != [4]*Regexp{} }

// Validate refuses an empty list, which could mean either all or none, and an "in" that would do nothing.
func (s Selector) Validate() error {
	if s.Paths != nil && len(s.Paths) == 0 {
		return errors.New(`"paths" is empty; list a pattern, or remove the key to select every path`)
	}
	if s.Status != nil && len(s.Status) == 0 {
		return errors.New(`"status" is empty; list a status, or remove the key to select every status`)
	}
	if s.In != "" && s.Adds == nil && s.Removes == nil {
		return errors.New(`"in" confines only "adds" and "removes"; set one of them, or remove it`)
	}
	return nil
}

// Covers reports whether f's present path is among the selector's paths.
func (s Selector) Covers(f File) bool {
	matches := func(ps Patterns) bool {
		// A folder pattern matches whatever lies below it, even a name that no file can have.
		return ps.Match(f.Path) || f.Submodule && ps.Match(f.Path+"/\x00")
	}
	return (s.Paths == nil || matches(s.Paths)) && !matches(s.Except)
}

// Picks reports whether the selector picks f by its paths and status.
//
// A rename touches both of its paths. Besides renamed, it is added when it
// enters the selector's paths, deleted when it leaves them, and modified when
// its content or mode changed.
func (s Selector) Picks(f File) bool {
	wants := func(status Status) bool { return s.Status == nil || slices.Contains(s.Status, status) }
	if f.Status != Renamed {
		return wants(f.Status) && s.Covers(f)
	}
	was, is := s.Covers(File{Path: f.OldPath, Submodule: f.Submodule}), s.Covers(f)
	return (was || is) &&
		(wants(Renamed) || f.Edited && wants(Modified) || !was && wants(Added) || !is && wants(Deleted))
}

// PickAmong returns the files that s [Selector.Picks]. With an error, it returns only those that are certain.
func (s Selector) PickAmong(files []File) (picked []File, err error) {
	for _, f := range files {
		if f.MaybeRenamed && s.dependsOnRename(f) {
			err = ErrRenamesUnknown
		} else if s.Picks(f) {
			picked = append(picked, f)
		}
	}
	return picked, err
}

// ErrRenamesUnknown is returned when a rule's outcome depends on a file that is [File.MaybeRenamed].
var ErrRenamesUnknown = errors.New("too many deleted and added files are past the end of GitHub's list " +
	"to learn which were renamed; split the change")

// dependsOnRename reports whether s might treat f differently if it were a rename.
func (s Selector) dependsOnRename(f File) bool {
	eitherWay := s.Status == nil || slices.Contains(s.Status, Renamed) && slices.Contains(s.Status, f.Status)
	return s.Covers(f) && (!eitherWay || s.Adds != nil || s.Removes != nil)
}

// Sees returns f as its lines are counted under s: a file that is moved into the selector's paths brings them all.
func (s Selector) Sees(f File) File {
	if f.Status == Renamed && !s.Covers(File{Path: f.OldPath, Submodule: f.Submodule}) {
		return f.AsEntered()
	}
	return f
}

// AsEntered returns a renamed file as one that is added with all its lines.
func (f File) AsEntered() File {
	return File{Path: f.Path, Status: Added, Blob: f.Blob, Submodule: f.Submodule, Entered: true}
}
