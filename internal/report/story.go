package report

// A Story sets what was claimed for a story beside what changed.
type Story struct {
	Key   string      `json:"key"`
	Files []StoryFile `json:"files"`
}

// A StoryFile is a file that was claimed, or changed, or both.
type StoryFile struct {
	Path    string   `json:"path"`
	Claimed []string `json:"claimed,omitempty"` // each as "created (builder)"
	Actual  string   `json:"actual"`            // its status in the diff, or why it has none
}
