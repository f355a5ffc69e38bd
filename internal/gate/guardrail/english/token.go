package english

import (
	"slices"
	"strings"
	"unicode"
)

// A token is a word, a mark of punctuation, or a literal such as a path.
type token struct {
	text       string // as written, without its quotes
	word       string // in lower case; empty if quoted
	path       string // the pattern that it stands for, if any
	code       string // the piece of code that it stands for, if any
	start, end int    // in the description
}

// A sentence is a stretch of the description that is parsed on its own. A
// semicolon, colon or dash ends one too, and the next then continues it.
type sentence struct {
	text      string
	tokens    []token
	continues bool
}

var closingQuote = map[rune]string{'`': "`", '"': `"`, '\'': "'", '“': "”", '‘': "’"}

func tokenize(text string) []token {
	var tokens []token
	for at := 0; ; {
		rest := strings.TrimLeftFunc(text[at:], unicode.IsSpace)
		if rest == "" {
			return tokens
		}
		start := len(text) - len(rest)
		next, size := scan(rest)
		at = start + size
		for _, t := range next {
			t.start, t.end = start, at
			tokens = append(tokens, t)
		}
	}
}

// scan returns the tokens that the first size bytes of text stand for.
func scan(text string) (tokens []token, size int) {
	for opening, closing := range closingQuote {
		if rest, ok := strings.CutPrefix(text, string(opening)); ok {
			if inner, after, ok := strings.Cut(rest, closing); ok && inner != "" {
				return []token{literal(token{text: inner})}, len(text) - len(after)
			}
		}
	}
	for _, mark := range []string{"—", "–", "(", ")", ",", ";"} {
		if strings.HasPrefix(text, mark) {
			return expand(mark), len(mark)
		}
	}
	chunk := text
	if end := strings.IndexFunc(text, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune("—–;", r) }); end > 0 {
		chunk = text[:end]
	}
	word := strings.TrimRight(chunk, ".,:!?)")
	if word == "" {
		word = chunk[:1]
	} else if strings.HasSuffix(word, "(") && len(chunk) > len(word) && chunk[len(word)] == ')' {
		word += ")"
	}
	return expand(word), len(word)
}

// expand returns the tokens of one word, writing out a contraction or a run of verbs such as add/remove.
func expand(text string) []token {
	word := strings.ReplaceAll(strings.ToLower(text), "’", "'")
	if long, ok := expansions[word]; ok {
		word = long
	} else if stem, ok := strings.CutSuffix(word, "n't"); ok {
		word = stem + " not"
	} else if parts := strings.Split(word, "/"); len(parts) > 1 && every(parts, isVerb) {
		word = strings.Join(parts, " or ")
	} else {
		return []token{literal(token{text: text, word: word})}
	}
	var tokens []token
	for w := range strings.FieldsSeq(word) {
		tokens = append(tokens, token{text: text, word: w})
	}
	return tokens
}

var expansions = map[string]string{
	"can't": "can not", "cannot": "can not", "won't": "will not", "shan't": "shall not",
	"it's": "it is", "they're": "they are", "that's": "that is", "you're": "you are", "there's": "there is",
	"we're": "we are", "nothing": "no anything", "nobody": "no one", "and/or": "or", "&": "and", "+": "plus",
	"–": "—", "-": "—", "--": "—", "!": ".",
	"<=": "at most", "≤": "at most", ">=": "at least", "≥": "at least", "<": "less than", ">": "more than",
}

// split cuts a description into sentences.
func split(description string) []sentence {
	var sentences []sentence
	var current sentence
	start, end := -1, 0
	finish := func(continues bool) {
		for len(current.tokens) > 0 && current.tokens[len(current.tokens)-1].word == "," {
			current.tokens = current.tokens[:len(current.tokens)-1]
		}
		if len(current.tokens) > 0 {
			unmarkNonPaths(current.tokens)
			current.text = strings.TrimRight(description[start:end], ",")
			sentences = append(sentences, current)
		}
		current, start = sentence{continues: continues}, -1
	}
	tokens := tokenize(description)
	for i, t := range tokens {
		var next token
		if i+1 < len(tokens) {
			next = tokens[i+1]
		}
		switch {
		case t.word == ".":
			end = t.end
			finish(false)
			continue
		case t.word == ":" && i > 0 && among(tokens[i-1].word, "budget ceiling cap limit maximum size"):
			t.word = ","
		case t.word == ":" && next.path != "" && onlyPaths(tokens[i+1:]):
			continue
		case among(t.word, "; : —") && !among(next.word, "except excluding other apart unless"),
			t.word == "(" && among(next.word, "it they these use see"),
			t.word == "," && among(next.word, "so use") && i+2 < len(tokens) && !among(tokens[i+2].word, "must should"):
			finish(true)
			continue
		case t.word == "," && !current.continues && len(current.tokens) > 0 && among(current.tokens[0].word, "because since"):
			finish(false) // the rule follows its reason
			continue
		case among(t.word, "because since"), t.word == "so" && next.word == "that",
			t.word == "as" && i > 0 && tokens[i-1].word == "," &&
				(next.path != "" || among(next.word, "it they we the these those this that our every each other")):
			finish(len(current.tokens) > 0 || current.continues)
		case among(t.word, "; : — ( )"):
			t.word = ","
		}
		if start < 0 {
			start = t.start
		}
		end = t.end
		if n := len(current.tokens); t.word != "," || n > 0 && current.tokens[n-1].word != "," {
			current.tokens = append(current.tokens, t)
		}
	}
	finish(false)
	return sentences
}

// onlyPaths reports whether the rest of the sentence is a list of paths.
func onlyPaths(tokens []token) bool {
	other := slices.IndexFunc(tokens, func(t token) bool { return t.path == "" && !among(t.word, ", and or") })
	return other < 0 || tokens[other].word == "."
}

// among reports whether word is in a list that is separated by spaces.
func among(word, list string) bool {
	for w := range strings.FieldsSeq(list) {
		if w == word {
			return true
		}
	}
	return false
}

func every[T any](items []T, holds func(T) bool) bool {
	return !slices.ContainsFunc(items, func(item T) bool { return !holds(item) })
}

func hasWord(tokens []token, list string) bool {
	return slices.ContainsFunc(tokens, func(t token) bool { return among(t.word, list) })
}

// mapSlice returns nil for no items.
func mapSlice[T, U any](items []T, f func(T) U) (mapped []U) {
	for _, item := range items {
		mapped = append(mapped, f(item))
	}
	return mapped
}
