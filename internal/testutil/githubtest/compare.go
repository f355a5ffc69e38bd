package githubtest

import (
	"net/http"
	"strings"

	"github.com/google/go-github/v60/github"
)

// comparison is what head adds to base, before any limit is applied.
type comparison struct {
	base, head, mergeBase string
	commits               []*github.RepositoryCommit // oldest first
	files                 []*github.CommitFile
}

func (s *store) compare(base, head string) (*comparison, error) {
	var c comparison
	var err error
	if c.base, err = s.resolve(base); err != nil {
		return nil, err
	}
	if c.head, err = s.resolve(head); err != nil {
		return nil, err
	}
	mergeBase, err := s.git("merge-base", c.base, c.head)
	if err != nil {
		return nil, &apiError{http.StatusNotFound, "No common ancestor between " + base + " and " + head + "."}
	}
	c.mergeBase = strings.TrimSpace(mergeBase)
	if c.commits, err = s.log("--reverse", c.base+".."+c.head); err != nil {
		return nil, err
	}
	c.files, err = s.diff(c.mergeBase, c.head)
	return &c, err
}

func (s *Server) compare(w http.ResponseWriter, r *http.Request) error {
	base, head, ok := strings.Cut(r.PathValue("range"), "...")
	if !ok {
		return errNotFound
	}
	c, err := s.store.compare(base, head)
	if err != nil {
		return err
	}
	result := github.CommitsComparison{
		BaseCommit:      &github.RepositoryCommit{SHA: &c.base},
		MergeBaseCommit: &github.RepositoryCommit{SHA: &c.mergeBase},
		TotalCommits:    new(len(c.commits)),
		Commits:         c.commits[max(len(c.commits)-maxCommits, 0):],
	}
	if query := r.URL.Query(); query.Has("page") || query.Has("per_page") {
		result.Commits = page(w, r, c.commits, defaultPageSize)
	}
	if queryInt(r, "page") <= 1 {
		result.Files = atMost(c.files, maxComparedFiles)
	}
	return reply(w, http.StatusOK, result)
}

const emptyTree = "4b825dc642cb6eb9a060e54bf8d69288fbee4904"

var fileStatus = map[byte]string{'A': "added", 'D': "removed", 'M': "modified", 'R': "renamed", 'T': "changed"}

// diff lists the files that differ between two commits, as GitHub presents them.
func (s *store) diff(from, to string) ([]*github.CommitFile, error) {
	out, err := s.git("diff-tree", "-r", "-z", "-M", "-l0", "--raw", "--patch", from, to)
	if err != nil {
		return nil, err
	}
	raw, text, _ := strings.Cut(out, "\x00\x00")
	fields, patches := strings.Split(raw, "\x00"), strings.Split(text, "\ndiff --git ")

	var files []*github.CommitFile
	for len(fields) > 1 {
		meta := strings.Fields(fields[0]) // old mode, new mode, old SHA, new SHA, status
		letter := meta[4][0]
		file := &github.CommitFile{Filename: new(fields[1]), SHA: new(meta[3]), Status: new(fileStatus[letter])}
		fields = fields[2:]
		patch := hunks(patches[0])
		patches = patches[1:]

		switch letter {
		case 'D':
			file.SHA = new(meta[2])
		case 'R':
			file.PreviousFilename, file.Filename = file.Filename, new(fields[0])
			fields = fields[1:]
		case 'T': // git prints a deletion and then an addition
			patch += hunks(patches[0])
			patches = patches[1:]
		}

		added, deleted := strings.Count(patch, "\n+"), strings.Count(patch, "\n-")
		file.Additions, file.Deletions, file.Changes = new(added), new(deleted), new(added+deleted)
		if patch != "" && len(patch) <= maxPatchBytes && added+deleted <= maxPatchLines {
			file.Patch = new(patch[1:])
		}
		files = append(files, file)
	}
	return files, nil
}

// hunks returns one file's patch without its header. Each line is preceded, not followed, by a newline.
// Binary files and pure renames have no hunks.
func hunks(patch string) string {
	start := strings.Index(patch, "\n@@")
	if start < 0 {
		return ""
	}
	return strings.TrimSuffix(patch[start:], "\n")
}
