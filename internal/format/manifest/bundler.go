package manifest

import (
	"cmp"
	"strings"

	"github.com/gatepost-action/gatepost/internal/format/code"
	"github.com/gatepost-action/gatepost/internal/format/data"
	"github.com/gatepost-action/gatepost/internal/lazy"
	"github.com/gatepost-action/gatepost/internal/paths"
)

const declaresGem = `(?:gem|add_(?:runtime_|development_)?dependency)`

// These match [code.Statement.Text].
var (
	// gemLiteral captures the name in a declaration.
	gemLiteral = lazy.Regexp(`^(?:\w+\.)?` + declaresGem + `\(?("")(?:$|[,)]|\.freeze|if\b|unless\b)`)
	gemInclude = lazy.Regexp(`^eval_gemfile\(?("")\)?(?:$|if\b|unless\b)`)
	// gemComputed matches any other way to declare a gem.
	gemComputed     = lazy.Regexp(`\b` + declaresGem + `(?:[ ("*]|:\w)|\b(?:eval_gemfile|eval|instance_eval|load|send)[ ("]`)
	gemIsLocal      = lazy.Regexp(`\bpath(?::|=>)`)
	gemLocalBlock   = lazy.Regexp(`^path[ ("]`)
	gemAddressBlock = lazy.Regexp(`^(?:git|github|source)\(?("")`)
)

// readGemfile reads a Gemfile or a gemspec.
func readGemfile(text string) (m Manifest, fault *data.Error) {
	statements, fault := code.Lex(paths.Ruby, text).Outline()
	m.addGems(statements, "")
	return m, fault
}

// addGems adds the gems among statements, which a block around them may have given an address.
func (m *Manifest) addGems(statements []*code.Statement, address string) {
	for _, s := range statements {
		gem, file := captured(s, gemLiteral().FindStringSubmatchIndex(s.Text)), captured(s, gemInclude().FindStringSubmatchIndex(s.Text))
		switch {
		case gem != "" && gemIsLocal().MatchString(s.Text), gemLocalBlock().MatchString(s.Text):
		case gem != "":
			m.addFrom(rubygems, gem, gemAddress(cmp.Or(argument(s, "git"), argument(s, "github"), argument(s, "source"), address)), s.Line)
		case file != "":
			m.Includes = append(m.Includes, Include{file, s.Line})
		case gemComputed().MatchString(s.Text):
			m.Computed = append(m.Computed, s.Line)
		default:
			m.addGems(s.Body, cmp.Or(captured(s, gemAddressBlock().FindStringSubmatchIndex(s.Text)), address))
		}
	}
}

// captured returns the string in a match's first group, or "" if there is no match or the string has code in it.
func captured(s *code.Statement, match []int) string {
	if match == nil {
		return ""
	}
	if literal := strings.Join(s.Strings(match[2], match[3]), ""); !strings.Contains(literal, "#{") {
		return strings.TrimSuffix(strings.TrimPrefix(literal, "%q<"), ">")
	}
	return ""
}

// gemAddress gives a short address, owner/name, its host. The registry has no address.
func gemAddress(address string) string {
	if sourceOf(address) == "rubygems.org" {
		return ""
	}
	if address != "" && !strings.ContainsAny(address, ":@") {
		return "github.com/" + address
	}
	return address
}
