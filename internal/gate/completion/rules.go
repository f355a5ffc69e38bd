package completion

import (
	"github.com/gatepost-action/gatepost/internal/report"
	"github.com/gatepost-action/gatepost/internal/rule"
)

// Name is the gate's name in reports and policies.
const Name report.Gate = "completion"

type storyRule = rule.Rule[*storyCase]

// rules are in the order of the report.
var rules = []storyRule{
	ArtifactPresent, ArtifactValid, ArtifactSucceeded,
	claimedFilesExist, claimedFilesChanged, TestsConsistent,
	StoryReconciled, changedFilesClaimed, commitExists,
}

// StoryVerified has no check of its own: it reports the error of [Gate.Verify].
var StoryVerified = rule.Info{
	ID: "story_verified", Gate: Name, Default: report.Error, Fixed: true,
	Summary: "`story verify` could find and read the story.",
	Doc:     "It reports a key that is malformed or ambiguous, and a story that could not be read. The other keys are still verified.",
	Why:     "A story that was not looked at must not pass for a verified one.",
	Example: rule.Example{
		Run: "story verify 1-1 --after builder", Given: rule.Files{builderFile: builder(succeeded)},
		Bad:  rule.Files{storyFileName: doneStory, defaultFolder + "/1-1-vat.md": doneStory},
		Good: rule.Files{storyFileName: doneStory},
	},
}

func (Gate) Rules() []rule.Info { return append(rule.Infos(rules), StoryVerified) }

// These are the parts of the rules' examples.
var (
	storyFileName = defaultFolder + "/1-1-tax.md"
	builderFile   = defaultFolder + "/completions/1-1-builder.json"
	fixerFile     = defaultFolder + "/completions/1-1-fixer.json"
	doneStory     = "# Story 1.1: Tax\n\nStatus: done\n\n## Tasks\n\n- [x] Add tax to the total\n\n## Dev Agent Record\n\nAdded a flat rate."
	succeeded     = `"status": "SUCCESS"`
	claimsCart    = succeeded + `, "files_created": ["src/cart.py"]`
)

func builder(fields string) string { return `{"story_key": "1-1", "agent": "builder", ` + fields + `}` }

// builderExample is a change that adds one file, with two versions of the builder's artifact.
func builderExample(bad, good string) rule.Example {
	with := func(fields string) rule.Files {
		return rule.Files{builderFile: builder(fields), "src/cart.py": "TAX = 0.2"}
	}
	return rule.Example{Run: "check", Given: rule.Files{"src/price.py": "CENTS = 100"}, Bad: with(bad), Good: with(good)}
}
