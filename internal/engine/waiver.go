package engine

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/format/markdown"
	"github.com/gatepost-action/gatepost/internal/format/text"
	"github.com/gatepost-action/gatepost/internal/report"
)

// applyOverrides waives each failed or errored result whose rule is in reasons.
func applyOverrides(reasons map[string]string, results []report.Result) {
	for i, r := range results {
		if reason, ok := reasons[r.Rule]; ok && (r.Status == report.Failed || r.Status == report.Errored) {
			results[i].Status, results[i].Reason = report.Waived, "overridden: "+reason
		}
	}
}

// applyWaivers waives the blocking results that a valid command names by fingerprint, and returns a note for each
// command that it refuses. It fetches the comments only if something blocks.
func applyWaivers(c *change.Change, selfApproval bool, results []report.Result) (notes []string) {
	if c.Conversation == nil || !slices.ContainsFunc(results, report.Result.Waivable) {
		return nil
	}
	comments, err := c.Conversation.Comments()
	if err != nil {
		return []string{"No waiver was applied: " + err.Error() + "."}
	}
	refusals := map[int][]string{} // by result
	for _, comment := range comments {
		for _, w := range parseWaivers(comment.Body) {
			i, why := checkWaiver(c, selfApproval, comment, w, results)
			switch {
			case i < 0:
			case why != "":
				note := fmt.Sprintf("The waiver of %s by %s does not count: %s.", report.Code(w.rule), report.Code(comment.Login), why)
				refusals[i] = append(refusals[i], note)
			default:
				r := &results[i]
				r.Status, r.WaivedBy, r.Reason = report.Waived, comment.Login, fmt.Sprintf("%s (waived by %s)", w.reason, report.Code(comment.Login))
			}
		}
	}
	const maxRefusals = 5 // of one result; anyone can comment
	for i, r := range results {
		if r.Waivable() {
			notes = append(notes, refusals[i][max(len(refusals[i])-maxRefusals, 0):]...)
		}
	}
	return slices.Compact(notes)
}

// checkWaiver returns the index of the blocking result that w is about, or -1. Why is empty if w waives that result.
func checkWaiver(c *change.Change, selfApproval bool, comment change.Comment, w waiver, results []report.Result) (i int, why string) {
	i = slices.IndexFunc(results, func(r report.Result) bool {
		return r.Rule == w.rule && (r.Fingerprint == w.fingerprint || r.FormerFingerprint == w.fingerprint)
	})
	switch {
	case i < 0:
		i = slices.IndexFunc(results, func(r report.Result) bool { return r.Rule == w.rule && r.Waivable() })
		return i, "its fingerprint is not the present one, which changes with the findings and the files at fault"
	case !results[i].Waivable():
		return -1, ""
	case comment.Bot || comment.Login == "":
		return i, "only a person can waive"
	case comment.Edited:
		return i, "the comment was edited, so post a new one"
	case w.reason == "":
		return i, "it gives no reason"
	}
	if why := whyNotSecondPerson(c, comment.Login, selfApproval); why != "" {
		return i, why
	}
	switch allowed, err := c.Conversation.CanWrite(comment.Login); {
	case err != nil:
		return i, err.Error()
	case !allowed:
		return i, "it needs write access"
	default:
		return i, ""
	}
}

// A waiver is one waive command in a comment.
type waiver struct{ rule, fingerprint, reason string }

// HasWaiver reports whether a comment holds a waive command. Only a run can tell whether it counts.
func HasWaiver(body string) bool { return parseWaivers(body) != nil }

// parseWaivers returns the waive commands that begin a line of body, except in quotations, code and HTML comments.
func parseWaivers(body string) []waiver {
	if !strings.Contains(body, report.WaiveCommand) {
		return nil
	}
	doc := markdown.Parse(text.Decode([]byte(body)))
	var found []waiver
	quoting := false // a quotation runs on to the next blank line
	for line := 1; line <= doc.LineAt(len(doc.Text)); line++ {
		content := strings.TrimSpace(doc.Line(line))
		quoting = content != "" && (quoting || content[0] == '>' || strings.HasPrefix(content, "<blockquote"))
		rest, ok := strings.CutPrefix(content, report.WaiveCommand+" ")
		if !ok || quoting || !strings.Contains(doc.LineSpan(line).In(doc.Prose), report.WaiveCommand) {
			continue
		}
		target, reason, _ := strings.Cut(strings.TrimSpace(rest), " ")
		rule, fingerprint, _ := strings.Cut(target, "@")
		found = append(found, waiver{rule, strings.ToLower(fingerprint), strings.TrimSpace(reason)})
	}
	return found
}

func whyNotSecondPerson(c *change.Change, login string, selfApproval bool) string {
	if selfApproval {
		return ""
	}
	switch isAuthor, err := c.Conversation.IsAuthor(login); {
	case err != nil:
		return err.Error()
	case !isAuthor:
		return ""
	case strings.EqualFold(login, c.Author):
		return "it must come from someone other than the author"
	}
	return "it must come from someone other than the person who asked for the pull request"
}
