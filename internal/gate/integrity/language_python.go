package integrity

import "github.com/gatepost-action/gatepost/internal/paths"

var python = language{
	Language: paths.Python, runsByName: true, flat: true,

	test:     `^(?:async )?def (test[^(\[]*)`,
	notTest:  `^@(?:\w+\.)?fixture\b`,
	suite:    `^class (\w+)`,
	function: `^(?:async )?def (\w+)`,

	skipped: `^@(?:(?:pytest\.)?mark|unittest)\.skip\b|^@skip\((?:reason=)?""|^@[\w.]*(?:skip[iI]f\(True|skipUnless\(False)[,)]|` +
		`^@[\w.]*xfail\(.*\brun=False`,
	skips: `^(?:return )?(?:pytest\.skip|self\.skipTest)\(|^raise (?:unittest\.)?SkipTest\b|` +
		`^pytestmark=(?:.*[\[(,])?pytest\.mark\.(?:skip\b|skipif\(True[,)])`,
	conditional: `\bif\b.*\belse\b|xfail\((?:[^=]*,|.*\bcondition=)`,

	assertion: `^assert\b|\b_?assert\w*\(|\bpytest\.(?:raises|warns|fail|deprecated_call)\(|` +
		`\bself\.fail\(|^raise AssertionError|^with raises\(|\bexpect\(`,
	vacuous: `^assert[ (]?(?:True|1|not False|1==1|True==True|"")\)?(?:,.*)?$|^assert\b.*\bor True(?:,.*)?$|^assert True or\b|` +
		`^self\.assert(?:True\(True|False\(False|IsNone\(None|Equal\(` + alwaysEqual + `)[,)]`,
	stub: `^raise NotImplemented(?:Error)?\b`,

	suppressions: []suppression{
		{comment: `^#\s*mypy:.*\bignore-errors(?:\s*=\s*True)?\s*(?:$|,)`},
		{comment: `^#\s*ruff:\s*noqa\s*(?:$|#)`},
		{comment: `^#\s*flake8[:=]\s*noqa\s*(?:$|#)`},
		{comment: `^#\s*pylint:\s*(?:skip-file|disable=all\b)`, restored: `pylint:\s*enable=all`},
		{comment: `^#\s*type:\s*ignore\s*(?:$|#)`, atTop: true},
	},

	testCues:      cues{"def test"},
	skipCues:      cues{"skip", "SkipTest", "run=False", "if True"},
	assertionCues: cues{"assert", "_assert", "raises(", "warns(", "fail(", "AssertionError", "expect("},
	hidingCues:    cues{`"""`, "'''"},
}
