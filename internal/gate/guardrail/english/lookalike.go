package english

import (
	"path"
	"slices"
	"strings"
)

const (
	fileWords   = "file files folder folders directory directories dir"
	changeWords = "change changes edit edits modification modifications updates"
	importVerbs = `add adds adding added introduce introduces introducing introduced new no use uses using remove removes removing removed
		bump bumps bumping bumped put insert include includes contain contains ban forbid forbidden banned prohibited allowed`
	pathLeads = `in under inside within below outside into edit edits editing modify modifies modifying touch touches touching
		change changes changing update updates updating delete deletes rename renames commit`
)

// dropLookalikes unmarks the libraries, import paths, calls and routes that are
// only spelt like paths, unless the words around them say that they are files.
func dropLookalikes(tokens []token) {
	imports := hasWord(tokens, importVerbs)
	inList := func(t token) bool { return t.path != "" || among(t.word, ", and or nor the a an any") }
	written := slices.Clone(tokens)
	for i, t := range written {
		if t.path == "" || isGlob(t.path) || strings.HasSuffix(t.path, "/") {
			continue
		}
		first, last := i, i
		for first > 0 && inList(written[first]) {
			first--
		}
		for last < len(written)-1 && inList(written[last]) {
			last++
		}
		lead := written[first].word
		edited := first > 0 && among(lead, "to of") && among(written[first-1].word, changeWords)
		if edited && !likeAddress(t.path) || among(lead, fileWords) || among(written[last].word, fileWords) {
			continue
		}
		if likeAddress(t.path) || imports && likeLibrary(t.path) && !among(lead, pathLeads) {
			tokens[i].path = ""
		}
	}
}

// likeAddress reports whether p may be an import path with a host, or a route.
func likeAddress(p string) bool {
	first, rest, nested := strings.Cut(p, "/")
	if first == "" {
		return isFolder(p) && !strings.HasPrefix(rest, ".")
	}
	return nested && among(path.Ext(first), ".com .org .net .io .in .dev .co .land")
}

// likeLibrary reports whether p may be a package, a part of one, or a call.
func likeLibrary(p string) bool {
	if first, _, nested := strings.Cut(p, "/"); nested {
		return isFolder(p) && !among(first, folderNames) && !strings.HasPrefix(p, ".")
	}
	stem, extension, _ := strings.Cut(strings.ToLower(p), ".")
	return stem != "" && (among(extension, "js map patch") || among(stem, "res req resp response request ctx this self "+codeObjects))
}

func hasWord(tokens []token, list string) bool {
	return slices.ContainsFunc(tokens, func(t token) bool { return among(t.word, list) })
}
