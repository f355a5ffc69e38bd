package bmad

import (
	"cmp"

	"github.com/gatepost-action/gatepost/internal/format/data"
	"github.com/gatepost-action/gatepost/internal/format/text"
)

// MaxArtifactSize is the most bytes that an artifact may have.
const MaxArtifactSize = 1 << 20

// An Artifact is what one agent claims about one story.
type Artifact struct {
	Path, Text       string
	StoryKey         string
	KeyLine          int
	Agent            string
	Role             Role // from Agent, or else the file's name
	Status           string
	Outcome          Outcome
	StatusLine       int
	Files            []Claim  // absolute paths stay absolute
	Tasks            []string // claimed done, or verified as implemented
	Refuted          []string // found not implemented, skipped or partly done
	Tests            []Tests
	MustFix          int // issues that a review says must be fixed
	MustFixLine      int
	Commit           string
	CommitLine       int
	Model, Timestamp string
	Checks           []Check
	Fixes            []string
}

// ParseArtifact reads the artifact at path, ignoring unknown fields. The error is an [*data.Error].
func ParseArtifact(path string, raw []byte) (*Artifact, error) {
	if len(raw) > MaxArtifactSize {
		return nil, &data.Error{Line: 1, Message: "the file is larger than 1 MiB"}
	}
	a := &Artifact{Path: path, Text: text.Decode(raw)}
	root, fault := data.ParseJSON(a.Text)
	if fault != nil {
		return nil, &data.Error{Line: fault.Line, Message: "invalid JSON: " + fault.Message}
	}
	if err := a.readIdentity(root); err != nil {
		return nil, err
	}
	for _, n := range root.Items() {
		if err := a.read(n); err != nil {
			return nil, err
		}
	}
	return a, nil
}

// readIdentity reads the three fields that every artifact has.
func (a *Artifact) readIdentity(root *data.Node) error {
	key := scalar(root, "storykey", "storyid", "story")
	agent := scalar(root, "agent")
	status, verdict := scalar(root, "status"), scalar(root, "verdict")
	// A status of "completed" beside a verdict says only that the agent ran.
	if status == nil || verdict != nil && outcomeOf(status.Text) == Succeeded && outcomeOf(verdict.Text) != Unclear {
		status = verdict
	}
	switch {
	case key == nil:
		return missing(root, "story_key")
	case agent == nil:
		return missing(root, "agent")
	case status == nil:
		return missing(root, "status")
	}
	_, named := SplitName(a.Path)
	a.StoryKey, a.KeyLine = textOf(key), key.Line
	a.Agent, a.Role = textOf(agent), cmp.Or(RoleOf(agent.Text), named)
	a.Status, a.StatusLine, a.Outcome = textOf(status), status.Line, outcomeOf(status.Text)
	return nil
}

func missing(root *data.Node, name string) error {
	if n := field(root, normalize(name)); n != nil {
		return n.Errorf("`%s` must be a string that is not empty", name)
	}
	return root.Errorf("`%s` is missing", name)
}

// read records the claims of one top-level field. The claims of a repeated field add up.
func (a *Artifact) read(n *data.Node) error {
	switch normalize(n.Key) {
	case "filescreated":
		return a.readFiles(n, Created)
	case "filesmodified":
		return a.readFiles(n, Modified)
	case "filesdeleted":
		return a.readFiles(n, Deleted)
	case "taskscompleted", "tasksaddressed", "tasksimplemented":
		return a.readTasks(n, true)
	case "taskverification":
		return a.readTasks(n, false)
	case "tests":
		return a.readTests(n)
	case "testsadded":
		return a.readTestsAdded(n)
	case "checks", "qualitychecks":
		return a.readChecks(n)
	case "issues", "findings", "mustfix":
		a.readIssues(n)
	case "fixesapplied":
		for _, item := range list(n) {
			if fix := textOrField(item, "description", "fix", "issue"); fix != "" {
				a.Fixes = append(a.Fixes, fix)
			}
		}
	case "gitcommit":
		if a.Commit = textOrField(n, "hash", "sha"); a.Commit != "" {
			a.CommitLine = n.Line
		}
	case "model", "agentmodel":
		a.Model = textOf(n)
	case "timestamp":
		a.Timestamp = textOf(n)
	}
	return nil
}
