package english

// amountPhrases form quantities: "more than 300 added lines".
func amountPhrases() []production {
	bounded := func(b bound) builder { return says(meaning{bound: b}) }
	times := func(n int) builder {
		return func(m meaning) (meaning, bool) { return meaning{value: max(m.value, 1) * n}, true }
	}
	return []production{
		{"Number", "NUMBER", nil},
		{"Number", "(a|NUMBER) hundred", times(100)},
		{"Number", "(a|NUMBER) thousand", times(1000)},
		{"Number", "(a|NUMBER) dozen", times(12)},
		{"Number", "a single", times(1)},
		{"Bound", "[at|to] (at most|(no|not) more than|up to|a (maximum|max) of|at or (under|below))|max|maximum [of]|within", bounded(atMost)},
		{"Bound", "[to] (under|below|(fewer|less|smaller) than)", bounded(lessThan)},
		{"Bound", "(more|larger|bigger|greater) than|over|above|in excess of|exceeding", bounded(moreThan)},
		{"Bound", "at least", bounded(atLeast)},
		{"OrSo", "or (fewer|less|under)|[,] (at most|at the most|max|maximum|tops)", bounded(atMost)},
		{"OrSo", "or more", bounded(atLeast)},
		{"Exceed", "exceed|exceeds|(go|goes) (over|above|beyond|past)|surpass", bounded(moreThan)},
		{"Limited", "limited|capped|restricted", bounded(atMost)},
		{"Limit", "limit|cap|restrict", bounded(atMost)},
		{"Maximum", "maximum|max", bounded(atMost)},
		{"Ceiling", "[hard|strict|upper] [PR] [size|line|file] (ceiling|budget|cap|limit|maximum)", bounded(atMost)},
		{"Churn", "[the] [total] (churn|(diff|pr|patch) size|line count|size of (a|the|any|each) PR)", marked(inLines | whole | total)},
		{"Tally", "Measure | Churn | [the] [total] (Dones (files|Length)|(files|Length) Dones)", nil},
		{"Tally", "[the] [total] LineActs", marked(inLines | total)},
		{"KeepTo", "to", bounded(atMost)},

		{"Lines", "[total] [Dones|New] (line|lines) [long] [of (diff|change|changes|churn)] [Dones] | [line] LineActs", nil},
		{"Lines", "[total] [Dones|New] ((line|lines|loc) [long] of code|loc [long]) [Dones]", marked(ofCode)},
		{"New", "new", does(added)},
		{"LineAct", "additions|insertions", does(added)},
		{"LineAct", "deletions|removals", does(deleted)},
		{"LineActs", "LineAct [(and|plus|or) LineAct]", nil},
		{"Count", "Number [OrSo] Lines", asAmount(true)},
		{"Count", "Number [OrSo] [Dones|New] (file|files) [Dones]", asAmount(false)},
		{"Counts", "Count [OrSo] [(And|Or) [Bound] Count [OrSo]]", nil},
		{"Counted", "Number [OrSo]", asAmount(false)},
		{"CountedSet", "Bare", func(m meaning) (meaning, bool) {
			set, _ := asSet(m)
			return set, m.has(singular|plural) || m.kinds != nil
		}},
		{"AnyLines", "[a|any] [Dones|New] (line|lines)", func(m meaning) (meaning, bool) {
			return meaning{bound: moreThan, amounts: []amount{{lines: true, acts: m.acts}}}, true
		}},
		{"Measure", "[the] [total] (number of|count of) [Dones|New] (files|Length) [Dones]", nil},
		{"Length", "lines", marked(inLines)},
		{"Size", "[Bound] Counts | AnyLines", nil},
		{"Amount", "Size [Across] | [Bound] Counted CountedSet", nil},
		{"Across", "(In|to|from|across|of) Files", nil},
	}
}

// asMeasured joins a unit to a number that stands apart from it.
func asMeasured(m meaning) (meaning, bool) {
	m.amounts, m.value = []amount{{value: m.value, lines: m.has(inLines)}}, 0
	return m, true
}

func asAmount(lines bool) builder {
	return func(m meaning) (meaning, bool) {
		return meaning{bound: m.bound, amounts: []amount{{m.value, lines, m.acts, m.has(ofCode)}}}, true
	}
}

// eventPhrases form what a change does, in the active and the passive.
func eventPhrases() []production {
	addedAndDeleted := func(m meaning) (meaning, bool) { return meaning{acts: m.acts, marks: total}, m.acts == added|deleted }
	return []production{
		{"Verbs", "Verb [([,] (or|nor|and)|,) [otherwise] Verbs]", nil},
		{"Dones", "Done [([,] (or|nor|and|plus)|,) [otherwise] Dones]", nil},

		{"AsText", "the (string|text|word)", marked(quotedText)},
		{"Codes", "CODE [(Or|And|,) Codes]", nil},
		{"Code", `[a|an|any] [new] [(calls|call|uses|occurrences) (to|of)|AsText] Codes
			[statement|statements|call|calls|comment|comments|marker|markers|directives|annotations]`, nil},
		{"Packages", `[a|an|any] [new] [third-party|external] (dependency|dependencies) [or devdependencies]
			| [any] [new] entries (to|in) Manifest dependencies (or|and) devdependencies`, marked(dependency)},
		{"Manifest", "Paths", asSet},
		{"Approval", `[,] (without [explicit] (approval|mention|being (named|approved|mentioned))
			| unless [they are|it is] [explicitly] (named|approved|mentioned|listed)) in the (task|PR) [description|body]`, marked(approved)},

		{"Thing", "Files | Amount | (Code|Packages) [Across]", nil},
		{"Active", "(Verbs|Carry) [No] Thing [Place] | (Exceed|total|be) Amount", nil},
		{"Active", "(show|shows) Files as (having Size Dones|Dones)", nil},
		{"Active", "(use|uses|using|leave|leaves|leaving|call|calls|calling) Code [Across]", nil},
		{"Active", "(cut|cuts|cutting|drop|drops|dropping|strip|strips|stripping) Size [Across]", does(deleted)},
		{"Active", "(write|writes|writing) (to|In) Files", does(touched)},
		{"Active", "(leave|keep) Files (alone|Untouched)", says(meaning{marks: ban, acts: touched})},

		// What is said of a thing, after a modal.
		{"Passive", `(be|get) Participle | Changes | [Gain|Carry|Verbs|Exceed|Stay] [No] Size [Dones]
			| (Gain|Carry|Verbs|use|call) [No] (Code|Packages)`, nil},
		{"Passive", "(change|changes) by Size", does(edited)},
		{"Passive", "(appear|appears|show up|shows up|be [included|present]) in (Agent|Same) | be part of (Agent|Same)", does(touched)},
		{"Participle", "[also] Dones [Place] [(by|in) Agent]", nil},
		{"Participle", "Dones (to|into) (or|nor) Dones from Folders", nil},
		{"Changes", "(change|changes|changed) [Place]", does(edited)},

		{"Event", `(Agent [also] Active | Thing [also] (Be Participle|Changes [by Size]|Gain Size|Exceed Size)
			| (Size|Code) Be Dones Across | Thing (is|are) [also] (in|part of) (Agent|Same) | there (is|are) [also] Thing) [Asides]`, nil},

		{"Event", "Thing [also] (appear|appears|(show|shows|turn|turns) up|(is|are) (included|present)) in (Agent|Same) [Asides]", does(touched)},

		{"Same", "(the same|that same|one|a single) (PR|go)", marked(whole | together)},
		{"Aside", `too|as well|at all|ever|under any circumstances|for any reason|in any way|whatsoever
			|no matter what|without exception|(with|to) (it|them)|to match|accordingly`, nil},
		{"Aside", "(in|within) Same | (in|by|per|within) Agent", nil},
		{"Aside", "at once|at a time|at the same time|together|simultaneously", marked(whole | together)},
		{"Aside", "in total|total|overall|combined|altogether|in all", marked(total)},
		{"Aside", "per file|each|apiece", marked(perFile)},
		{"Aside", "[counting [both]] (LineActs|Dones lines|lines Dones) [combined|together]", addedAndDeleted},
		{"Aside", ", Dones", addedAndDeleted},
		{"Asides", "[,] Aside [Asides]", nil},
		{"Tail", "Asides [Exception [Asides]] | Exception [Asides]", nil},
	}
}
