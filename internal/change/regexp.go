package change

import (
	"fmt"
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"
)

// A Regexp is a regular expression in a policy. In it ^ and $ match at the ends
// of every line, as they do in grep.
type Regexp struct {
	*regexp.Regexp
	source   string
	literals []literal // every match holds one; nil if none are known
}

func ParseRegexp(source string) (*Regexp, error) {
	parsed, err := syntax.Parse(source, syntax.Perl)
	if err != nil {
		if strings.Contains(source, "\ufffd") { // the rule is not evaluated, and says how to save the policy
			return &Regexp{regexp.MustCompile(regexp.QuoteMeta(source)), source, nil}, nil
		}
		return nil, fmt.Errorf("bad regular expression: %s; the syntax is RE2, which has no lookaround or backreference",
			strings.TrimPrefix(err.Error(), "error parsing regexp: "))
	}
	re, err := regexp.Compile("(?m)" + source)
	return &Regexp{re, source, requiredLiterals(parsed, "")}, err
}

// MatchString reports whether text holds a match.
func (r *Regexp) MatchString(text string) bool {
	return r.MayMatchIn(text) && r.Regexp.MatchString(text)
}

// MayMatchIn is a quick test. If it is false, no part of text matches, even with NUL in the place of some of it.
func (r *Regexp) MayMatchIn(text string) bool {
	return r.literals == nil || slices.ContainsFunc(r.literals, func(l literal) bool { return l.isIn(text) })
}

// String returns the expression as it was written.
func (r *Regexp) String() string { return r.source }

// MarshalText returns the expression as it was written.
func (r *Regexp) MarshalText() ([]byte, error) { return []byte(r.source), nil }

// UnmarshalText reads an expression from a policy.
func (r *Regexp) UnmarshalText(text []byte) error {
	parsed, err := ParseRegexp(string(text))
	if err == nil {
		*r = *parsed
	}
	return err
}

// LooseEquality returns an expression for "==" or "!=" that does not match inside "===" or "!==". It fails for any other code.
func LooseEquality(code string) (expr string, ok bool) {
	if code != "==" && code != "!=" {
		return "", false
	}
	return `(?:^|[^=!])` + code + `(?:[^=]|$)`, true
}
