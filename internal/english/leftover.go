package english

import "slices"

// The words by which a sentence that was not read is judged.
const (
	// Any of these may make it an exception to another sentence, or a condition on it.
	qualifiers = `except exception exceptions excepted exempt exempted exemption excluded excluding unless until only but however although
		though otherwise if when whenever while during once after before provided apply applies applicable enforce enforced ignore
		ignored skip skipped override overridden waive waived bypass relax relaxed fine ok okay allowed allow permitted acceptable welcome
		free may can could might optional rule guardrail restriction limit guideline advisory suggestion count counts counted approval approved
		approve sign-off permission label labelled labeled emergency emergencies urgent hotfix hotfixes judgement judgment discretion
		usually generally normally ideally mostly sometimes possible necessary needed required need needs hand manually manual directly
		regenerate regenerated rerun re-run ask block fail flag worry bother literally strict strictly just for`
	rationaleVerbs = `generated assembled built produced published managed owned maintained vendored synced mirrored copied overwritten derived
		compiled deployed shipped released frozen deprecated depend depends rely relies break breaks bloat bloats leak leaks consume consumes
		owns manages generates overwrites hard harder slow expensive`
	adviceVerbs = "use see put split prefer store write create add open file patch send"
)

// harmless reports whether a sentence that was not read plainly leaves the
// rules as they are: it gives a reason, advice, or a further rule.
func harmless(s sentence, rules []rule) bool {
	words := make([]string, len(s.tokens))
	for i, t := range s.tokens {
		words[i] = t.word
	}
	has := func(words []string, list string) bool {
		return slices.ContainsFunc(words, func(w string) bool { return among(w, list) })
	}
	if comma := slices.Index(words, ","); words[0] == "if" && comma > 0 && comma+1 < len(words) && words[comma+1] == "flag" {
		return !has(words, "instead only just rather not rule guardrail this that so but")
	}
	if has(words, qualifiers) {
		return false
	}
	for _, r := range rules {
		p := r.part()
		// "Add a new one" allows what a general ban would forbid.
		if !r.permit && r.size == nil && p.general && p.acts&added != 0 && has(words, "new add create write append") {
			return false
		}
		// It may say more about some of the same files.
		if slices.ContainsFunc(s.tokens[1:], func(t token) bool { return t.path != "" && covers(p.paths, t.path) }) {
			return false
		}
	}
	negative := has(words, "not no never")
	switch {
	case among(words[0], "because since"), among(words[0], adviceVerbs):
		return true
	case among(words[0], "never always avoid keep"), len(words) > 2 && words[0] == "do" && words[1] == "not", has(words, "must"):
		return !s.continues && !has(words, "this that it them they these those")
	}
	return has(words, rationaleVerbs) && !negative
}

// subject returns the path that a reason is about, as in "dist/ is generated".
func subject(s sentence) []string {
	if t := s.tokens; t[0].path != "" && !slices.ContainsFunc(t[1:], func(t token) bool { return t.path != "" }) {
		return []string{t[0].path}
	}
	return nil
}
