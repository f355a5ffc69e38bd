package change_test

import (
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"github.com/gatepost-action/gatepost/internal/change"
)

func TestRegexpAgreesWithPackageRegexp(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	some := func(most int, pieces ...string) string {
		var text strings.Builder
		for range random.IntN(most + 1) {
			text.WriteString(pieces[random.IntN(len(pieces))])
		}
		return text.String()
	}
	var expression func(depth int) string
	expression = func(depth int) string {
		if depth == 0 {
			return some(3, "a", "b", "ab", "k", "é", " ", ".", "^", "$", `\b`, `\s`, `\s*`, "[ab]", "[^a]", "[Kk]", `\x00`, `\x{fffd}`, "(?i)")
		}
		group := "(" + some(1, "?:", "?i:") + expression(depth-1) + some(1, "|"+expression(depth-1)) + ")"
		return expression(depth-1) + group + some(1, "*", "+", "?", "{0,2}", "{2}") + expression(0)
	}
	for range 5000 {
		source := expression(random.IntN(3))
		re, err := change.ParseRegexp(source)
		if err != nil {
			t.Fatal(err)
		}
		plain := regexp.MustCompile("(?m)" + source)
		for range 40 {
			text := some(8, "a", "b", "ab", "A", "k", "\u212a", "é", " ", "\n", "\x00", "\xff")
			if got := re.MatchString(text); got != plain.MatchString(text) {
				t.Fatalf("%q on %q gives %v", source, text, got)
			}
			if quoted := strings.ReplaceAll(text, "\x00", `"s"`); plain.MatchString(text) && !re.MayMatchIn(quoted) {
				t.Fatalf("%q matches %q, but rules out %q", source, text, quoted)
			}
		}
	}
}

func TestRegexpRulesOutTextWithoutItsLiterals(t *testing.T) {
	for source, text := range map[string]string{
		`\bconsole\.log\b`: "console.warn(log)", `(?:^|\W)require\(|module\.exports`: "module required", `(?:[:<]|\bas)\s*any\b`: "x: company",
	} {
		if re, err := change.ParseRegexp(source); err != nil || re.MayMatchIn(text) {
			t.Errorf("%q does not rule out %q: %v", source, text, err)
		}
	}
}
