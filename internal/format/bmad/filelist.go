package bmad

import (
	"cmp"
	"strings"
	"unicode/utf8"

	"github.com/gatepost-action/gatepost/internal/format/markdown"
	"github.com/gatepost-action/gatepost/internal/lazy"
)

// An Action is what a story says was done to a file.
type Action string

// The actions. Listed is for a file that no word describes.
const (
	Created  Action = "created"
	Modified Action = "modified"
	Deleted  Action = "deleted"
	Listed   Action = "listed"
)

// A Claim is an entry of a File List.
type Claim struct {
	Path   string // clean, with forward slashes; may end in "/" or hold a glob
	Line   int
	Action Action
}

var (
	fileListTitle = lazy.Regexp(`^(?:files? list|list of files|(?:changed|modified|new|created|deleted) files$|` +
		`files (?:changed|touched|created|modified|deleted|created (?:and |or )?modified|modified (?:and |or )?created)$)`)

	margin     = lazy.Regexp(`^[\s\x{a0}>│├└─]*(?:(?:[|+\x60]--|\|  )\s*)*`)
	bullet     = lazy.Regexp(`^(?:[-*+•]|\d+[.)])\s+`)
	decoration = lazy.Regexp(`^(?:\[[xX]\]|[\p{So}\x{fe0f}\s])+`)
)

// readFileLists returns the claims of the story's File Lists. A list in the Dev Agent Record wins over one elsewhere, which
// is only the plan. Sections such as "Files Modified" count only if no File List has a claim.
func readFileLists(doc *markdown.Document, record []markdown.Section, status Status) []Claim {
	var reported, others, summarised []Claim
	for _, s := range sections(doc, fileListTitle().MatchString) {
		inRecord := within(record, s.Body.Start)
		named := strings.Contains(words(s.Title), "list")
		if !inRecord && !named && (s.IsLabel() || !status.Finished()) {
			continue
		}
		list := fileList{actionReader: actionReader{finished: status.Finished()}}
		list.open = []group{{action: list.label(s.Title)}}
		list.read(doc, s.Body)
		switch {
		case !named:
			summarised = append(summarised, list.claims...)
		case inRecord:
			reported = append(reported, list.claims...)
		default:
			others = append(others, list.claims...)
		}
	}
	for _, claims := range [][]Claim{reported, others, summarised} {
		if len(claims) > 0 {
			return dedupeClaims(claims)
		}
	}
	return nil
}

// dedupeClaims keeps one claim for each path: the first, unless a later one deletes the file or restores it.
func dedupeClaims(claims []Claim) []Claim {
	var kept []Claim
	index := map[string]int{}
	for _, c := range claims {
		if i, ok := index[c.Path]; !ok {
			index[c.Path] = len(kept)
			kept = append(kept, c)
		} else if (c.Action == Deleted) != (kept[i].Action == Deleted) {
			kept[i] = c
		}
	}
	return kept
}

// A group is a heading, label or entry of a File List. The lines of greater rank that follow it inherit its fields.
type group struct {
	rank        int
	action      Action
	folder      string // that the paths under it start from
	labelFolder string // a folder that its label mentions, which they may start from
	file        bool   // the group is a file, so the lines under it are notes
}

// Headings have the ranks 1 to 6. These follow.
const (
	outerLabelRank = 7 + iota // "Created:" over "Client:" and "Server:"
	labelRank
	entryRank // plus the indent
)

// A fileList reads one File List, line by line.
type fileList struct {
	actionReader
	open   []group
	claims []Claim
}

func (l *fileList) read(doc *markdown.Document, body markdown.Span) {
	bareLabel := false // whether the last line was a label that gave an action
	for n, line := range visibleLines(doc, body) {
		text, _, _ := strings.Cut(line.In(doc.Text), "<!--")
		if isTableHeader(doc, n) {
			continue
		}
		if line.Start == body.Start {
			text = strings.TrimLeft(text, "*_: ")
		}
		indent := margin().FindString(text)
		text = strings.TrimSpace(text[len(indent):])
		mark := bullet().FindString(text)
		text = decoration().ReplaceAllString(text[len(mark):], "")
		rank := entryRank + utf8.RuneCountInString(indent) + 3*strings.Count(indent, "\t")
		title := strings.TrimLeft(text, "#")
		paths, action := l.entry(strings.TrimSpace(title))
		switch {
		case title != text && !isCode(doc, line):
			rank = len(text) - len(title)
		case indent+mark != "" || text == "" || text[0] == '|':
		case len(paths) == 0 && (isLabel(text) || l.label(text) != ""),
			len(paths) == 1 && isLabel(text) && strings.HasSuffix(paths[0].Path, "/"):
			rank = labelRank
		}
		if len(paths) > 0 {
			l.add(paths, action, rank, n)
			bareLabel = false
			continue
		}
		action = l.label(title)
		if rank == labelRank && action != "" {
			l.enter(outerLabelRank, "")
		} else if rank == labelRank && bareLabel {
			l.open[len(l.open)-1].rank = outerLabelRank
		}
		g := l.enter(rank, action)
		g.labelFolder = cmp.Or(folderIn(title), g.labelFolder)
		l.open = append(l.open, g)
		bareLabel = rank == labelRank && action != "" && isLabel(text)
	}
}

func isLabel(text string) bool {
	return strings.HasSuffix(text, "**") || strings.HasSuffix(strings.TrimRight(text, "*_"), ":")
}

// folderIn returns the folder that a label such as "Client (web/src/)" mentions.
func folderIn(label string) string {
	for word := range strings.FieldsSeq(label) {
		if p, ok := cleanPath(strings.Trim(word, "`*():")); ok && strings.HasSuffix(p, "/") {
			return p
		}
	}
	return ""
}

// enter closes the groups of the same or a greater rank, and returns a new one that inherits from its parent.
func (l *fileList) enter(rank int, action Action) group {
	for len(l.open) > 0 && l.open[len(l.open)-1].rank >= rank {
		l.open = l.open[:len(l.open)-1]
	}
	var g group
	if len(l.open) > 0 {
		g = l.open[len(l.open)-1]
	}
	g.rank = rank
	if g.action != disclaimed {
		g.action = cmp.Or(action, g.action)
	}
	return g
}

// add records the paths of a line.
func (l *fileList) add(paths []Claim, action Action, rank, line int) {
	g := l.enter(rank, action)
	if g.file {
		return
	}
	for i, c := range paths {
		whole := isAbsolute(c.Path)
		if !whole && !sharesTopFolder(c.Path, g.folder) {
			paths[i].Path = g.folder + c.Path
		}
		if g.action != disclaimed && (whole || g.labelFolder == "" || sharesTopFolder(paths[i].Path, g.labelFolder)) {
			l.claims = append(l.claims, Claim{paths[i].Path, line, cmp.Or(c.Action, g.action, Listed)})
		}
	}
	if last := paths[len(paths)-1].Path; strings.HasSuffix(last, "/") {
		g.folder = last
	} else {
		g.file = true
	}
	l.open = append(l.open, g)
}

// sharesTopFolder reports whether p starts with the first segment of folder.
func sharesTopFolder(p, folder string) bool {
	top, _, _ := strings.Cut(folder, "/")
	return strings.HasPrefix(p, top+"/")
}
