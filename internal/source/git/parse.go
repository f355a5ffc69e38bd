package git

import (
	"errors"
	"strconv"
	"strings"

	"github.com/gatepost-action/gatepost/internal/change"
)

var errDiffFormat = errors.New("git diff printed something unexpected; Gatepost needs git 2.31 or later")

// parseDiff reads the output of "git diff --raw --numstat -z": a raw record for
// each file, then their counts, which it adds to counts. A file that git considers binary has no count.
func parseDiff(output string, counts map[string]change.Count) ([]change.File, error) {
	var files []change.File
	for rest := fields(output); len(rest) > 0; {
		var used int
		if strings.HasPrefix(rest[0], ":") {
			var f change.File
			f, used = parseRaw(rest)
			files = append(files, f)
		} else {
			used = parseNumstat(rest, counts)
		}
		if used == 0 {
			return nil, errDiffFormat
		}
		rest = rest[used:]
	}
	for i, f := range files {
		// A rename that only reorders lines is 100% alike, yet edited.
		files[i].Edited = f.Status == change.Renamed && (f.Edited || counts[f.Path] != change.Count{})
	}
	change.SortFiles(files)
	return files, nil
}

// parseRaw reads ":MODE MODE ID ID STATUS" and one path, or two for a rename. It
// returns how many fields it used.
func parseRaw(fields []string) (f change.File, used int) {
	meta := strings.Split(fields[0], " ")
	if len(meta) != 5 || len(fields) < 2 {
		return f, 0
	}
	f.Path = fields[1]
	f.Submodule = change.KindOfMode(meta[0][1:]) == change.Submodule || change.KindOfMode(meta[1]) == change.Submodule
	onDisk := strings.Trim(meta[3], "0") == "" // or deleted
	if !onDisk && change.KindOfMode(meta[1]) == change.Regular {
		f.Blob = meta[3]
	}
	switch oldID, newID, status := meta[2], meta[3], meta[4]; status[0] {
	case 'A':
		f.Status = change.Added
	case 'D':
		f.Status = change.Deleted
	case 'R':
		if len(fields) < 3 {
			return f, 0
		}
		f.Status, f.OldPath, f.Path = change.Renamed, fields[1], fields[2]
		f.Edited = status != "R100" || meta[0][1:] != meta[1] || !onDisk && oldID != newID
		return f, 3
	default:
		f.Status = change.Modified
	}
	return f, 2
}

// parseNumstat reads "ADDED\tDELETED\tPATH"; for a rename the path is empty and
// two more fields follow. It returns how many fields it used.
func parseNumstat(fields []string, counts map[string]change.Count) (used int) {
	added, rest, _ := strings.Cut(fields[0], "\t")
	deleted, path, ok := strings.Cut(rest, "\t")
	if used = 1; !ok || path == "" && len(fields) < 3 {
		return 0
	}
	if path == "" {
		path, used = fields[2], 3
	}
	additions, addErr := strconv.Atoi(added)
	deletions, deleteErr := strconv.Atoi(deleted)
	if addErr == nil && deleteErr == nil {
		counts[path] = change.Count{Additions: additions, Deletions: deletions}
	}
	return used
}

// fields splits the output of a command run with -z.
func fields(output string) []string {
	if output == "" {
		return nil
	}
	return strings.Split(strings.TrimSuffix(output, "\x00"), "\x00")
}
