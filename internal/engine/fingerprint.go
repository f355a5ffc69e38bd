package engine

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strconv"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/report"
)

// fingerprintBytes is long enough that an author cannot prepare two contents with
// one fingerprint, have the harmless one waived, and push the other.
const fingerprintBytes = 16

// addFingerprints gives each blocking result its fingerprint.
//
// Waivers that users have posted quote it, so what goes into it must never change.
func addFingerprints(c *change.Change, results []report.Result, warningsBlock bool) {
	blocks := func(r report.Result) bool {
		return r.Fails() || r.Incomplete() || warningsBlock && (r.Status == report.Failed || r.Status == report.Errored)
	}
	if !slices.ContainsFunc(results, blocks) {
		return
	}
	changed := make(map[string]change.File, len(c.Files))
	for _, f := range c.Files {
		changed[f.Path] = f
	}
	for i, r := range results {
		if blocks(r) {
			results[i].FormerFingerprint = fingerprintOfFiles(c, changed, r)
			results[i].Fingerprint = withFindings(results[i].FormerFingerprint, r)
		}
	}
}

// withFindings extends a fingerprint by each finding's place and the names in its message, so that a waiver ends when the
// offence grows although its files stay as they were. The message's other words may change between releases.
func withFindings(fingerprint string, r report.Result) string {
	h := sha256.New()
	fmt.Fprintln(h, fingerprint)
	fails := r.Fails()
	for _, f := range r.Findings {
		if f.Severity == report.Error || !fails {
			fmt.Fprintf(h, "%q %d %q\n", f.Path, f.Line, report.Names(f.Message))
		}
	}
	return hex.EncodeToString(h.Sum(nil)[:fingerprintBytes])
}

func fingerprintOfFiles(c *change.Change, changed map[string]change.File, r report.Result) string {
	h := sha256.New()
	fmt.Fprintf(h, "%q %q %q %q\n", r.Gate, r.Rule, r.Subject, r.Status)
	paths, whole := filesAtFault(r)
	var line []byte // Fprintf would take milliseconds for thousands of files
	for _, path := range paths {
		f, isChanged := changed[path]
		content, err := f.Blob, error(nil)
		if content == "" {
			content, err = contentID(c.After, path)
		}
		// A file that this change does not touch is the same after every push, so the head commit must be hashed too.
		whole = whole || err != nil || !isChanged
		line = strconv.AppendQuote(append(strconv.AppendQuote(line[:0], path), ' '), f.OldPath)
		h.Write(append(append(append(line, ' '), content...), '\n'))
	}
	if whole {
		fmt.Fprintf(h, "%q %s\n", c.Texts[change.TaskText], c.Head)
	}
	return hex.EncodeToString(h.Sum(nil)[:fingerprintBytes])
}

// filesAtFault returns the files at fault, and whether some fault is in no file.
func filesAtFault(r report.Result) (paths []string, whole bool) {
	if r.Status == report.Errored && r.Subject != "" {
		return []string{r.Subject}, false
	}
	whole = r.Reason != "" // part of the rule could not be evaluated
	fails := r.Fails()
	for _, f := range r.Findings {
		switch {
		case fails && f.Severity != report.Error:
		case f.Involves != nil:
			paths = append(paths, f.Involves...)
		case f.Path != "":
			paths = append(paths, f.Path)
		default:
			whole = true
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths), whole || paths == nil
}

// contentID identifies the content at path and, for a link, that of its target too.
func contentID(tree change.Tree, path string) (string, error) {
	e, err := tree.Stat(path)
	if errors.Is(err, fs.ErrNotExist) || err == nil && e.Kind == change.Folder {
		return "absent", nil
	}
	if err != nil {
		return "", err
	}
	id, err := blobID(tree, e)
	if err != nil || e.Kind != change.Link {
		return id, err
	}
	switch target, err := change.Resolve(tree, path); {
	case errors.Is(err, change.ErrNotFile) || err == nil && target.Kind != change.Regular:
		return id, nil
	case err != nil:
		return "", err
	default:
		targetID, err := blobID(tree, target)
		return id + " " + targetID, err
	}
}

func blobID(tree change.Tree, e change.Entry) (string, error) {
	if e.ID != "" || e.Kind == change.Submodule {
		return e.ID, nil
	}
	data, err := tree.Read(e, 100*change.MiB)
	return change.BlobID(data), err
}
