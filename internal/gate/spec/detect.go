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

// classify returns a file's dialect, and whether detection or the policy's patterns select it as a spec.
func (g Checker) classify(name string) (d *dialect, isSpec bool, err error) {
	d, isSpec, err = g.detect(name)
	if g.Dialect != "" && g.Dialect != d.name {
		d = dialectNamed(g.Dialect)
	}
	if len(g.Paths) > 0 {
		// A folder pattern also matches images, which are not specs.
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

var documentExtensions = setOf(".rst .adoc .asciidoc .org .tex .textile .wiki .html .htm .docx .odt .pdf .ipynb .feature")

// isInOtherFormat reports whether a file that the policy's patterns match is no Markdown, and yet no image or sample
// beside a spec: it is a document, or a pattern names its extension.
func (g Checker) isInOtherFormat(name string) bool {
	extension := strings.ToLower(path.Ext(name))
	isNamed := func(p change.Pattern) bool {
		return extension != "" && strings.HasSuffix(strings.ToLower(p.String()), extension)
	}
	return !textExtensions[extension] && (documentExtensions[extension] || slices.ContainsFunc(g.Paths, isNamed))
}

func (g Checker) detect(name string) (d *dialect, isSpec bool, err error) {
	if !isMarkdown(name) {
		return &plain, false, nil
	}
	for i := range dialects {
		d := &dialects[i]
		root, inside, ok := paths.Cut(name, d.folder)
		if !ok || d.onRequest && g.Dialect != d.name {
			continue
		}
		isSpec := d.selects(inside)
		if !isSpec && !matchesAny([]string{d.reserved}, inside) {
			continue
		}
		if found, err := g.hasMarker(d, root); found || err != nil {
			return d, isSpec && !isExcludedFolder(root) && !isNonSpec(inside), err
		}
	}
	if story.selects(strings.ToLower(path.Base(name))) {
		if root, inside, found, err := g.storyFolders.Cut(name); found || err != nil {
			return &story, found && !isExcludedFolder(root) && !isNonSpec(inside), err
		}
	}
	return &plain, isPlainSpec(name), nil
}

// hasMarker reports whether one of the dialect's marker folders is in root. It looks at the policy's revision, so that a
// change cannot pick a more lenient dialect for itself.
func (g Checker) hasMarker(d *dialect, root string) (bool, error) {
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
	if d.markersAbove && root != "." {
		return g.hasMarker(d, path.Dir(root))
	}
	return false, nil
}

func matchesAny(globs []string, name string) bool {
	return slices.ContainsFunc(globs, func(glob string) bool { return doublestar.MatchUnvalidated(glob, name) })
}

var (
	plainPaths = change.MustPatterns("/specs/**/*.md", "**/docs/specs/**/*.md", "*.spec.md")
	archives   = setOf("archive archives archived attic deprecated obsolete")
	// nonSpecFolders are the folders, besides archives, whose files are not plain specs.
	nonSpecFolders = setOf("done checklists contracts .specify")
	// folderDocs describe a folder, and companionDocs accompany a spec.
	folderDocs    = setOf("readme index _index specs-index toc summary changelog contributing license agents claude")
	companionDocs = setOf("history plan tasks todo research quickstart data-model implementation implementation-plan checklist notes ideas")
	// retroWords mark a retrospective, whose name otherwise looks like a story's.
	retroWords = setOf("retro retrospective")
)

func isPlainSpec(name string) bool {
	return plainPaths.Match(strings.ToLower(name)) && !isPlainNonSpec(name) && !isWorkingNote(name)
}

// isExcludedFolder reports whether a folder holds another project, fixtures or templates.
func isExcludedFolder(folder string) bool {
	return paths.IsForeign(folder) || paths.Within(folder, "template", "templates")
}

// isPlainNonSpec reports whether a file is a README, template, archive or companion.
func isPlainNonSpec(name string) bool {
	stem := stemOf(name)
	return isExcludedFolder(path.Dir(name)) || inAnyFolder(name, archives) || inAnyFolder(name, nonSpecFolders) ||
		folderDocs[stem] || companionDocs[stem] || strings.HasPrefix(stem, "readme.") || isTemplate(stem)
}

// isNonSpec reports whether a file is not a spec, although it matches a dialect's globs. A feature's own folder may have
// any name, even "archive".
func isNonSpec(inside string) bool {
	stem, folder := stemOf(inside), path.Dir(inside)
	if folder != "." && namedByFolder[stem] {
		return inAnyFolder(path.Dir(folder), archives) || isTemplate(path.Base(folder))
	}
	return inAnyFolder(inside, archives) || inAnyFolder(inside, reportFolders) || folderDocs[stem] ||
		isTemplate(stem) || retroWords.hasAny(text.Words(stem))
}

// namedByFolder are the specs that take their name from their folder.
var namedByFolder = setOf("spec readme requirements bugfix proposal")

// reportFolders are the folders in which agents leave their reports on stories.
var reportFolders = setOf("completions reviews reports validation")

// inAnyFolder reports whether a path passes through a folder with one of these names, perhaps with a version or a year:
// "_archive-v2".
func inAnyFolder(name string, folders set) bool {
	segments := strings.Split(strings.ToLower(name), "/")
	if isMarkdown(name) {
		segments = segments[:len(segments)-1]
	}
	return slices.ContainsFunc(segments, func(segment string) bool {
		kind, suffix, _ := strings.Cut(strings.TrimLeft(segment, "_"), "-")
		return folders[kind] && strings.Trim(suffix, "v0123456789-.") == ""
	})
}

func stemOf(name string) string {
	return strings.ToLower(strings.TrimSuffix(path.Base(name), path.Ext(name)))
}

// isTemplate accepts "000-spec-template" but not "email-template", which is a spec about a template.
func isTemplate(stem string) bool {
	words := text.Words(stem)
	return slices.Contains(words, "template") && !slices.ContainsFunc(words, func(word string) bool {
		return !isNumbering(word) && !templateKinds[word]
	})
}

var templateKinds = setOf(`template spec specs specification feature story proposal rfc kep tep design plan tasks requirements
	prd bug tech new nnn nnnn`)

func isMarkdown(name string) bool { return strings.EqualFold(path.Ext(name), ".md") }
