package integrity

import "github.com/gatepost-action/gatepost/internal/paths"

// Java and Kotlin share their test frameworks.
const (
	jvmTestMark = `^@(?:\w+\.)*(?:Test|ParameterizedTest|RepeatedTest|RetryingTest|TestFactory|TestTemplate)\b`
	jvmSkipped  = `^@(?:\w+\.)*(?:(?:Disabled|Ignore)\b|Test\((?:.*,)?enabled=false\b)`
	jvmSkips    = `^(?:\w+\.)*(?:assumeTrue\(false[,)]|assumeFalse\(true[,)])|^Assumptions\.abort\(|^throw (?:new )?SkipException\(`
	jvmAsserts  = `\b(?:assert|verify|coVerify|expect)\w*[(<{]|^assert\b|\bfail\(|\.(?:andExpect|should\w*)\(|^@Test\(expected|\bthen\(`
	jvmVacuous  = `^(?:\w+\.)?assert(?:(?:True)?\(true|False\(false|Null\(null|Equals\(` + alwaysEqual + `)[,)]|` +
		`^assertThat\(true\)|^assert true$`
	jvmStub = `NotImplemented|UnsupportedOperationException\((?:"` + notImplemented + `")?\)$|\w+\("` + notImplemented + `"\)$`
)

var (
	jvmTestCues      = cues{".Test", "@Test", "@ParameterizedTest", "@RepeatedTest", "@RetryingTest"}
	jvmSkipCues      = cues{"Disabled", "Ignore", "enabled", "assumeTrue(false", "assumeFalse(true", "abort(", "SkipException"}
	jvmAssertionCues = cues{"assert", "verify", "coVerify", "expect", "fail(", "andExpect", "should", "then("}
)

var java = language{
	Language: paths.Java,

	testMark: jvmTestMark,
	suite:    `^(?:\w+ )*class (\w+)`,
	function: `^[^(=]*[ >\]]([\pL\w$]+)\(.*\{\}$`,

	skipped: jvmSkipped, skips: jvmSkips, assertion: jvmAsserts, vacuous: jvmVacuous,
	stub: `^throw new (?:` + jvmStub + `)`,

	suppressions: []suppression{{annotation: `^@SuppressWarnings\(.*"(?i:all)"`}},

	testCues: jvmTestCues, skipCues: jvmSkipCues, assertionCues: jvmAssertionCues, hidingCues: cues{"/*"},
}

var kotlin = language{
	Language: paths.Kotlin,

	testMark: jvmTestMark,
	test:     `^x?(?:test|it|should)\((""[^,]*?)\)(?:\.config\(.*\))?\{\}$|^("")\{\}$`, // Kotest
	suite:    `^(?:\w+ )*(?:class|object) (\w+)|^x?(?:describe|context)\(("")\)\{\}$`,
	function: "^(?:\\w+ )*fun(?:<.*?>| )(?:[\\w.<>?]+\\.)?(`[^`]+`|[\\pL\\w]+)\\(",

	skipped: jvmSkipped + `|^x(?:test|it|should|describe|context)\(|^\w+\(""\)\.config\(enabled=false\b`, skips: jvmSkips,
	assertion: jvmAsserts + `|\bshould(?:[A-Z]\w*)?\b`, vacuous: jvmVacuous + `|^true shouldBe true$`,
	stub: `^(?:return )?TODO\(|^throw (?:` + jvmStub + `)`,

	suppressions: []suppression{{annotation: `^@(?:file:Suppress|SuppressWarnings)\(.*"(?i:(?:detekt:)?all|ktlint|warnings)"`}},

	testCues:      append(cues{"test(", "it(", "should(", `" {`}, jvmTestCues...),
	skipCues:      append(cues{"xtest", "xit", "xshould", "xdescribe", "xcontext"}, jvmSkipCues...),
	assertionCues: jvmAssertionCues, hidingCues: cues{"/*"},
}
