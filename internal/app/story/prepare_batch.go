package story

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gatepost-action/gatepost/internal/app/workspace"
	"github.com/gatepost-action/gatepost/internal/gate/completion"
	"github.com/gatepost-action/gatepost/internal/report"
	"github.com/gatepost-action/gatepost/internal/source/disk"
)

// Prepare creates each missing story and Gap Analysis. Without a command, a new story is a skeleton.
func (b Batch) Prepare(ctx context.Context, create workspace.Shell) report.Verdict {
	// No level applies to the errors: a file that could not be written is never a success.
	return b.each(completion.StoryVerified, nil, func(key string) (*report.Report, string, error) {
		d, err := b.Policy.Completion.Open(b.Tree, key)
		if err != nil {
			return nil, "", err
		}
		if failed := d.FirstFailure(b.Policy.Levels(), completion.ArtifactValid); slices.ContainsFunc(failed, report.Result.Fails) {
			return untouched(failed)
		}
		progress, created := d.StoryPath+" is ready", d.Story == nil
		if created {
			if d, err = b.createStory(ctx, create, key, d); err != nil {
				return nil, "", err
			}
			progress = "created " + d.StoryPath
		}
		edits, err := gapAnalysisEdits(d.Story, d.Locate)
		if err != nil || len(edits) == 0 {
			return report.New(nil), progress, err
		}
		if !created {
			progress = "added a Gap Analysis to " + d.StoryPath
		}
		_, after, err := b.applyEdits(d, edits)
		if err != nil {
			return nil, "", err
		}
		return report.New(nil), progress, b.Write(d.StoryPath, after)
	}).Verdict
}

// createStory makes the story that d lacks, and reads the story's files again.
func (b Batch) createStory(ctx context.Context, command workspace.Shell, key string, d *completion.StoryFiles) (*completion.StoryFiles, error) {
	reopen := func() (*completion.StoryFiles, error) { return b.Policy.Completion.Open(b.Refresh(), key) }
	content := skeleton(d.Key)
	if command.Command != "" {
		var err error
		if content, err = command.Run(ctx, "", "GATEPOST_STORY_KEY="+key, key); err != nil {
			return nil, fmt.Errorf("--create %q failed: %w", command.Command, err)
		}
		if d, err = reopen(); err != nil || d.Story != nil {
			return d, err
		}
		if strings.TrimSpace(content) == "" {
			return nil, fmt.Errorf("--create neither printed a story nor created one; make it print the story, or write %s", d.StoryPath)
		}
	}
	if err := disk.CreateFile(filepath.Join(b.Root, d.StoryPath), []byte(content)); err != nil && !errors.Is(err, fs.ErrExist) {
		return nil, err
	}
	now, err := reopen()
	if err == nil && now.Story == nil {
		return nil, fmt.Errorf("%s is there but is not read as the story; check that it is a file that git does not ignore", d.StoryPath)
	}
	return now, err
}
