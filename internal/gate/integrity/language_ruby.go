package integrity

import "github.com/gatepost-action/gatepost/internal/paths"

const (
	// rubyArguments are a title if there is one, and anything up to the block.
	rubyArguments = `(?:\{\}$|(?:[ (]|\b)([^.=,{()][^,{()]*).*\{\}$|\(?("")\)?$)`
	rubyCallee    = `^(?:RSpec\.)?(?:it|specify|example|scenario|describe|context|feature)[ ("][^{]*`
)

var ruby = language{
	Language: paths.Ruby, runsByName: true,

	test: `^def (test_[^({]*)|^(?:[xf]?(?:it|specify|example|scenario)|its|test|should)\b` + rubyArguments +
		`|^(?:skip|focus)\(?("")\)?\{\}$`,
	suite:    `^(?:RSpec\.)?(?:[xf]?(?:describe|context|feature)|shared_examples\w*)\b` + rubyArguments + `|^class ([\w:]+)`,
	function: `^def (?:self\.)?([\w?!]+)`,

	skipped: `^(?:RSpec\.)?x(?:it|specify|example|scenario|describe|context|feature)\b|^skip\b|` +
		rubyCallee + `,(?::skip\b|skip:(?:true|"")[,){]|:skip=>true\b)`,
	skips:       `^skip(?:""|\(.*\))?$`,
	conditional: `\b(?:if|unless)\b`,
	focused: `^(?:RSpec\.)?(?:f(?:it|specify|example|scenario|describe|context)|focus)[ ("{].*\}$|` +
		rubyCallee + `,(?::focus\b|focus:true\b)`,

	assertion: `\b(?:expect|is_expected|assert|refute|flunk)(?:\b|_)|\bshould(?:_not)?\b|\.(?:must|wont)_|\.(?:expects|verify)\b`,
	vacuous: `^expect\(` + constant + `\)\.to (?:(?:be|eq)[ (]` + constant + `\)?|be_\w+)$|` +
		`^assert[ (]true(?:$|[,)])|^assert_equal[ (]` + alwaysEqual + `(?:$|[,)])`,
	stub: `^(?:raise|fail)[ (]?(?:NotImplementedError\b|"` + notImplemented + `"\)?$)`,

	suppressions: []suppression{{comment: `^#\s*(?:rubocop|standard)\s*:\s*(?:disable|todo)\s+all\b`, restored: `:\s*enable\s+all\b`}},

	testCues:      cues{"it ", "it(", "its(", "xit", "specify", "example ", "scenario", "test ", "test(", "should ", "def test_"},
	skipCues:      cues{"skip", "xit", "xspecify", "xexample", "xscenario", "xdescribe", "xcontext", "xfeature"},
	focusCues:     cues{"fit", "fspecify", "fexample", "fscenario", "fdescribe", "fcontext", "focus"},
	assertionCues: cues{"expect", "is_expected", "assert", "refute", "flunk", "should", "must_", "wont_", "verify"},
	hidingCues:    cues{"=begin", "__END__"},
}
