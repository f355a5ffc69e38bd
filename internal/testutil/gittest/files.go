package gittest

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Files maps slash-separated paths to their contents.
type Files map[string]string

// Deleted, as a file's content, removes that file or folder.
const Deleted = "\x00gittest deleted"

const (
	symlinkPrefix   = "\x00gittest symlink "
	submodulePrefix = "\x00gittest submodule "
)

// Symlink returns the content that makes a path a symbolic link to target.
func Symlink(target string) string { return symlinkPrefix + target }

// Submodule returns the content that makes a path a submodule at commit sha.
func Submodule(sha string) string { return submodulePrefix + sha }

// names lists deletions first, so that a folder can replace a file in one step.
func (f Files) names() []string {
	var deleted, written []string
	for _, name := range slices.Sorted(maps.Keys(f)) {
		if f[name] == Deleted {
			deleted = append(deleted, name)
		} else {
			written = append(written, name)
		}
	}
	return append(deleted, written...)
}

func writeFile(path, content string) error {
	// Removing first keeps a write from going through a link.
	if err := os.RemoveAll(path); err != nil || content == Deleted {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	if target, ok := strings.CutPrefix(content, symlinkPrefix); ok {
		return os.Symlink(target, path)
	}
	if strings.HasPrefix(content, submodulePrefix) {
		return os.Mkdir(path, 0o755)
	}
	return os.WriteFile(path, []byte(content), 0o644)
}

var pathEscaper = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`)

// importStream describes one commit in the language of git fast-import.
func importStream(branch, parent string, files Files) string {
	var b strings.Builder
	data := func(s string) { fmt.Fprintf(&b, "data %d\n%s\n", len(s), s) }

	fmt.Fprintf(&b, "commit refs/heads/%s\ncommitter %s <%s> %s\n", branch, authorName, authorEmail, commitDate)
	data(message + "\n")
	if parent != "" {
		fmt.Fprintf(&b, "from %s\n", parent)
	}
	for _, name := range files.names() {
		path, content := `"`+pathEscaper.Replace(name)+`"`, files[name]
		switch {
		case content == Deleted:
			fmt.Fprintf(&b, "D %s\n", path)
		case strings.HasPrefix(content, submodulePrefix):
			fmt.Fprintf(&b, "M 160000 %s %s\n", content[len(submodulePrefix):], path)
		case strings.HasPrefix(content, symlinkPrefix):
			fmt.Fprintf(&b, "M 120000 inline %s\n", path)
			data(content[len(symlinkPrefix):])
		default:
			fmt.Fprintf(&b, "M 100644 inline %s\n", path)
			data(content)
		}
	}
	return b.String()
}
