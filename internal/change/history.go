package change

import "strings"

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

// Leaving returns those of files that were deleted or renamed from path, or from
// below it.
func Leaving(path string, files []File) []File {
	var left []File
	for _, f := range files {
		rest, ok := strings.CutPrefix(f.PathBefore(), path)
		if ok && (rest == "" || rest[0] == '/') && (f.Status == Deleted || f.Status == Renamed) {
			left = append(left, f)
		}
	}
	return left
}
