package githubtest

// GitHub truncates lists at these sizes.
const (
	defaultPageSize  = 30
	maxPageSize      = 100
	maxFiles         = 3000 // of a pull request or a commit
	commitFilesPage  = 300
	maxComparedFiles = 300
	maxCommits       = 250 // of a pull request, or a comparison that is not paged
	maxTreeEntries   = 100_000
)

// A file with a larger diff comes without its patch. GitHub documents the bytes;
// it drops patches sooner than that, at a number of lines that is our estimate.
const (
	maxPatchBytes = 500 << 10
	maxPatchLines = 3000
)

// GitHub rejects requests that exceed these.
const (
	maxAnnotations          = 50 // in one request
	maxAnnotationBytes      = 64 << 10
	maxAnnotationTitleRunes = 255
	maxOutputBytes          = 65535
	maxCommentRunes         = 65536
)
