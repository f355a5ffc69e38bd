package english

import "slices"

// verdictPhrases form rules that name a kind of change and pass judgement on it.
func verdictPhrases() []production {
	untouchable := says(meaning{marks: ban, acts: touched})
	return []production{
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
		{"Active", "(add|adds|adding|create|creates|creating|introduce|introduces|introducing) [any] (more|further) Further [Place]", does(added)},
		{"Further", "Bare", compose(marked(fresh), asSet)},
		{"Core", "only (additions [of [new] files]|new files) (is|are) (allowed|permitted|accepted) InFolders", says(meaning{marks: ban | onlyAct, acts: added})},
		{"Core", "(feel free|it is (fine|ok|okay)) to Active", marked(may)},
		{"Core", "Files May be (reworded|rewritten|tweaked|adjusted|corrected|extended)", does(edited)},

		// A change that is refused for what it lacks.
		{"Core", "Doer Lacking Forbidden | Reject (Doer|[Agent] If Event|Agent If (it|they) Active) Lacking", nil},
		{"Core", "Agent Forbidden If (Event|(it|they) Active) Lacking", nil},
		{"Lacking", `[,] (but|and|while|yet) ((leave|leaves|leaving) Need (alone|untouched|unchanged) | (do|does|did) not Doing
			| Need ((do|does|did) not [change]|(is|are|was|were) (not [Changed]|[left] (untouched|unchanged))))`, nil},
		{"Changed", "changed|updated|modified|edited|touched", nil},

		// The whole of the work is confined.
		{"Core", `Work (Must|May only) (happen|stay|remain|take place|be [done|made|kept]) HomeIn | Work (Be|Must be) Confined to Home
			| (keep|do) Work HomeIn | (confine|limit|restrict) (Work|yourself) to Home | (stick|keep) to Home
			| [the] (allowed|permitted|editable|writable|in-scope) Listed [is|are] Home`, says(meaning{marks: ban | whole, acts: touched})},
		{"Work", "[all] [the|this|your] work", nil},
		{"Confined", "confined|limited|restricted|scoped", nil},
		{"Core", "([Agent (May|Must)] Verbs Files | Files May (be Dones|Changes)) [,] (and|but) NothingElse", compose(marked(only), needsGeneralAct)},
		{"NothingElse", "no (anything else|other (file|files|paths))", nil},
	}
}

// pairingPhrases form further ways to tie two changes together or keep them apart.
func pairingPhrases() []production {
	return []production{
		{"Coupling", "Trigger (obliges|obligates|requires|forces|commits) Agent to Deeds", marked(must)},
		{"Coupling", "[always] (ship|land|submit|send|merge) Trigger Along Needs", marked(must)},
		{"Coupling", "[either] Verbs Files [,] or neither | [either] Files (Changes|Be Dones) [,] or neither [does|is]", marked(must | mutual)},
		{"Coupling", "Files ((go|move|travel) (together|hand in hand|in lockstep)|Must (move|travel|ship|land) (together|in lockstep))", marked(must | mutual)},
		{"Need", "one (to|in|of) Files [Asides]", compose(does(edited), asThen)},
		{"Requires", "[Also] (necessitates|entails|(go|goes) (together|hand in hand) with|(is|are) incomplete without)", marked(must)},
		{"Requires", "Must [Also] be backed by", marked(must)},

		{"Apart", "[Agent May] Verbs Files [,] [but] (not|never) both", exclusive},
		{"Apart", "Files May (be Dones|Changes) [,] [but] (not|never) both", exclusive},
		{"Apart", "(keep Files|Files Must (be kept|stay|remain|be)) (separate|apart) from Other | separate Files from Other", marked(ban)},
		{"Apart", "((submit|send|ship|land|make) Files|Files Must (be (Mixed|Dones|submitted|sent)|ship|land|go)) Separately from Other", marked(ban)},
		{"Separately", "separately|in [a] (separate|different) PR", nil},
		{"Apart", `(Other (go|goes|ship|ships|land|lands|belong|belongs|Must (be [Mixed|Dones|submitted]|go|ship|land)) Solo
			| Other (need|needs|require|requires|get|gets) OwnPR | (put|submit|send|ship|land|make|keep) Other Solo) [[,] (with|and) NothingElse]`,
			says(meaning{marks: ban, sets: []meaning{{marks: others}}})},
		{"Solo", "in OwnPR|by (itself|themselves)|in isolation", nil},
		{"OwnPR", "(its|their) own PR|a PR of (its|their) own|a (dedicated|standalone) PR", nil},
	}
}

// asBanList reads the paths after a label such as "Forbidden paths:".
func asBanList(m meaning) (meaning, bool) {
	return meaning{marks: ban, acts: touched, sets: []meaning{{names: m.names}}}, true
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
