package spec

import (
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/format/text"
	"github.com/gatepost-action/gatepost/internal/paths"
)

// classify returns the dialect that a file is judged in, and whether the file is
// a spec without being named as one.
func (g Checker) classify(name string) (d *dialect, isSpec bool, err error) {
	d, isSpec, err = g.detect(name)
	if g.Dialect != "" && g.Dialect != d.name {
		d = dialectNamed(g.Dialect)
	}
	if len(g.Paths) > 0 {
		// A pattern that names a folder covers its pictures too.
		if isSpec = g.Paths.Match(name) && textExtensions[strings.ToLower(path.Ext(name))]; !isSpec {
			err = nil
		}
	}
	if g.Except.Match(name) {
		return d, false, nil
	}
	return d, isSpec, err
}

var textExtensions = setOf(".md .markdown .mdx .mdown .mkd .txt")

func (g Checker) detect(name string) (d *dialect, isSpec bool, err error) {
	if !isMarkdown(name) {
		return &plain, false, nil
	}
	for i := range dialects {
		d := &dialects[i]
		root, inside, ok := paths.Cut(name, d.home)
		if !ok || d.onRequest && g.Dialect != d.name {
			continue
		}
		isSpec := matchesAny(d.specs, inside)
		if !isSpec && !matchesAny([]string{d.territory}, inside) {
			continue
		}
		if marked, err := g.marked(d, root); marked || err != nil {
			return d, isSpec && !isCopy(root) && !isAside(inside), err
		}
	}
	return &plain, isPlainSpec(name), nil
}

// marked looks for the dialect's markers at the policy's revision, so that a
// change cannot pick a more lenient dialect for itself.
func (g Checker) marked(d *dialect, root string) (bool, error) {
	if d.markers == nil || g.Policy == nil {
		return d.markers == nil, nil
	}
	for _, marker := range d.markers {
		if path.Base(root) == marker { // older spec-kit keeps its specs inside
			root = path.Dir(root)
		}
		if _, err := g.Policy.Stat(path.Join(root, marker)); !errors.Is(err, fs.ErrNotExist) {
			return err == nil, err
		}
	}
	return false, nil
}

func matchesAny(globs []string, name string) bool {
	return slices.ContainsFunc(globs, func(glob string) bool { return doublestar.MatchUnvalidated(glob, name) })
}

var (
	plainPaths = change.MustPatterns("/specs/**/*.md", "**/docs/specs/**/*.md", "*.spec.md")
	archives   = setOf("archive archives archived")
	// sidelines are the other folders that hold no live plain specs.
	sidelines = setOf("done checklists contracts .specify")
	// aboutFolder are files that describe a folder; besideSpec, those that go with a spec.
	aboutFolder = setOf("readme index _index specs-index toc summary changelog contributing license agents claude")
	besideSpec  = setOf("history plan tasks todo research quickstart data-model implementation implementation-plan checklist notes ideas")
	// reportWords name what is written about a story, after its number or title.
	reportWords = setOf("retro retrospective")
)

func isPlainSpec(name string) bool {
	return plainPaths.Match(strings.ToLower(name)) && !isPlainAside(name)
}

// isCopy reports whether a folder holds another project, fixtures or templates.
func isCopy(folder string) bool {
	return paths.IsForeign(folder) || paths.Within(folder, "template", "templates")
}

// isPlainAside reports whether a file is a README, template, archive or companion.
func isPlainAside(name string) bool {
	stem := stemOf(name)
	return isCopy(path.Dir(name)) || inAny(name, archives) || inAny(name, sidelines) ||
		aboutFolder[stem] || besideSpec[stem] || strings.HasPrefix(stem, "readme.") || isTemplate(stem)
}

// isAside reports whether a file that matches a dialect's globs is still no spec.
// A feature's own folder may have any name, even "archive".
func isAside(inside string) bool {
	stem, folder := stemOf(inside), path.Dir(inside)
	if folder != "." && (keptInFolders[stem]) {
		return inAny(path.Dir(folder), archives) || isTemplate(path.Base(folder))
	}
	return inAny(inside, archives) || inAny(inside, byproducts) || aboutFolder[stem] || isTemplate(stem) || reportWords.hasAny(text.Words(stem))
}

// keptInFolders are the specs that take their name from their folder.
var keptInFolders = setOf("spec readme requirements bugfix proposal")

// byproducts are the folders in which agents leave their reports on stories.
var byproducts = setOf("completions reviews reports validation")

// inAny reports whether a path passes through a folder with one of these names.
func inAny(name string, folders set) bool {
	segments := strings.Split(strings.ToLower(name), "/")
	if isMarkdown(name) {
		segments = segments[:len(segments)-1]
	}
	return slices.ContainsFunc(segments, func(segment string) bool { return folders[strings.TrimLeft(segment, "_")] })
}

func stemOf(name string) string {
	return strings.ToLower(strings.TrimSuffix(path.Base(name), path.Ext(name)))
}

// isTemplate tells "000-spec-template" from "email-template", which is a spec
// about one.
func isTemplate(stem string) bool {
	words := text.Words(stem)
	return slices.Contains(words, "template") && !slices.ContainsFunc(words, func(word string) bool {
		return !isNumbering(word) && !templateKinds[word]
	})
}

var templateKinds = setOf("template spec specs specification feature story proposal rfc kep tep design plan tasks requirements prd bug tech new nnn nnnn")

func isMarkdown(name string) bool { return strings.EqualFold(path.Ext(name), ".md") }
