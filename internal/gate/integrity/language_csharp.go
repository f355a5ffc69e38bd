package integrity

import "github.com/gatepost-action/gatepost/internal/paths"

var cSharp = language{
	Language: paths.CSharp,

	testMark: `^\[(?:.*,)?(?:\w+\.)*(?:\w*Fact|\w*Theory|Test|TestCase|TestCaseSource|\w*TestMethod)[\](,]`,
	suite:    `^(?:\w+ )*class (\w+)`,
	function: `^[^(=]*[ >\]?]([\pL\w]+)(?:<[^(]*>)?\(.*(?:\{\}$|=>)`,

	skipped: `^\[(?:.*,)?\w*(?:Fact|Theory)\((?:.*,)?Skip=(?:[$@]*""|[\w.]+)[,)+]|^\[(?:[^(]*,)?Ignore[\](,]|` +
		`^\[TestFixture\(.*\bIgnore=`,
	skips: `^Assert\.(?:Ignore|Skip|Inconclusive)\(|^Skip\.(?:If\(true|IfNot\(false)[,)]`,
	// xUnit skips with Skip only when SkipWhen or SkipUnless says so, and a constant such as SkipOnLinux may be null.
	conditional: `\bSkip(?:When|Unless)=|\bSkip=(?:null\b|[\w.]*(?:On|If|When|Unless)[A-Z])`,
	directive:   `^\s*#(?:if|elif|else|endif)\b`,

	assertion: `\b\w*Assert\w*[.(<]|\.Should\w*[(<]|\b(?:Verify|Received|DidNotReceive)\w*[(<]|^\[ExpectedException`,
	vacuous: `^Assert\.(?:(?:Is)?True\(true|(?:Is)?False\(false|That\(true|(?:Are)?Equal\(` + alwaysEqual + `)[,)]|` +
		`^Assert\.Pass\(|^true\.Should\(`,
	stub: `^throw new (?:System\.)?NotImplementedException\(`,

	suppressions: []suppression{{comment: `^#pragma\s+warning\s+disable\s*(?:$|//)`, restored: `^#pragma\s+warning\s+restore\s*(?:$|//)`}},

	testCues: cues{"Fact]", "Fact(", "Fact,", "Theory]", "Theory(", "Theory,", "[Test", "[DataTestMethod", "[Skippable", "[Conditional"},
	skipCues: cues{"Skip", "Ignore", "Inconclusive"},
	assertionCues: cues{
		"Assert", "CollectionAssert", "StringAssert", "ClassicAssert", ".Should", "Verify", "Received", "DidNotReceive", "ExpectedException",
	},
	hidingCues: cues{"/*", "#if false"},
}
