package english

// statementPhrases form rules: an event, a force, and perhaps a condition.
func statementPhrases() []production {
	return []production{
		{"Sentence", "[so|then|please] Clauses [[,] (please|thanks)]", nil},
		{"Clauses", "Statement [(, [and|but|just|yet|while|though|although]|and|but) Clauses | ([,] (and|but)|, [just]) Ellipsis | [,] (and|but) Unsaid]", nil},
		{"Clauses", "DoNot Banned Or Banned", func(m meaning) (meaning, bool) { return meaning{statements: m.statements}, true }},
		{"Banned", "Active", compose(marked(ban), asStatement)},
		{"Statement", "[Scope [,]] (Core|Coupling|Apart) [Tail] [Approval] | Front Core [Tail] | Core [Asides] [,] (Condition|Unless) [Tail] | Unless , Core", asStatement},
		{"Statement", "(Coupling | Front Core | Core Condition) [Asides] [,] and vice versa", compose(marked(mutual), asStatement)},
		{"Scope", "InFolders | in Agent | Exception | Outside | PerFile", nil},
		{"PerFile", "per file", marked(perFile)},
		{"Ellipsis", "(Never [be] Dones | None Modal (be Dones|Changes) | (Never|do Never) Verbs (it|them|any)) [Asides]", compose(marked(ditto), asStatement)},
		{"Unsaid", "Modal (be Dones|Changes) [Asides]", compose(marked(ditto), asStatement)},
		{"Never", "never|not", marked(ban)},
		{"None", "none", marked(ban)},

		// Prohibitions, obligations and permissions.
		{"Core", "(Agent Modal|No Agent (May|Must)|DoNot) Active", nil},
		{"Core", "[Also|Remember [also]] Active", marked(must)},
		{"Core", "(stop|quit) Ongoing | no more Ongoing", marked(ban)},
		{"Ongoing", "(adding|creating|introducing) Thing [Place]", does(added)},
		{"Ongoing", "(editing|modifying|changing|touching) Files", does(touched)},
		{"Ongoing", "(deleting|removing) Files", does(deleted)},
		{"Ongoing", "(committing|checking in) Thing [Place]", does(stored)},
		{"Core", "NoCase [,] (should|may|must|shall|can) Thing Passive", marked(ban)},
		{"Core", "(make sure|ensure) [that] (Files (stay|stays|remain|remains|is|are|is left|are left) Untouched | No Thing Be Participle | Files Be Never Participle)", nil},
		{"Core", "(make sure|ensure) [that] Agent (stays|remains|is) Size", compose(marked(must), needsAmount)},
		{"Core", "(make sure|ensure) [that] Event", marked(must)},
		{"Core", "[No] Thing (Modal Passive|Allowed [Place]|Forbidden [Place])", nil},
		{"Core", "(Active [Asides]|Doer) (Forbidden|Allowed) | Reject (Doer|Active|Thing) | (Reject [Agent]) If Event", nil},
		{"Core", "[No] (Size|Code|Packages) Modal be Dones Across", nil},
		{"Core", "Files (May|Must) (be neither|neither be) Dones", marked(ban)},
		{"Core", "(Active|Doer) Unless Forbidden", nil},
		{"Core", "(do not|never) (go|stray|work) (beyond|outside [of]) (it|them|that)", says(meaning{marks: ban | anaphor | straying})},
		{"Core", "Verbs Allowed", marked(anaphor)},
		{"Core", "[there (Must|May) be] No Thing [Dones [Place]] [allowed|permitted]", nil},
		{"Core", "Files (Be Frozen|Must Stay Untouched|(stay|stays|remain|remains) Untouched) | Files Be Never Dones", nil},
		{"Core", "(treat|consider) Files as Frozen", nil},
		{"Core", "(hands off|(stay|keep) (out of|away from)|freeze) Files", says(meaning{marks: ban, acts: touched})},
		{"Core", "keep Files out of (Agent|the Repo|git|version control)", says(meaning{marks: ban, acts: stored})},
		{"Core", "Files (Be|Must Stay) (append-only|append only|add-only)", marked(ban | appendOnly)},
		{"Core", "Files (belongs|belong|goes|go|Must go) in Same | Files (is|are) required", marked(must)},
		{"Core", "Folders ((accepts|accept|takes|take|gets|get) No|Closed|MustNot (Gain|contain|hold|accept|get)|(May|Must) (Gain|contain) No) Files", nil},
		{"Closed", "(is|are) closed (to|for)|(does|do) not (accept|take)", marked(ban)},
		{"Core", "Files MustNot (be [named]|match) Paths [files]", nil},
		{"Core", "(Verbs Files | Files Verbs) instead | Agent Must Active instead", marked(may)},
		{"Core", "(Files|Size|LineActs) ((do|does) not count|(is|are) (exempt|not counted|excluded|ignored))", marked(may)},
		{"Core", "LineActs Allowed", nil},

		// Limits.
		{"Core", "keep (Agent|Files) [KeepTo] Size | Limit (Agent|Files) [size] (to|at) Size", marked(must)},
		{"Core", "(Agent|Files) [size] ((Be|Must be) Limited (to|at)|(Modal Stay|Modal Exceed)) Size", compose(marked(must), needsAmount)},
		{"Core", "[the] Maximum PR size [is|of|,] Size", marked(must)},
		{"Core", "Measure [InFolders] [(in|per) Agent] (Modal (Exceed|Stay Bound)|Be Limited (to|at)) Number", compose(marked(must), asMeasured)},
		{"Core", "([there is] [a|the|our]|Agent (has|have|gets|get) a) Ceiling [(per|for) (PR|Agent)] [of|is|,] Amount [per PR] [[,] Maximum]", compose(marked(must|whole), needsAmount)},
		{"Core", "Tally [InFolders] [(in|per) (PR|Agent)] (Modal (Exceed|Stay Bound)|(Be|Must be) Limited (to|at)|[is] Bound) Number", compose(marked(must), asMeasured)},
		{"Core", "Churn [InFolders] (Modal (Exceed|Stay)|Be Limited (to|at)) Size", compose(marked(must), needsAmount)},
		{"Core", "Counts is the (most|Maximum|limit) [[that] Agent Able Verbs]", says(meaning{marks: must | whole, bound: atMost})},
		{"Able", "may|can|should", nil},
		{"Core", "Oversized ((is|are) too (big|large)|(must|should|(has|have|need|needs) to) be (split|broken) [up])", refused},
		{"Core", "(split|break) [up] Oversized", refused},
		{"Oversized", "Agent [of|with|that (is|are)] Amount [Asides [,]] | Doer", needsAmount},
		{"Core", "Amount [Dones]", compose(marked(must), needsAmount)},
		{"Core", "Agent [of|with] Amount Forbidden | Reject Agent [of|with] Amount | No Agent [(May|Must) be|of|with] Amount", nil},

		// Confinement.
		{"Core", "Files (Must [only]|May only) ((live|go|reside|sit|stay|remain|be [kept|located|stored|made]|happen) [only] HomeIn|be (confined|limited|restricted) to Home)", marked(ban)},
		{"Core", "Files ((belong|belongs|go|goes) [only] HomeIn|Be (confined|limited|restricted) to Home) | (keep Files HomeIn|(confine|limit|restrict) Files to Home)", marked(ban)},
		{"Core", "Files ((Must|May) (only be Dones|be Dones only)|Must be Dones|Be (only (allowed|permitted)|(allowed|permitted) only)) (HomeIn|to Home)", marked(ban)},
		{"Core", "Files Must (be [named]|match [the pattern]) Pattern [files|file]", marked(ban)},
		{"Core", "[Agent Must] (stay|work only|only work) HomeIn | Agent (Must be|Be) (confined|limited|restricted) to Home", says(meaning{marks: ban | whole, acts: touched})},
		{"Core", "(put|place|create) Newcomer [only] HomeIn", func(m meaning) (meaning, bool) {
			m.marks |= ban
			return m, every(m.sets, func(set meaning) bool { return set.has(fresh) && set.has(each|plural) })
		}},
		{"Core", "[the] scope (is|must be) (confined|limited|restricted) to Home", says(meaning{marks: ban | whole, acts: touched})},
		{"Core", "the only (file|files|path|paths|Folder) [that] (Agent May Verbs|May (be Dones|Changes)) (is|are) Files", compose(marked(only), needsGeneralAct)},
		{"Home", "[the|files In] Paths [files]", asHome},
		{"Pattern", "Paths", func(m meaning) (meaning, bool) { return meaning{home: m.names}, every(m.names, isGlob) }},
		{"HomeIn", "In Home [only|exclusively|[,] [and] nowhere else]", nil},
		{"Core", "only Files ((May|should) (be Participle|Changes)|Allowed [Place])", marked(only)},
		{"Core", "[Agent (May|Must)] (only (Verbs|Carry)|(Verbs|Carry) only) Files", compose(marked(only), needsGeneralAct)},
		{"Core", "Folders ((May|Must) (only (contain|hold)|(contain|hold) only)|accepts only|only accepts) Files", marked(only)},
		{"Core", "Files (May|Must) only [ever] be Dones", marked(ban | onlyAct)},

		// One change that calls for another.
		{"Doer", "Agent [that|which|who] Active [Asides]", nil},
		{"Deed", "Doer | Active", asWhen},
		{"Deed", "Files | Amount", compose(needsSets(nominal), asWhen)},
		{"Trigger", "Deed", nil},
		{"Trigger", "Files", compose(needsSets(fresh), asWhen)},
		{"Condition", "If Event [Exception] | If Active | (for|in|on) Doer | for Newcomer | with (Every|(any|all) Newcomer)", compose(marked(clausal), asWhen)},
		{"Every", "Newcomer", needsSets(each)},
		{"Newcomer", "Files", needsSets(fresh | nominal)},
		{"Front", "(Condition [,]|Question ?) [then]", marked(fronted)},
		{"Question", "[did you|have you|you|are you] Active", compose(marked(clausal), asWhen)},
		{"Unless", "unless (Happening | [it is|they are] (accompanied by|paired with) Needs) | without [also] Needs", nil},
		{"Happening", "Event | (it|they) [also] Active | Files ((is|are|does|do) (too|as well)|does|do)", asThen},
		{"Need", "(Thing [(to be|being) Dones|Changed|to change|changing] | [also] Active) [Asides]", asThen},
		{"Need", "both Listing [[to be] Changed] [Asides]", asThen},
		{"Listing", "Paths", asSet},
		{"Needs", "Need [[,] and Needs]", nil},
		{"Requires", `[Also] (require|requires|need|needs|(call|calls) for|demands|means|(come|comes|ship|ships) with)
			| Must [Also] (be (accompanied|matched|joined) by|be (paired|shipped) with|(come|ship|land|go|arrive) Along)`, marked(must)},
		{"Having", "Must [Also] (have|get)", marked(must | exists)},
		{"Coupling", "Trigger [,] (Requires|Having) Needs | Deed [,] Must [Also] Deeds", nil},
		{"Coupling", "Trigger (means|implies|requires) [that] Duty", marked(must)},
		{"Coupling", "Trigger Must be (reflected|recorded|noted) in Need", nil},
		{"Coupling", "Front ([Also] Doing [,] and [also] Deeds | Agent Must [Also] Deeds | so (must|should) Need [be])", marked(must)},
		{"Coupling", "Front it Must [Also] Deeds", func(m meaning) (meaning, bool) { return m, m.when[0].has(whole) }},
		{"Duty", "(Thing Must [also] Passive | Agent Must [also] Active | Event) [Asides]", asThen},
		{"Deeds", "Doing [[,] and [also] Deeds]", nil},
		{"Doing", "Active [Asides]", asThen},
		{"Coupling", "(Files (May|Must) (only Passive|Passive only) | [Agent May] (only Active|Active only)) (Along Needs|If Happening)", marked(ban)},
		{"Coupling", "Files [Must] [always] (Changes|(be|are) [always] Dones) (together|in lockstep|as a pair) [[,] (never one (alone|without the other)|or not at all)]", marked(must | mutual)},
		{"Coupling", "[always] (pair|accompany) Trigger with Needs", marked(must)},
		{"Coupling", "Verbs Files only Along Needs", marked(ban)},
		{"Coupling", "Files Must [also] be Revised If Echo", marked(must)},
		{"Revised", "updated|changed|modified|edited|touched", does(edited)},
		{"Echo", "Files (is|are)", compose(says(meaning{marks: clausal, acts: edited}), asWhen)},
		{"Coupling", "[always] Verbs Files together", marked(must | mutual)},

		// Changes that may not meet.
		{"Other", "Files", asWhen},
		{"Beside", "(Along|in Same as|at the same time as) Other", nil},
		{"Apart", "Deed [,] (MustNot [also]|(Must|May) [also]) Active", func(m meaning) (meaning, bool) { return m, m.has(ban) }},
		{"Apart", "(DoNot|Agent MustNot) (Active|Mix Files) Beside | Files MustNot (Passive|be Mixed|ship|land) Beside", nil},
		{"Apart", "(DoNot|Agent MustNot|No Agent May) Mix Files | Files MustNot (be Mixed|share a PR)", marked(together)},
		{"Apart", "Files (Must (be [Mixed|Dones|kept]|go|ship|land)|go|belong) in (separate|different) PR | keep Files (separate|in separate PR)", marked(ban | together)},
		{"Apart", "(submit|send|ship|land|make|put|keep|split) Files (as|in|into) (separate|different) PR | (submit|send|ship|land) Files separately", marked(ban | together)},
		{"Apart", "Files (are mutually exclusive | (Must be (submitted|sent|shipped|merged|made|Dones)|Must (ship|land)) separately | (need|require) separate PR)", marked(ban | together)},
		{"Apart", "Files Must be (submitted|sent|split) (as|in|into) (separate|different) PR", marked(ban | together)},
		{"Apart", "Other (Must (be [Mixed|Dones]|go|ship|land|change)|belongs|belong) (alone|on (its|their) own) | Other Must change Solo",
			says(meaning{marks: ban, sets: []meaning{{marks: others}}})},
	}
}

func compose(first, second builder) builder {
	return func(m meaning) (meaning, bool) {
		m, ok := first(m)
		if !ok {
			return m, false
		}
		return second(m)
	}
}

func asStatement(m meaning) (meaning, bool) { return meaning{statements: []meaning{m}}, true }

// A negated event can be neither a condition nor a requirement.
func asWhen(m meaning) (meaning, bool) { return meaning{when: []meaning{m}}, !m.has(ban) }
func asThen(m meaning) (meaning, bool) { return meaning{then: []meaning{m}}, !m.has(ban) }

// refused reads a demand to split a change as a ban on its size.
func refused(m meaning) (meaning, bool) {
	ok := !m.has(ban)
	m.marks |= ban
	return m, ok
}

func asHome(m meaning) (meaning, bool) { return meaning{home: m.names}, true }

func needsAmount(m meaning) (meaning, bool) { return m, m.amounts != nil }

// "Only add files to x/" may forbid other acts there, or additions elsewhere.
func needsGeneralAct(m meaning) (meaning, bool) { return m, m.acts.general() }

// needsSets admits files that are a change in themselves. Without it
// "app/ requires lib/" would be a rule.
func needsSets(marks mark) builder {
	return func(m meaning) (meaning, bool) {
		return m, m.sets != nil && every(m.sets, func(set meaning) bool {
			return set.has(marks) || marks&fresh != 0 && set.acts != 0
		})
	}
}
