package git

import (
	"bufio"
	"bytes"
	"io"
	"math"
	"strconv"
	"strings"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/format/diff"
)

// patchFormat has one line of context, since with none git places some hunks differently from GitHub.
var patchFormat = []string{"-U1", "--indent-heuristic", "--submodule=short", "--src-prefix=a/", "--dst-prefix=b/"}

// patches returns the hunks of each file, which it parses while git writes the next. List is what the other formats print
// before them, with -z.
func (r *Repo) patches(revisions []string, otherFormats ...string) (list string, patches map[string]change.Hunks, err error) {
	err = r.stream(nil, func(out io.Reader) (err error) {
		list, patches, err = readPatches(bufio.NewReaderSize(out, 1<<16), otherFormats != nil)
		return err
	}, diffArguments(revisions, append(otherFormats, patchFormat...)...)...)
	return list, patches, err
}

// readPatches leaves out a file whose type changed, which comes in two halves, and a patch with a NUL, which may be UTF-16 that
// .gitattributes had diffed as bytes.
func readPatches(in *bufio.Reader, hasList bool) (list string, patches map[string]change.Hunks, err error) {
	patches = map[string]change.Hunks{}
	var listed strings.Builder
	for hasList { // an empty field ends it
		field, err := in.ReadBytes(0)
		if len(field) <= 1 || err != nil {
			break
		}
		listed.Write(field)
	}
	sections := bufio.NewScanner(in)
	sections.Buffer(make([]byte, in.Size()), math.MaxInt)
	sections.Split(scanUpTo("\ndiff --git ", len("\n"))) // a hunk's lines all have a prefix, so none is mistaken for a header
	for sections.Scan() {
		path, patch := cutHeader(sections.Text())
		if _, twice := patches[path]; twice {
			delete(patches, path)
		} else if path != "" && !strings.Contains(patch, "\x00") {
			patches[path] = diff.ParsePatch(patch)
		}
	}
	return listed.String(), patches, sections.Err()
}

// scanUpTo ends each token so many bytes into the next marker.
func scanUpTo(marker string, into int) bufio.SplitFunc {
	header, searched := []byte(marker), 0
	return func(data []byte, atEOF bool) (int, []byte, error) {
		end := len(data)
		if i := bytes.Index(data[searched:], header); i >= 0 {
			end = searched + i + into
		} else if !atEOF || end == 0 {
			searched = max(end-len(header), 0)
			return 0, nil, nil
		}
		searched = 0
		return end, data[:end], nil
	}
}

// cutHeader returns the path and the hunks of one file's patch. A patch without hunks has no path.
func cutHeader(section string) (path, hunks string) {
	_, rest, _ := strings.Cut(section, "\n--- ")
	oldName, rest, _ := strings.Cut(rest, "\n+++ ")
	name, hunks, _ := strings.Cut(rest, "\n")
	if name == "/dev/null" {
		name = oldName
	}
	name = strings.TrimSuffix(name, "\t") // git ends a name that holds a space with one
	if unquoted, err := strconv.Unquote(name); err == nil {
		name = unquoted
	}
	_, path, _ = strings.Cut(name, "/") // after the prefix "a" or "b"
	return path, hunks
}
