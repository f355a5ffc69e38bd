package english

import "slices"

// filePhrases form sets of files: "new *.js files under src/, except tests/".
func filePhrases() []production {
	nounFor := func(acts act) builder { return says(meaning{marks: changeNoun, acts: acts}) }
	return []production{
		{"Path", "PATH [Folder] | NAME Folder", nil},
		{"Paths", "Path [(And|Or|,) [a|an|the] Paths]", nil},
		{"Folders", "[the|either] [Folder] Paths", asFolders},
		{"Folders", "Both Paths", asFolders},
		{"Both", "both", marked(together)},
		{"InFolders", "In Folders [(And|Or) InFolders]", nil},

		{"Place", "InFolders | [anywhere] (in|to|into|from) [the|this] Repo | anywhere | Root | Outside", nil},
		{"Place", "(to|into) Folders", marked(inward)},
		{"Place", "(from|out of) Folders", marked(outward)},
		{"Place", "directly (In|to) Folders", marked(directly)},
		{"Place", "there | (in|to|from|under) (it|there|(that|this) Folder)", marked(refersBack)},
		{"Root", "[directly] (at|in|to) the ([Repo] root [Folder|level]|top level) [of the Repo]", marked(atRoot)},
		{"Root", "[directly] (at|in|to) the (top-level|top level) Folder [of the Repo]", marked(atRoot)},
		{"Outside", "([anywhere] outside [of]|not In|anywhere (but|except|other than) [In]) [the] Paths", asExceptions},

		{"Named", `(matching|named|called|(that|which) (match|matches)|whose (name|names|path|paths) (match|matches))
			[the (pattern|patterns|glob|globs) | a [LABEL] pattern (such as|like)] Paths`, nil},
		{"Named", `((ending|(that|which|whose (name|names)) (end|ends)) (in|with)|with the (extension|suffix)) Paths
			| with (a|the) Paths extension`, asSuffixes},
		{"Where", "[(that|which) (is|are|live|lives)|located] Place [Named] | Named [Place]", nil},

		{"Age", "new|brand-new|newly (added|created)|additional", marked(newFile)},
		{"Age", "existing|pre-existing|preexisting|already existing", marked(existing)},
		{"Adjective", "Age | Dones | new or AlsoDone | AlsoDone or new", nil},
		{"AlsoDone", "Dones", does(added)},
		{"Adjective", "single|one|individual", marked(perFile)},
		{"Adjective", "matching|corresponding|accompanying", marked(matching)},
		{"Adjective", "root|root-level|top-level", marked(atRoot)},
		{"Adjectives", "Adjective [Adjective]", nil},
		{"Kinds", "KIND [KIND] [KIND]", nil},
		{"Noun", "file|path", marked(singular)},
		{"Noun", "files|paths", marked(plural)},
		{"Pronoun", "anything|everything|something|[the] contents", marked(pronoun | determiner)},
		{"Them", "it|them|they|(these|those) [files]|(this|that) (file|Folder)", marked(refersBack)},
		{"Ones", "ones|one", marked(refersBack)},
		{"Others", "(anything|everything) else|[any|all] other (file|files|change|changes)", marked(others)},

		{"Bare", "[Adjectives] [Kinds] [Noun] Paths [Kinds] [Noun] [Place]", nil},
		{"Bare", "[Adjectives] (Kinds [Noun]|Noun) [Where] [Existing]", nil},
		{"Bare", "[Adjectives] LANGUAGE [source] Noun [[(that|which) (is|are)] Place]", nil},
		{"Existing", "(that|which) already (exist|exists)", marked(existing)},
		{"Bare", "([Kinds] Noun|Paths [Noun]) [(that|which) (is|are)] [newly] (added|created) (to|In) Folders", marked(newFile)},
		{"Bare", "([Kinds] Noun|Paths [Noun]) [InFolders] (that|which) Be [newly] (added|created)", marked(newFile)},
		{"Plain", "Pronoun new [Where]", marked(newFile)},
		{"Bare", "Age Ones [Place]", nil},
		{"Plain", "[Det] Bare | Pronoun [Where] | the contents of Paths | Them | Others | (these|the following) (files|paths|Folder) Paths", nil},
		{"Set", "Plain", asSet},
		{"Set", "[Det] [Adjective] [file|Kinds] Change [(to|of|on|In|affecting|touching) Plain | Outside | Root]", asSet},
		{"Set", "[Det] [Adjective] Paths Change", asSet},
		{"Set", "your Change", asSet},
		{"Set", "[Det] (patch|patches|contributions) (to|touching) Plain", compose(nounFor(edited), asSet)},
		{"Set", "[Det] (Removal [of Plain]|file Removal [(of|In) Plain]|Renaming [(of|In) Plain])", asSet},
		{"Set", "[Det] [Adjective] (Paths Entry|[Kinds] Entry (to|In) Plain)", asSet},
		{"Change", "(change|changes|edit|edits|modification|modifications|update|updates|alterations)", nounFor(edited)},
		{"Removal", "deletion|deletions|removal|removals", nounFor(deleted)},
		{"Removal", "addition|additions|creation", nounFor(added)},
		{"Renaming", "renames|renaming|moves", nounFor(renamed)},
		{"Entry", "entry|note|line|bump", says(meaning{marks: entry | changeNoun, acts: edited})},

		{"Sets", "Set [(And|Or|,) Sets]", distinctSets},
		{"Files", "Sets [Exception [,]]", attachExceptions},
		{"Exception", "[,] ButFor [(those|ones) (In|matching)|In] Sets", setsAsExceptions},
		{"Exception", `[,] [with] Paths [files] (excluded|excepted|aside|not counted|ignored
			|(left out of|excluded from) the (count|total))`, asExceptions},
	}
}

func asFolders(m meaning) (meaning, bool) {
	m.within, m.names = m.names, nil
	return m, true
}

func asExceptions(m meaning) (meaning, bool) { return meaning{except: m.names}, true }

func asSuffixes(m meaning) (meaning, bool) {
	m.names = slices.Clone(m.names)
	for i, name := range m.names {
		if name[0] != '*' {
			m.names[i] = "*" + name
		}
	}
	return m, true
}

func asSet(m meaning) (meaning, bool) {
	// "A single change" is the pull request, not a file.
	wholeChange := m.has(changeNoun) && m.has(perFile) && !m.has(singular|plural) && m.names == nil && m.within == nil
	return meaning{sets: []meaning{m}, marks: m.marks & together}, !wholeChange
}

// distinctSets refuses to start a new set in the middle of a list of paths, so
// that "new *.js or *.ts files in src/" is one set.
func distinctSets(m meaning) (meaning, bool) {
	if len(m.sets) < 2 {
		return m, true
	}
	first, second := m.sets[0], m.sets[1]
	if first.has(changeNoun) && !second.has(changeNoun|newFile|singular|plural) && second.kinds == nil {
		return m, false
	}
	if second.has(determiner|newFile|existing|changeNoun) || second.names == nil {
		return m, true
	}
	// In "a.md or *.js files in src/" both parses stand, so neither is read.
	named := first.names != nil && !slices.ContainsFunc(first.names, isGlob) && second.within != nil
	return m, (first.within != nil || first.has(changeNoun) || named) && (second.has(singular|plural) || second.kinds != nil)
}

func setsAsExceptions(m meaning) (meaning, bool) {
	var except []string
	for _, set := range m.sets {
		paths, ok := patternsOf(set)
		if !ok || paths == nil || set.except != nil || set.has(newFile|existing|refersBack|entry) || !set.acts.general() {
			return m, false
		}
		except = append(except, paths...)
	}
	return meaning{except: except}, true
}

// attachExceptions gives each exception to the sets that it can be a part of.
// It fails if there is no such set, which rules out most wrong parses.
func attachExceptions(m meaning) (meaning, bool) {
	m.sets = slices.Clone(m.sets)
	for _, exception := range m.except {
		attached := false
		for i, set := range m.sets {
			paths, _ := patternsOf(set)
			if paths == nil || slices.ContainsFunc(paths, func(p string) bool { return mayOverlap(p, exception) }) {
				if covers(set.except, exception) || paths != nil && coversAll([]string{exception}, paths) {
					return m, false
				}
				m.sets[i].except, attached = join(set.except, []string{exception}), true
			}
		}
		if !attached {
			return m, false
		}
	}
	m.except = nil
	return m, true
}
