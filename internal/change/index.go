package change

import (
	"index/suffixarray"
	"slices"
)

// An Index finds the changed files that patterns may match, without trying each.
type Index struct {
	files  []File
	starts []int // of each file's paths in the text
	text   *suffixarray.Index
}

func NewIndex(files []File) Index {
	ix := Index{files: files}
	var text []byte
	for _, f := range files {
		ix.starts = append(ix.starts, len(text))
		text = append(text, f.Path+"\x00"+f.OldPath+"\x00"...)
	}
	ix.text = suffixarray.New(text)
	return ix
}

// Candidates returns files in order, among which are all that the patterns match. No patterns stand for all files.
func (ix Index) Candidates(ps Patterns) (files []File) {
	if ps == nil {
		return ix.files
	}
	var found []int
	for _, p := range ps {
		for _, g := range p.globs {
			if g.literal == "" {
				return ix.files
			}
			for _, offset := range ix.text.Lookup([]byte(g.literal), -1) {
				next, _ := slices.BinarySearch(ix.starts, offset+1)
				found = append(found, next-1)
			}
		}
	}
	slices.Sort(found)
	for _, i := range slices.Compact(found) {
		files = append(files, ix.files[i])
	}
	return files
}
