// Package change holds the facts that gates judge: which files changed, the
// trees before and after, and the selectors that pick files out.
//
// It fetches nothing. The git and github packages implement its interfaces,
// lazily and safely for concurrent use, so a fact costs nothing until a rule
// asks for it.
package change

import (
	"cmp"
	"slices"
	"strings"
)

// A Change is the difference between a merge base and a head.
type Change struct {
	// Files are in path order; see [SortFiles].
	Files []File
	// Head is the commit being judged. It is empty for uncommitted work.
	Head string

	Before Tree // at the merge base
	After  Tree // at the head
	Base   Tree // at the tip of the base branch

	// Links returns the paths of the links at the base. It is nil where there can be none.
	Links func() ([]string, error)

	Context
	// Notes are what the source has to say in the report, such as what it compared.
	Notes []string

	Lines Lines
	// Ration, which is nil where reading costs no requests, implements [Change.Edits].
	Ration func(requests int) Edits
	// History leads up to the head, or to the last commit under uncommitted work.
	// It is nil where there is none.
	History History

	memo *memo
}

// A File is one changed path. A rename is one File with two paths.
type File struct {
	Path    string
	OldPath string // only of a renamed file
	Status  Status
	// Edited reports that a renamed file's content or mode changed too.
	Edited bool
	// Blob is git's id for a regular file at the head, if the source already knew it. It saves reading the file.
	Blob string
	// MaybeRenamed marks an added or deleted file that may be one end of a rename,
	// where the source could not tell. See [ErrRenamesUnknown].
	MaybeRenamed bool
	// Entered marks a renamed file that is taken as added; see [Selector.Sees]. Its patch does not give its lines.
	Entered bool
	// Submodule reports that the path is or was one. To patterns it is a folder.
	Submodule bool
}

// A Status is what a change did to a file.
type Status string

// The statuses. A change of mode or type is Modified.
const (
	Added    Status = "added"
	Modified Status = "modified"
	Deleted  Status = "deleted"
	Renamed  Status = "renamed"
)

func (Status) Choices() []string {
	return []string{string(Added), string(Modified), string(Deleted), string(Renamed)}
}

// PathBefore returns where the file stood at the merge base, if anywhere.
func (f File) PathBefore() string {
	if f.Status == Added {
		return ""
	}
	return cmp.Or(f.OldPath, f.Path)
}

// PathAfter returns where the file stands at the head, if anywhere.
func (f File) PathAfter() string {
	if f.Status == Deleted {
		return ""
	}
	return f.Path
}

// SortFiles puts files in the order that makes reports the same from every source.
func SortFiles(files []File) {
	slices.SortFunc(files, func(a, b File) int { return cmp.Compare(a.Path, b.Path) })
}

// History knows the paths that the commits up to a head have removed. Ask it only
// about paths that the head lacks, and sparingly: an answer may cost requests.
type History interface {
	// Removal returns the deletions and renames with which a file, or the last
	// files of a folder, left the repository. There are none if it was never there.
	Removal(path string) ([]File, error)
	// RemovedEndingIn returns a removed file or folder whose last segments are tail,
	// or "". The likely paths come first, and a source that cannot search tries
	// only those.
	RemovedEndingIn(tail string, likely []string) (string, error)
	// Shallow reports that older commits are missing, so that no answer proves
	// that a path was never there.
	Shallow() (bool, error)
}

// RemovedFrom returns the files that were deleted or renamed from path, or from below it.
func RemovedFrom(path string, files []File) []File {
	var left []File
	for _, f := range files {
		rest, ok := strings.CutPrefix(f.PathBefore(), path)
		if ok && (rest == "" || rest[0] == '/') && (f.Status == Deleted || f.Status == Renamed) {
			left = append(left, f)
		}
	}
	return left
}
