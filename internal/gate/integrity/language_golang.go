package integrity

import "github.com/gatepost-action/gatepost/internal/paths"

// goT matches the usual names of a *testing.T.
const goT = `(?:t[tb0-9]?|st|subT|\w+\.T\(\))`

var goLanguage = language{
	Language: paths.Go, runsByName: true,

	test: `^func ((?:Test|Fuzz)(?:[^a-z(][^(]*)?)\(\w*\*testing\.[TF]\)|^func\([^)]*\)(Test[^(]*)\((?:\w+\*[\w.]+)?\)\{\}|` +
		`^\w+\.Run\((.+),func\((?:\w*\*testing\.T)?\)\{\}\)$|^[FPX]?(?:It|Specify)\((.+?),.*func\(`,
	suite:    `^(?:var _=)?[FPX]?(?:Describe|Context|When|DescribeTable)\((.+?),.*func\(`,
	function: `^func(?: |\([^)]*\))(\w+)[(\[]`,

	skipped: `^(?:var _=)?[PX](?:It|Specify|Describe|Context|When|DescribeTable)\(|^(?:var _=)?(?:It|Describe|Context)\("",Pending,`,
	skips:   `^` + goT + `\.Skip(?:f|Now)?\(|^Skip\(""`,
	focused: `^(?:var _=)?(?:F(?:It|Specify|Describe|Context|When|DescribeTable)\(|(?:It|Describe|Context)\("",Focus,)`,

	assertion: `\b` + goT + `\.(?:Error|Fatal|Fail)|\b(?:assert|require)\w*[.(]|\b(?:Expect|Eventually|Consistently)\(|` +
		`\.(?:Assert|Require)\(|^(?:s|suite|is)\.(?:\w*Equal|No|True|False|Nil|Error|Len|Contains|Empty)`,
	vacuous: `^(?:assert|require)\.(?:True\(\w+,true|False\(\w+,false|(?:Nil|NoError)\(\w+,nil|Equal\(\w+,` + alwaysEqual + `)[,)]|` +
		`^Expect\(true\)\.To\(BeTrue`,
	stub: `^panic\("` + notImplemented + `"\)$|^return (?:.*,)?(?:errors\.New|fmt\.Errorf)\("` + notImplemented + `"\)$`,

	suppressions: []suppression{{comment: `^//\s?nolint(?::all)?\s*(?:$|//)`, atTop: true}},

	testCues: cues{"func Test", "func Fuzz", ") Test", ".Run(", "It(", "Specify("},
	skipCues: cues{
		"Skip", "XIt", "PIt", "XDescribe", "PDescribe", "XContext", "PContext", "XWhen", "PWhen", "XSpecify", "PSpecify",
		"Pending,", "if true",
	},
	focusCues: cues{"FIt", "FDescribe", "FContext", "FWhen", "FSpecify", "Focus,"},
	assertionCues: cues{
		".Error", ".Fatal", ".Fail", "assert", "require", "Expect(", "Eventually(", "Assert(", "Require(", "s.", "suite.", "is.",
	},
	hidingCues: cues{"/*", "//go:build"},
	excluded:   `^//go:build (?:ignore|never|false|none|skip|disabled)\b`,
}
