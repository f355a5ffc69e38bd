package integrity

import "github.com/gatepost-action/gatepost/internal/paths"

var rust = language{
	Language: paths.Rust,

	testMark: `^#\[(?:\w+::)*(?:test|rstest|test_case|wasm_bindgen_test|quickcheck)[\](]`,
	suite:    `^(?:pub\S*? ?)?mod (\w+)\{\}`,
	function: `^(?:pub(?:\([^)]*\))? ?)?(?:\w+ |extern"")*fn (\w+)`,

	skipped: `^#\[(?:ignore[\]=(]|cfg\((?:any\(\)|false|FALSE)\))`,

	assertion: `\w*(?:assert|snapshot)\w*[!(]|\b(?:panic|unreachable|ensure|bail)!|^#\[should_panic|\.(?:unwrap_err|expect_err)\(`,
	vacuous:   `^assert!\(true[,)]|^assert_eq!\(` + alwaysEqual + `[,)]`,
	stub:      `^(?:todo|unimplemented)!\(|^panic!\("` + notImplemented + `"\)$`,

	suppressions: []suppression{
		{annotation: `^#!\[allow\((?:.*,)?warnings[,)]`},
		{annotation: `^#!\[allow\((?:.*,)?clippy::all[,)]`},
	},

	testCues: cues{"#[test", "::test]", "::test(", "#[rstest", "_test]", "#[quickcheck"},
	skipCues: cues{"#[ignore", "cfg(any())", "cfg(false", "cfg(FALSE"},
	assertionCues: cues{
		"assert", "_assert", "_snapshot", "panic!", "unreachable!", "ensure!", "bail!", "should_panic", "unwrap_err", "expect_err",
	},
	hidingCues: cues{"/*"},
}
