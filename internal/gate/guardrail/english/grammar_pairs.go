package english

import "slices"

// pairPhrases form rules about two changes: one requires the other, or they may not come together.
func pairPhrases() []production {
	alone := says(meaning{marks: ban, sets: []meaning{{marks: others}}})
	return []production{
		// One change that calls for another.
		{"Actor", "Agent [that|which|who] Active [Asides]", nil},
		{"Action", "Actor | Active", asWhen},
		{"Action", "Files | Amount", compose(needsSets(changeNoun), asWhen)},
		{"Trigger", "Action", nil},
		{"Trigger", "Files", compose(needsSets(newFile), asWhen)},
		{"Condition", "If Event [Exception] | If Active | (for|in|on) Actor | for NewFiles | with (Every|(any|all) NewFiles)",
			compose(marked(ifClause), asWhen)},
		{"Every", "NewFiles", needsSets(each)},
		{"NewFiles", "Files", needsSets(newFile | changeNoun)},
		{"Front", "(Condition [,]|Question ?) [then]", marked(ifFirst)},
		{"Question", "[did you|have you|you|are you] Active", compose(marked(ifClause), asWhen)},
		{"Unless", "unless (Happening | [it is|they are] (accompanied by|paired with) Needs) | without [also] Needs", nil},
		{"Happening", "Event | (it|they) [also] Active | Files ((is|are|does|do) (too|as well)|does|do)", asThen},
		{"Need", "(Thing [(to be|being) Dones|Changed|to change|changing] | [also] Active) [Asides]", asThen},
		{"Need", "both Listing [[to be] Changed] [Asides]", asThen},
		{"Listing", "Paths", asSet},
		{"Needs", "Need [[,] and Needs]", nil},
		{"Requires", `[Also] (require|requires|need|needs|(call|calls) for|demands|means|(come|comes|ship|ships) with)
			| Must [Also] (be (accompanied|matched|joined) by|be (paired|shipped) with|(come|ship|land|go|arrive) Along)`, marked(must)},
		{"Having", "Must [Also] (have|get)", marked(must | exists)},
		{"Coupling", "Trigger [,] (Requires|Having) Needs | Action [,] Must [Also] Actions", nil},
		{"Coupling", "Trigger (means|implies|requires) [that] Duty", marked(must)},
		{"Coupling", "Trigger Must be (reflected|recorded|noted) in Need", nil},
		{"Coupling", "Front ([Also] Doing [,] and [also] Actions | Agent Must [Also] Actions | so (must|should) Need [be])", marked(must)},
		{"Coupling", "Front it Must [Also] Actions", func(m meaning) (meaning, bool) { return m, m.when[0].has(whole) }},
		{"Duty", "(Thing Must [also] Passive | Agent Must [also] Active | Event) [Asides]", asThen},
		{"Actions", "Doing [[,] and [also] Actions]", nil},
		{"Doing", "Active [Asides]", asThen},
		{"Coupling", `(Files (May|Must) (only Passive|Passive only) | [Agent May] (only Active|Active only))
			(Along Needs|If Happening)`, marked(ban)},
		{"Coupling", `Files [Must] [always] (Changes|(be|are) [always] Dones) (together|in lockstep|as a pair)
			[[,] (never one (alone|without the other)|or not at all)]`, marked(must | mutual)},
		{"Coupling", "[always] (pair|accompany) Trigger with Needs", marked(must)},
		{"Coupling", "Verbs Files only Along Needs", marked(ban)},
		{"Coupling", "Files Must [also] be Revised If AlsoIs", marked(must)},
		{"Revised", "updated|changed|modified|edited|touched", does(edited)},
		{"AlsoIs", "Files (is|are)", compose(says(meaning{marks: ifClause, acts: edited}), asWhen)},
		{"Coupling", "[always] Verbs Files together", marked(must | mutual)},
		{"Coupling", "Trigger (obliges|obligates|requires|forces|commits) Agent to Actions", marked(must)},
		{"Coupling", "[always] (ship|land|submit|send|merge) Trigger Along Needs", marked(must)},
		{"Coupling", "[either] Verbs Files [,] or neither | [either] Files (Changes|Be Dones) [,] or neither [does|is]", marked(must | mutual)},
		{"Coupling", "Files ((go|move|travel) (together|hand in hand|in lockstep)|Must (move|travel|ship|land) (together|in lockstep))",
			marked(must | mutual)},
		{"Need", "one (to|in|of) Files [Asides]", compose(does(edited), asThen)},
		{"Requires", "[Also] (necessitates|entails|(go|goes) (together|hand in hand) with|(is|are) incomplete without)", marked(must)},
		{"Requires", "Must [Also] be backed by", marked(must)},

		// Changes that may not come together.
		{"Other", "Files", asWhen},
		{"Beside", "(Along|in Same as|at the same time as) Other", nil},
		{"Apart", "Action [,] (MustNot [also]|(Must|May) [also]) Active", func(m meaning) (meaning, bool) { return m, m.has(ban) }},
		{"Apart", "(DoNot|Agent MustNot) (Active|Mix Files) Beside | Files MustNot (Passive|be Mixed|ship|land) Beside", nil},
		{"Apart", "(DoNot|Agent MustNot|No Agent May) Mix Files | Files MustNot (be Mixed|share a PR)", marked(together)},
		{"Apart", "Files (Must (be [Mixed|Dones|kept]|go|ship|land)|go|belong) in (separate|different) PR | keep Files (separate|in separate PR)",
			marked(ban | together)},
		{"Apart", `(submit|send|ship|land|make|put|keep|split) Files (as|in|into) (separate|different) PR
			| (submit|send|ship|land) Files separately`, marked(ban | together)},
		{"Apart", `Files (are mutually exclusive | (Must be (submitted|sent|shipped|merged|made|Dones)|Must (ship|land)) separately
			| (need|require) separate PR)`, marked(ban | together)},
		{"Apart", "Files Must be (submitted|sent|split) (as|in|into) (separate|different) PR", marked(ban | together)},
		{"Apart", `Other (Must (be [Mixed|Dones]|go|ship|land|change)|belongs|belong) (alone|on (its|their) own)
			| Other Must change Solo`, alone},
		{"Apart", "[Agent May] Verbs Files [,] [but] (not|never) both", exclusive},
		{"Apart", "Files May (be Dones|Changes) [,] [but] (not|never) both", exclusive},
		{"Apart", "(keep Files|Files Must (be kept|stay|remain|be)) (separate|apart) from Other | separate Files from Other", marked(ban)},
		{"Apart", `((submit|send|ship|land|make) Files|Files Must (be (Mixed|Dones|submitted|sent)|ship|land|go))
			Separately from Other`, marked(ban)},
		{"Separately", "separately|in [a] (separate|different) PR", nil},
		{"Apart", `(Other (go|goes|ship|ships|land|lands|belong|belongs|Must (be [Mixed|Dones|submitted]|go|ship|land)) Solo
			| Other (need|needs|require|requires|get|gets) OwnPR | (put|submit|send|ship|land|make|keep) Other Solo)
			[[,] (with|and) NothingElse]`, alone},
		{"Solo", "in OwnPR|by (itself|themselves)|in isolation", nil},
		{"OwnPR", "(its|their) own PR|a PR of (its|their) own|a (dedicated|standalone) PR", nil},
	}
}

// exclusive reads "A or B, but not both" as a ban on A and B together.
func exclusive(m meaning) (meaning, bool) {
	ok := m.has(or) || slices.ContainsFunc(m.sets, func(set meaning) bool { return set.has(or) })
	m.marks, m.sets = m.marks&^(may|or)|ban|together|and, slices.Clone(m.sets)
	for i := range m.sets {
		m.sets[i].marks &^= or
	}
	return m, ok
}

// needsSets admits files that are a change in themselves. Without it
// "app/ requires lib/" would be a rule.
func needsSets(marks mark) builder {
	return func(m meaning) (meaning, bool) {
		return m, m.sets != nil && every(m.sets, func(set meaning) bool {
			return set.has(marks) || marks&newFile != 0 && set.acts != 0
		})
	}
}
