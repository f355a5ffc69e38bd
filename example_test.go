package gatepost_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strings"

	"github.com/gatepost-action/gatepost"
)

const ready = "# Export\n\n## Acceptance criteria\n- A file downloads.\n\n## Out of scope\n- Import.\n\n## Tested via\n- A browser test.\n"

// project returns a new folder and the path of the one spec in it.
func project(text string) (root, spec string) {
	root, err := os.MkdirTemp("", "example")
	if err != nil {
		log.Fatal(err)
	}
	spec = filepath.Join(root, "export.md")
	if err := os.WriteFile(spec, []byte(text), 0o600); err != nil {
		log.Fatal(err)
	}
	return root, spec
}

func ExampleEvaluate() {
	root, spec := project(ready)
	defer os.RemoveAll(root)

	owner := gatepost.Rule{ID: "owner_named", Check: func(_, text string) ([]gatepost.Finding, error) {
		if strings.Contains(text, "Owner:") {
			return nil, nil
		}
		return []gatepost.Finding{{Message: "the spec names no owner"}}, nil
	}}
	report, err := gatepost.Evaluate(context.Background(), spec, gatepost.Options{Root: root, Rules: []gatepost.Rule{owner}})
	if err != nil {
		fmt.Println(err)
		return
	}
	for _, result := range report.Results {
		for _, f := range result.Findings {
			fmt.Printf("%s: %s [%s]\n", f.Path, f.Message, result.Rule)
		}
	}
	// Output: export.md: the spec names no owner [owner_named]
}

func ExampleRefuseToAdvance() {
	root, spec := project(ready + "\nThe size limit is TBD.\n")
	defer os.RemoveAll(root)

	fix := func(_ context.Context, text string, _ *gatepost.Report) (string, error) {
		return strings.ReplaceAll(text, "TBD", "10 MB"), nil // or ask a model
	}
	_, err := gatepost.RefuseToAdvance(context.Background(), spec, fix, gatepost.Options{Root: root})
	if unresolved, ok := errors.AsType[*gatepost.UnresolvedError](err); ok {
		fmt.Println("show the operator:", unresolved.Report.Results)
	} else if err == nil {
		fmt.Println("dispatch the implementer")
	}
	// Output: dispatch the implementer
}
