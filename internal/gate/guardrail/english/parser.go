package english

import (
	"reflect"
	"slices"
	"strings"
	"sync"
	"unicode"
)

// A production is one way to form a phrase.
//
// In its pattern a lower-case word stands for itself and a capitalised one for
// a phrase; | separates alternatives, ( ) groups, and [ ] is optional. The
// phrase means the sum of its parts, passed through build if there is one.
type production struct {
	phrase  string
	pattern string
	build   builder
}

// A builder gives a phrase its meaning, or refuses the phrase.
type builder func(meaning) (meaning, bool)

// A match is a meaning, and the position after the tokens that it accounts for.
type match struct {
	meaning
	end int
}

// A matcher returns every way to continue from a match.
type matcher func(p *parser, from match) []match

type compiled struct {
	match matcher
	build builder
}

var grammar = sync.OnceValue(func() map[string][]compiled {
	phrases := map[string][]compiled{}
	spaced := strings.NewReplacer("(", " ( ", ")", " ) ", "[", " [ ", "]", " ] ", "|", " | ")
	for _, p := range productions() {
		m, _ := compile(strings.Fields(spaced.Replace(p.pattern)))
		phrases[p.phrase] = append(phrases[p.phrase], compiled{m, p.build})
	}
	return phrases
})

func productions() []production {
	return slices.Concat(vocabulary(), filePhrases(), amountPhrases(), eventPhrases(), statementPhrases(), pairPhrases())
}

// compile reads alternatives up to a closing bracket, and returns what follows it.
func compile(symbols []string) (matcher, []string) {
	alternatives := [][]matcher{nil}
	for len(symbols) > 0 {
		symbol := symbols[0]
		symbols = symbols[1:]
		var part matcher
		switch {
		case symbol == ")":
			return choice(alternatives), symbols
		case symbol == "]":
			return choice(append(alternatives, nil)), symbols
		case symbol == "|":
			alternatives = append(alternatives, nil)
			continue
		case symbol == "(" || symbol == "[":
			part, symbols = compile(symbols)
		case unicode.IsUpper(rune(symbol[0])):
			part = phrase(symbol)
		default:
			part = word(symbol)
		}
		last := len(alternatives) - 1
		alternatives[last] = append(alternatives[last], part)
	}
	return choice(alternatives), nil
}

func choice(sequences [][]matcher) matcher {
	return func(p *parser, from match) (all []match) {
		for _, parts := range sequences {
			all = p.sequence(all, parts, from)
		}
		return all
	}
}

func word(w string) matcher {
	return func(p *parser, from match) []match {
		if from.end == len(p.tokens) || p.tokens[from.end].word != w {
			return nil
		}
		from.end++
		p.reached = max(p.reached, from.end)
		return []match{from}
	}
}

func phrase(name string) matcher {
	return func(p *parser, from match) (all []match) {
		for _, m := range p.parse(name, from.end) {
			if sum, ok := from.plus(m.meaning); p.spend() && ok {
				all = append(all, match{sum, m.end})
			}
		}
		return all
	}
}

// A parser finds all parses of a sentence, each phrase once at each position.
type parser struct {
	grammar map[string][]compiled
	tokens  []token
	memo    map[place][]match
	reached int // the first token that no parse got past
	steps   int // left to spend on the whole description
}

type place struct {
	phrase string
	at     int
}

// maxSteps is far more than a sentence that a person would write needs.
const maxSteps = 100_000

func (p *parser) spend() bool {
	p.steps--
	return p.steps > 0
}

// sentence returns the meanings that account for every token.
func (p *parser) sentence(tokens []token) []meaning {
	p.tokens, p.memo, p.reached = tokens, map[place][]match{}, 0
	var meanings []meaning
	for _, m := range p.parse("Sentence", 0) {
		if m.end == len(tokens) {
			meanings = append(meanings, m.meaning)
		}
	}
	return meanings
}

func (p *parser) sequence(all []match, parts []matcher, from match) []match {
	if len(parts) == 0 {
		return append(all, from)
	}
	for _, next := range parts[0](p, from) {
		all = p.sequence(all, parts[1:], next)
	}
	return all
}

func (p *parser) parse(name string, at int) []match {
	if at == len(p.tokens) || p.steps <= 0 {
		return nil
	}
	if m, ok := p.terminal(name, p.tokens[at]); ok {
		p.reached = max(p.reached, at+1)
		return []match{{m, at + 1}}
	}
	all, known := p.memo[place{name, at}]
	if known {
		return all
	}
	for _, c := range p.grammar[name] {
		for _, m := range c.match(p, match{end: at}) {
			ok := true
			if c.build != nil {
				m.meaning, ok = c.build(m.meaning)
			}
			same := func(n match) bool {
				return n.end == m.end && p.spend() && n.marks == m.marks && reflect.DeepEqual(n, m)
			}
			if ok && !slices.ContainsFunc(all, same) {
				all = append(all, m)
			}
		}
	}
	p.memo[place{name, at}] = all
	return all
}

// terminal matches the phrases that are one token, and whose words the grammar cannot list.
func (p *parser) terminal(name string, t token) (meaning, bool) {
	switch name {
	case "PATH":
		return meaning{names: []string{t.path}}, t.path != ""
	case "CODE":
		return meaning{code: []string{t.code}}, t.code != ""
	case "NAME": // of a folder, when the next word says that it is one
		plain := t.word == "" && t.path == "" && !strings.ContainsAny(t.text, " !{[\\.")
		return meaning{names: []string{t.text + "/"}}, plain || among(t.text, folderNames)
	case "NUMBER":
		n, ok := number(t.word)
		return meaning{value: n}, ok
	case "LANGUAGE":
		// Beside a pattern of its own files the name is only a kind.
		names := languages[t.word]
		spelt := slices.ContainsFunc(p.tokens, func(u token) bool { return u.path != "" && covers(names, u.path) && isGlob(u.path) })
		return meaning{names: names}, names != nil && !spelt
	case "KIND":
		kind, ok := kindOf(t.word)
		return meaning{kinds: []string{kind}}, ok
	case "LABEL": // a word that only repeats a part of a path
		return meaning{}, len(t.word) > 2 && slices.ContainsFunc(p.tokens, func(u token) bool { return among(t.word, pathWords(u.path)) })
	}
	return meaning{}, false
}
