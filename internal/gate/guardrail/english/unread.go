package english

import "slices"

// The words by which a sentence that was not read is judged.
const (
	// Any of these may make it an exception to another sentence, or a condition on it.
	qualifiers = `except exception exceptions excepted exempt exempted exemption excluded excluding unless until only but however
		although though otherwise if when whenever while during once after before provided apply applies applicable enforce enforced ignore
		ignored skip skipped override overridden waive waived bypass relax relaxed fine ok okay allowed allow permitted acceptable welcome
		free may can could might optional rule guardrail restriction limit guideline advisory suggestion count counts counted approval
		approved approve sign-off permission label labelled labeled emergency emergencies urgent hotfix hotfixes judgement judgment
		discretion usually generally normally ideally mostly sometimes possible necessary needed required need needs hand manually manual
		directly regenerate regenerated rerun re-run ask block fail flag worry bother literally strict strictly just`
	rationaleVerbs = `generated assembled built produced published managed owned maintained vendored synced mirrored copied overwritten
		derived compiled deployed shipped released frozen deprecated depend depends rely relies break breaks bloat bloats leak leaks consume
		consumes rebuilt recreated rendered exported imported fetched pulled downloaded emitted synchronised synchronized owns manages
		generates overwrites hard harder slow expensive`
	// A statement of fact has one of these verbs, and none of the words that single out some changes.
	factVerbs = `use uses read reads run runs produce produces generate inherit inherits migrating moving phasing replacing retiring
		rewriting scan scans load loads parse parses import imports expect expects share shares pin pins track tracks serve serves hold
		holds contain contains come comes live lives belong belongs own manage maintain maintains build builds publish publishes deploy
		deploys ship ships copies stop stops cause causes keeps makes helps prevents protects slows hides drift drifts conflict conflicts
		rot rots fails crash crashes lose loses lost audited signed legal legacy obsolete retired archived upstream third-party public
		secret secrets sensitive fragile binary huge noisy risky dangerous stable canonical historical history truth sync applied stays stay
		remain remains migrated moved switched`
	singlingOut = `different differently separate separately matter special case cases bot bots dependabot renovate branch branches fork
		forks maintainer maintainers admin admins owner owners typo typos trivial minor small tiny fix fixes pr prs request requests draft
		drafts revert reverts others else rest still anyway regardless too also not no never mean means meant cover covers concerns refers
		scope here there place freely anyone comment comments whitespace formatting process policy check tomorrow week friday fridays`
	adviceVerbs  = "use see split prefer open file send"
	editingVerbs = "put store write create add patch edit change modify update fix correct"
)

// leavesRulesIntact reports whether a sentence that was not read plainly leaves the
// rules as they are: it gives a reason, advice, or a further rule.
func leavesRulesIntact(s sentence, rules []rule) bool {
	words := mapSlice(s.tokens, func(t token) string { return t.word })
	if comma := slices.Index(words, ","); words[0] == "if" && comma > 0 && comma+1 < len(words) && words[comma+1] == "flag" {
		return !hasWord(s.tokens, "instead only just rather not rule guardrail this that so but")
	}
	// "After that" and "needs" are no conditions in a remark about people.
	if among(words[0], "reviewers readers users customers on-call operators people") && !hasWord(s.tokens, singlingOut) {
		rest := slices.DeleteFunc(slices.Clone(s.tokens), func(t token) bool { return among(t.word, "after need needs") })
		return !hasWord(rest, qualifiers+" for review approve agree") &&
			!slices.ContainsFunc(s.tokens, func(t token) bool { return t.path != "" || isVerb(t.word) }) &&
			(isFact(s) || hasWord(s.tokens, "need needs") && !hasWord(s.tokens, "after"))
	}
	// "Otherwise the build breaks" and "we need to know why" are reasons too.
	if len(words) > 3 && words[0] == "otherwise" && among(words[1], "the it they we our ci") {
		return !hasWord(s.tokens[1:], qualifiers+" must should") && isFact(sentence{tokens: s.tokens[1:]})
	}
	if len(words) > 3 && words[0] == "we" && among(words[1], "need want") && words[2] == "to" && among(words[3], "know tell trace bisect") {
		return !hasWord(s.tokens[3:], qualifiers+" "+singlingOut+" about")
	}
	if hasWord(s.tokens, qualifiers) {
		return false
	}
	for _, r := range rules {
		p := r.part()
		// "Add a new one" allows what a general ban would forbid.
		if !r.permit && r.size == nil && p.general && p.acts&added != 0 && hasWord(s.tokens, "new add create write append") {
			return false
		}
		// It may say more about some of the same files.
		if slices.ContainsFunc(s.tokens[1:], func(t token) bool { return t.path != "" && covers(p.paths, t.path) }) {
			return false
		}
	}
	switch {
	case among(words[0], "because since"):
		return true
	case hasWord(s.tokens, "for"):
		return hasWord(s.tokens, rationaleVerbs) && isFact(s) && among(words[0], "it they we")
	case among(words[0], "their its") && hasWord(s.tokens, "is are") && !hasWord(s.tokens, singlingOut):
		return hasWord(s.tokens, "name names filename filenames path paths urls hashes checksums")
	case among(words[0], editingVerbs):
		// Unless it points to another place, it allows some edits. A path that a rule covers has been refused above.
		return hasWord(s.tokens, "instead") && !hasWord(s.tokens, "place there here") || slices.ContainsFunc(s.tokens, func(t token) bool {
			return t.path != "" && every(rules, func(r rule) bool { return r.part().paths != nil || covers(r.part().except, t.path) })
		})
	case among(words[0], adviceVerbs):
		return !hasWord(s.tokens, "place")
	case among(words[0], "never always avoid keep"), len(words) > 2 && words[0] == "do" && words[1] == "not", hasWord(s.tokens, "must"):
		return !s.continues && !hasWord(s.tokens, "this that it them they these those")
	}
	return hasWord(s.tokens, rationaleVerbs) && !hasWord(s.tokens, "not no never") || isFact(s)
}

// isFact reports whether s describes the project rather than some changes to it.
func isFact(s sentence) bool {
	return hasWord(s.tokens[1:], factVerbs+" "+rationaleVerbs) && !hasWord(s.tokens, singlingOut+" you your") && !isVerb(s.tokens[0].word)
}

// subject returns the path that a reason is about, as in "dist/ is generated".
func subject(s sentence) []string {
	if t := s.tokens; t[0].path != "" && !slices.ContainsFunc(t[1:], func(t token) bool { return t.path != "" }) {
		return []string{t[0].path}
	}
	return nil
}
