// Package sample loads the repositories and pull requests in the top-level testdata folder.
package sample

import (
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"

	"go.yaml.in/yaml/v3"

	"github.com/gatepost-action/gatepost/internal/testutil/githubtest"
	"github.com/gatepost-action/gatepost/internal/testutil/gittest"
)

// A Sample is a repository with one pull request. Its fields are those of sample.yml.
type Sample struct {
	Dir         string `yaml:"-"`
	Title, Body string
	Deleted     []string
	Links       map[string]string // path to target
	Comments    []struct{ Login, Body string }
	Commands    map[string]string // golden file's name to command line
}

// Root returns the folder of the samples, in the checkout that this program was built from.
func Root() string {
	_, file, _, _ := runtime.Caller(0)
	return filepath.Join(file, "../../../../testdata")
}

// Load reads the sample of this name.
func Load(t gittest.T, name string) Sample {
	s := Sample{Dir: filepath.Join(Root(), name)}
	data, err := os.ReadFile(filepath.Join(s.Dir, "sample.yml"))
	if err == nil {
		err = yaml.Unmarshal(data, &s)
	}
	if err != nil {
		t.Fatalf("sample %s: %v", name, err)
	}
	return s
}

// Repo returns a new copy of the repository, with the pull request's branch checked out.
func (s Sample) Repo(t gittest.T) *gittest.Repo {
	head := Files(t, filepath.Join(s.Dir, "head"))
	for _, name := range s.Deleted {
		head[name] = gittest.Deleted
	}
	for name, target := range s.Links {
		head[name] = gittest.Symlink(target)
	}
	return gittest.New(t, Files(t, filepath.Join(s.Dir, "base")), head)
}

// Serve puts the pull request on a stand-in for GitHub.
func (s Sample) Serve(t gittest.T) *githubtest.Server {
	server := githubtest.New(t, s.Repo(t), githubtest.Options{Title: s.Title, Body: s.Body})
	for _, c := range s.Comments {
		server.AddComment(c.Login, c.Body, false)
	}
	return server
}

// Files reads every file under dir.
func Files(t gittest.T, dir string) gittest.Files {
	files, tree := gittest.Files{}, os.DirFS(dir)
	err := fs.WalkDir(tree, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := fs.ReadFile(tree, name)
		files[name] = string(data)
		return err
	})
	if err != nil {
		t.Fatalf("%s: %v", dir, err)
	}
	return files
}

// PrintPosts prints the check runs and comments that a server holds.
func PrintPosts(out io.Writer, server *githubtest.Server) {
	for _, check := range server.CheckRuns() {
		fmt.Fprintf(out, "\n== Check run %q: %s ==\n\n%s\n\n", check.Name, check.Conclusion, check.Title)
		for _, a := range check.Annotations {
			fmt.Fprintf(out, "%s:%d: %s: %s\n%s\n\n", a.Path, a.Line, a.Level, a.Title, a.Message)
		}
	}
	for _, comment := range server.Comments() {
		fmt.Fprintf(out, "== Comment by %s ==\n\n%s\n\n", comment.Login, comment.Body)
	}
}
