package english

import "slices"

// statementPhrases form rules: an event, whether it is banned, required or allowed, and perhaps a condition.
func statementPhrases() []production {
	untouchable, confined := says(meaning{marks: ban, acts: touched}), says(meaning{marks: ban | whole, acts: touched})
	return []production{
		{"Sentence", "[so|then|please] Clauses [[,] (please|thanks)]", nil},
		{"Clauses", `Statement [(, [and|but|just|yet|while|though|although]|and|but) Clauses
			| ([,] (and|but)|, [just]) Ellipsis | [,] (and|but) NoSubject]`, nil},
		{"Clauses", "DoNot Banned Or Banned", func(m meaning) (meaning, bool) { return meaning{statements: m.statements}, true }},
		{"Banned", "Active", compose(marked(ban), asStatement)},
		{"Statement", `[Scope [,]] (Core|Coupling|Apart) [Tail] [Approval] | Front Core [Tail]
			| Core [Asides] [,] (Condition|Unless) [Tail] | Unless , Core`, asStatement},
		{"Statement", "(Coupling | Front Core | Core Condition) [Asides] [,] and vice versa", compose(marked(mutual), asStatement)},
		{"Scope", "InFolders | in Agent | Exception | Outside | PerFile", nil},
		{"PerFile", "per file", marked(perFile)},
		{"Ellipsis", "(Never [be] Dones | None Modal (be Dones|Changes) | (Never|do Never) Verbs (it|them|any)) [Asides]",
			compose(marked(sameSubject), asStatement)},
		{"NoSubject", "Modal (be Dones|Changes) [Asides]", compose(marked(sameSubject), asStatement)},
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
		{"Core", `(make sure|ensure) [that] (Files (stay|stays|remain|remains|is|are|is left|are left) Untouched
			| No Thing Be Participle | Files Be Never Participle)`, nil},
		{"Core", "(make sure|ensure) [that] Agent (stays|remains|is) Size", compose(marked(must), needsAmount)},
		{"Core", "(make sure|ensure) [that] Event", marked(must)},
		{"Core", "[No] Thing (Modal Passive|Allowed [Place]|Forbidden [Place])", nil},
		{"Core", "(Active [Asides]|Actor) (Forbidden|Allowed) | Reject (Actor|Active|Thing) | (Reject [Agent]) If Event", nil},
		{"Core", "[No] (Size|Code|Packages) Modal be Dones Across", nil},
		{"Core", "Files (May|Must) (be neither|neither be) Dones", marked(ban)},
		{"Core", "(Active|Actor) Unless Forbidden", nil},
		{"Core", "(do not|never) (go|stray|work) (beyond|outside [of]) (it|them|that)", says(meaning{marks: ban | refersBack | noFurther})},
		{"Core", "Verbs Allowed", marked(refersBack)},
		{"Core", "[there (Must|May) be] No Thing [Dones [Place]] [allowed|permitted]", nil},
		{"Core", "Files (Be Frozen|Must Stay Untouched|(stay|stays|remain|remains) Untouched) | Files Be Never Dones", nil},
		{"Core", "(treat|consider) Files as Frozen", nil},
		{"Core", "(hands off|(stay|keep) (out of|away from)|freeze) Files", untouchable},
		{"Core", "keep Files out of (Agent|the Repo|git|version control)", says(meaning{marks: ban, acts: stored})},
		{"Core", "Files (Be|Must Stay) (append-only|append only|add-only)", marked(ban | appendOnly)},
		{"Core", "Files (belongs|belong|goes|go|Must go) in Same | Files (is|are) required", marked(must)},
		{"Core", `Folders ((accepts|accept|takes|take|gets|get) No | Closed
			| MustNot (Gain|contain|hold|accept|get) | (May|Must) (Gain|contain) No) Files`, nil},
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
		{"Core", "([there is] [a|the|our]|Agent (has|have|gets|get) a) Ceiling [(per|for) (PR|Agent)] [of|is|,] Amount [per PR] [[,] Maximum]",
			compose(marked(must|whole), needsAmount)},
		{"Core", "Tally [InFolders] [(in|per) (PR|Agent)] (Modal (Exceed|Stay Bound)|(Be|Must be) Limited (to|at)|[is] Bound) Number",
			compose(marked(must), asMeasured)},
		{"Core", "Churn [InFolders] (Modal (Exceed|Stay)|Be Limited (to|at)) Size", compose(marked(must), needsAmount)},
		{"Core", "Counts is the (most|Maximum|limit) [[that] Agent Able Verbs]", says(meaning{marks: must | whole, bound: atMost})},
		{"Able", "may|can|should", nil},
		{"Core", "Oversized ((is|are) too (big|large)|(must|should|(has|have|need|needs) to) be (split|broken) [up])", marked(ban)},
		{"Core", "(split|break) [up] Oversized", marked(ban)},
		{"Oversized", "Agent [of|with|that (is|are)] Amount [Asides [,]] | Actor", needsAmount},
		{"Core", "Amount [Dones]", compose(marked(must), needsAmount)},
		{"Core", "Agent [of|with] Amount Forbidden | Reject Agent [of|with] Amount | No Agent [(May|Must) be|of|with] Amount", nil},

		// Confinement.
		{"Core", `Files (Must [only]|May only) ((live|go|reside|sit|stay|remain|be [kept|located|stored|made]|happen) [only] InArea
			|be (confined|limited|restricted) to Area)`, marked(ban)},
		{"Core", `Files ((belong|belongs|go|goes) [only] InArea|Be (confined|limited|restricted) to Area)
			| (keep Files InArea|(confine|limit|restrict) Files to Area)`, marked(ban)},
		{"Core", `Files ((Must|May) (only be Dones|be Dones only)|Must be Dones|Be (only (allowed|permitted)|(allowed|permitted) only))
			(InArea|to Area)`, marked(ban)},
		{"Core", "Files Must (be [named]|match [the pattern]) Pattern [files|file]", marked(ban)},
		{"Core", "[Agent Must] (stay|work only|only work) InArea | Agent (Must be|Be) (confined|limited|restricted) to Area", confined},
		{"Core", "(put|place|create) NewFiles [only] InArea", func(m meaning) (meaning, bool) {
			m.marks |= ban
			return m, every(m.sets, func(set meaning) bool { return set.has(newFile) && set.has(each|plural) })
		}},
		{"Core", "[the] scope (is|must be) (confined|limited|restricted) to Area", confined},
		{"Core", "the only (file|files|path|paths|Folder) [that] (Agent May Verbs|May (be Dones|Changes)) (is|are) Files",
			compose(marked(only), needsGeneralAct)},
		{"Area", "[the|files In] Paths [files]", asAllowed},
		{"Pattern", "Paths", func(m meaning) (meaning, bool) { return meaning{allowed: m.names}, every(m.names, isGlob) }},
		{"InArea", "In Area [only|exclusively|[,] [and] nowhere else]", nil},
		{"Core", "only Files ((May|should) (be Participle|Changes)|Allowed [Place])", marked(only)},
		{"Core", "[Agent (May|Must)] (only (Verbs|Carry)|(Verbs|Carry) only) Files", compose(marked(only), needsGeneralAct)},
		{"Core", "Folders ((May|Must) (only (contain|hold)|(contain|hold) only)|accepts only|only accepts) Files", marked(only)},
		{"Core", "Files (May|Must) only [ever] be Dones", marked(ban | onlyAct)},

		// A kind of change is named, and then refused or allowed.
		{"Core", "Reject Agent If (it|they) Active | Agent Forbidden If ((it|they) Active|Event) | Reject Agent (for|when) Active", nil},
		{"Core", "anything Amount Forbidden | Reject anything Amount", compose(marked(whole), needsAmount)},
		{"Core", "it is (an error|a violation) If Event", marked(ban)},
		{"Core", "(Frozen|forbidden|banned|blocked|prohibited|disallowed) [Listed [is|are]] Paths", asBanList},
		{"Listed", "path|paths|file|files|Folder|areas|locations", nil},
		{"Core", "(steer clear of|(stay|keep) (clear of|off)|keep your hands off|lock [down]) Files", untouchable},
		{"Core", "(DoNot|Agent MustNot) ((mess|tamper|meddle|fiddle|tinker|interfere) with|go near) Files", does(touched)},
		{"Core", "Files (is|are) (not|never) (yours|for Agent) to Verbs", marked(ban)},
		{"Core", "(No Thing (goes|go|lands|(May|Must) (go|land)) | Thing MustNot (go|land|end up)) Place", does(stored)},
		{"Core", "no (more|further) Further", marked(ban)},
		{"Active", `(add|adds|adding|create|creates|creating|introduce|introduces|introducing)
			[any] (more|further) Further [Place]`, does(added)},
		{"Further", "Bare", compose(marked(newFile), asSet)},
		{"Core", "only (additions [of [new] files]|new files) (is|are) (allowed|permitted|accepted) InFolders",
			says(meaning{marks: ban | onlyAct, acts: added})},
		{"Core", "(feel free|it is (fine|ok|okay)) to Active", marked(may)},
		{"Core", "Files May be (reworded|rewritten|tweaked|adjusted|corrected|extended)", does(edited)},

		{"Core", "Files (May|Must) (be neither|neither be) Dones (to|into|In) nor Dones (from|In) Folders", marked(ban)},
		{"Core", "Files (May|Must) (be neither|neither be) Dones InFolders", marked(ban)},
		{"Core", "Files (is|are) Produced [,] and [so|therefore] MustNot Passive", nil},
		{"Produced", "generated|auto-generated|autogenerated|vendored|(build|compiler|generated) (output|artifacts|code)", nil},
		{"Core", "keep (it|things) [KeepTo] Size", compose(marked(must|whole), needsOwnSize)},
		{"Core", "LineActs [InFolders] ((Be|Must be) Limited (to|at)|Modal (Exceed|Stay)) Size", compose(marked(must), needsAmount)},

		// A change that is refused for what it lacks.
		{"Core", "Actor Lacking Forbidden | Reject (Actor|[Agent] If Event|Agent If (it|they) Active) Lacking", nil},
		{"Core", "Agent Forbidden If (Event|(it|they) Active) Lacking", nil},
		{"Lacking", `[,] (but|and|while|yet) ((leave|leaves|leaving) Need (alone|untouched|unchanged) | (do|does|did) not Doing
			| Need ((do|does|did) not [change]|(is|are|was|were) (not [Changed]|[left] (untouched|unchanged))))`, nil},
		{"Changed", "changed|updated|modified|edited|touched", nil},

		// The whole of the work is confined.
		{"Core", `Work (Must|May only) (happen|stay|remain|take place|be [done|made|kept]) InArea | Work (Be|Must be) Confined to Area
			| (keep|do) Work InArea | (confine|limit|restrict) (Work|yourself) to Area | (stick|keep) to Area
			| [the] (allowed|permitted|editable|writable|in-scope) Listed [is|are] Area`, confined},
		{"Work", "[all] [the|this|your] work", nil},
		{"Set", "[any|all] work (In|on) Paths", compose(says(meaning{marks: changeNoun, acts: edited}), asSet)},
		{"Confined", "confined|limited|restricted|scoped", nil},
		{"Core", "([Agent (May|Must)] Verbs Files | Files May (be Dones|Changes)) [,] (and|but) NothingElse",
			compose(marked(only), needsGeneralAct)},
		{"NothingElse", "no (anything else|other (file|files|paths))", nil},
	}
}

func asStatement(m meaning) (meaning, bool) { return meaning{statements: []meaning{m}}, true }

// A negated event can be neither a condition nor a requirement.
func asWhen(m meaning) (meaning, bool) { return meaning{when: []meaning{m}}, !m.has(ban) }
func asThen(m meaning) (meaning, bool) { return meaning{then: []meaning{m}}, !m.has(ban) }

func asAllowed(m meaning) (meaning, bool) { return meaning{allowed: m.names}, true }

func needsAmount(m meaning) (meaning, bool) { return m, m.amounts != nil }

// "Only add files to x/" may forbid other acts there, or additions elsewhere.
func needsGeneralAct(m meaning) (meaning, bool) { return m, m.acts.general() }

// needsOwnSize admits "keep it to 8 files" where "it" can only be the change:
// a number of lines alone may be the length of a file or a function.
func needsOwnSize(m meaning) (meaning, bool) {
	return m, slices.ContainsFunc(m.amounts, func(a amount) bool { return !a.lines || a.acts != 0 })
}

// asBanList reads the paths after a label such as "Forbidden paths:".
func asBanList(m meaning) (meaning, bool) {
	return meaning{marks: ban, acts: touched, sets: []meaning{{names: m.names}}}, true
}
