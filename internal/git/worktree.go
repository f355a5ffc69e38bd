package git

import (
	"slices"
	"strings"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/disk"
)

// WorkTree returns the files on disk. It lists what "git add --all" would commit.
func (r *Repo) WorkTree() change.Tree {
	return disk.NewListedTree(r.Root, func() ([]string, error) {
		out, err := r.run("ls-files", "-z", "-t", "--cached", "--deleted", "--others", "--exclude-standard")
		var paths []string
		removed := map[string]bool{}
		for _, field := range fields(out) {
			tag, path, _ := strings.Cut(field, " ")
			if tag == "R" {
				removed[path] = true
			}
			paths = append(paths, strings.TrimSuffix(path, "/"))
		}
		slices.Sort(paths)
		return slices.DeleteFunc(slices.Compact(paths), func(path string) bool { return removed[path] }), err
	})
}

func (r *Repo) untracked() ([]string, error) {
	out, err := r.run("ls-files", "-z", "--others", "--exclude-standard")
	paths := fields(out)
	for i := range paths {
		paths[i] = strings.TrimSuffix(paths[i], "/") // a nested repository
	}
	return paths, err
}
