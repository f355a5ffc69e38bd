package integrity

import "github.com/gatepost-action/gatepost/internal/paths"

const (
	jsModifiers = `(?:\.(?:only|skip|todo|fixme|concurrent|sequential|serial|parallel|shuffle|failing|fails|fail|slow)|` +
		`\.(?:each|for|skipIf|runIf|if)(?:<.*?>)?(?:\(.*?\)|""))*`
	// jsArguments are a title, or any name and then a function.
	jsArguments = `\((?:(""[^,]*?)(?:,|\)$)|([\w$][^,]*),(?:.*(?:=>|\bfunction\b)|[\w$]+\)$))`
	jsStart     = `(?:^|=>|^await |^return |^void )`
	jsCallee    = `^(?:await |return |void )?(?:Deno\.)?(?:it|test|specify|describe|context|suite)(?:\.\w+)*`
)

var javaScript = language{
	Language: paths.JavaScript,

	test:     jsStart + `(?:[xf]?it|x?test|x?specify|Deno\.test|t\.test)` + jsModifiers + jsArguments,
	suite:    jsStart + `(?:[xf]?describe|x?context|suite|test\.describe)` + jsModifiers + jsArguments,
	function: `^(?:\w+ )*(?:function\*?|const|let) ?([\w$]+)[(<=:]|^(?:\w+ )*#?([\w$]+)(?:<.*>)?(?:\(.*\)(?::.*)?|=.*=>)\{\}$`,

	skipped: `^x(?:it|test|specify|describe|context)\b|` + jsCallee + `\.(?:(?:skip|todo|fixme)\b|skipIf\(true\)|runIf\(false\))|` +
		jsCallee + `\("",\{(?:[^{}]*,)?skip:(?:true|"")[,}]`,
	skips:   `^(?:return )?(?:(?:this|t|ctx|context)\.skip\((?:"")?\)|test\.(?:skip|fixme)\((?:true(?:,.*)?)?\))$`,
	focused: `^f(?:it|describe)(?:\.each\b|\(.*(?:=>|\bfunction\b))|` + jsCallee + `(?:\.only\b|\("",\{(?:[^{}]*,)?only:true[,}])`,

	assertion: `\bexpect(?:TypeOf|\.soft|\.poll|\.element)?[(<]|\bassert\w*[.(<]|\.should\b|\.expect\(|^throw new\b|` +
		`\bt\.(?:is|not|true|false|truthy|ok|equal|deepEqual|same|throws\w*|snapshot)\(`,
	vacuous: `^expect\(` + constant + `\)\.to\w+\(` + constant + `?\)|` +
		`^assert(?:\.ok)?\((?:true|1)[,)]|^assert\.\w*[eE]qual\(` + alwaysEqual + `[,)]`,
	stub: `^throw (?:new )?(?:\w*Error\("` + notImplemented + `"\)$|NotImplemented)`,

	suppressions: []suppression{
		{comment: `^//\s*@ts-nocheck\b`, atTop: true},
		{comment: `^/\*\s*(?:es|ox)lint-disable\s*(?:\*/|--)`, restored: `lint-enable`},
		{comment: `^/[/*]\s*biome-ignore-all lint:`},
		{comment: `^//\s*deno-lint-ignore-file\s*(?:$|--)`},
	},

	testCues:      cues{"it(", "it.", "test(", "test.", "specify(", "fit(", "xit(", "xtest(", "describe(", "describe."},
	skipCues:      cues{".skip", "skip:", ".todo", ".fixme", "xit", "xtest", "xspecify", "xdescribe", "xcontext", "runIf(false", "if (true"},
	focusCues:     cues{".only", "only:", "fit(", "fit.", "fdescribe"},
	assertionCues: cues{"expect", "assert", ".should", "throw new", "t."},
	hidingCues:    cues{"/*"},
}
