package cli

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gatepost-action/gatepost/internal/app/story"
	"github.com/gatepost-action/gatepost/internal/app/workspace"
	"github.com/gatepost-action/gatepost/internal/gate/completion"
	"github.com/gatepost-action/gatepost/internal/report"
	"github.com/gatepost-action/gatepost/internal/source/disk"
)

func storyPrepareCommand() *cobra.Command {
	var create string
	cmd := &cobra.Command{
		Use:     "prepare KEY...",
		Short:   "Create a missing story and a missing Gap Analysis",
		Example: "  gatepost story prepare 19-4 19-5\n  gatepost story prepare 20-1 --create './scripts/draft-story \"$1\"'",
		Args:    some("a story's key, such as 19-4"),
	}
	cmd.Flags().StringVar(&create, "create", "", "a shell `command` that prints a missing story or creates its file; the key is $1 and GATEPOST_STORY_KEY")
	cmd.RunE = func(cmd *cobra.Command, keys []string) error {
		if cmd.Flags().Changed("create") && strings.TrimSpace(create) == "" {
			return errors.New("--create is empty; give it a command, or leave it out")
		}
		w, err := workspace.Open(cmd.Context(), "")
		if err != nil {
			return err
		}
		defer w.Close()
		r := eachStory(cmd, "story_prepared", keys, preparer{cmd, w, create}.prepare)
		return exitCode(r.Verdict.ExitCode())
	}
	return cmd
}

type preparer struct {
	cmd     *cobra.Command
	w       *workspace.Workspace
	command string // of --create
}

func (p preparer) prepare(key string) (*report.Report, string, error) {
	d, err := p.w.Policy.CompletionGate().Open(p.w.Tree, key)
	if err != nil {
		return nil, "", err
	}
	if len(d.Invalid) > 0 {
		return refusal("artifact_valid", d.Key, d.Invalid...)
	}
	progress := d.StoryPath + " is ready"
	created := d.Story == nil
	if created {
		if d, err = p.create(key, d); err != nil {
			return nil, "", err
		}
		progress = "created " + d.StoryPath
	}
	edits, err := story.GapAnalysis(d.Story, d.Locate)
	if err != nil || len(edits) == 0 {
		return report.New(nil), progress, err
	}
	if !created {
		progress = "added a Gap Analysis to " + d.StoryPath
	}
	_, data, err := mended(p.w, d, edits)
	if err != nil {
		return nil, "", err
	}
	return report.New(nil), progress, p.w.Write(d.StoryPath, data)
}

// create makes the story that a dossier lacks, and returns the new dossier.
func (p preparer) create(key string, d *completion.StoryFiles) (*completion.StoryFiles, error) {
	text := story.Skeleton(d.Key)
	if p.command != "" {
		var err error
		if text, err = p.run(key); err != nil {
			return nil, err
		}
		if d, err = p.reopen(key); err != nil || d.Story != nil {
			return d, err
		}
		if strings.TrimSpace(text) == "" {
			return nil, fmt.Errorf("--create neither printed a story nor created one; make it print the story, or write %s", d.StoryPath)
		}
	}
	unseen := fmt.Errorf("%s is there but is not read as the story; check that it is a file that git does not ignore", d.StoryPath)
	path := filepath.Join(p.w.Root, d.StoryPath)
	if _, err := os.Lstat(path); err == nil {
		return nil, unseen
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return nil, err
	}
	if err := p.w.Write(d.StoryPath, []byte(text)); err != nil {
		return nil, err
	}
	d, err := p.reopen(key)
	if err == nil && d.Story == nil {
		return nil, unseen
	}
	return d, err
}

// reopen reads a dossier from a new tree, since a tree lists its files only once.
func (p preparer) reopen(key string) (*completion.StoryFiles, error) {
	if p.w.Repo != nil {
		p.w.Tree = p.w.Repo.WorkTree()
	} else {
		p.w.Tree = disk.NewTree(p.w.Root)
	}
	return p.w.Policy.CompletionGate().Open(p.w.Tree, key)
}

// run runs the user's command in the current folder, and returns what it printed.
func (p preparer) run(key string) (string, error) {
	sh := exec.CommandContext(p.cmd.Context(), "sh", "-c", p.command, "sh", key)
	sh.Env = append(os.Environ(), "GATEPOST_STORY_KEY="+key)
	var out fixerOutput
	sh.Stdout, sh.Stderr, sh.WaitDelay = &out, p.cmd.ErrOrStderr(), fixerGrace
	if err := sh.Run(); err != nil {
		if out.err != nil {
			err = errors.New("it printed more than a story may hold")
		}
		return "", fmt.Errorf("--create %q failed: %w", p.command, err)
	}
	return out.text.String(), nil
}
