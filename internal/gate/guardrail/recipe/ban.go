package recipe

import (
	"slices"
	"strings"
)

// A ban is the part of a sentence that forbids something: "never edit `a` or `b` in tests".
type ban struct {
	// verbs are in lower case. "No `x`" and "`y` instead of `x`" have none.
	verbs string
	// objects are the banned things, as marked text.
	objects []string
	scope
	byHand bool
	// isChoice says that the ban is the second half of "use this, not that".
	isChoice bool
}

const verb = `(?:(?:read from or )?write to|use|using|add|adding|introduce|introducing|call|calling|import|importing|write|writing|` +
	`leave|leaving|include|put|` +
	`rely on|` +
	`reach for|depend on|throw|raise|declare|define|have|contain|hard-?code|cast to|access|mention|mock|` +
	`(?:hand[- ])?(?:edit|editing|modify|modifying)|touch|touching|change|changing|alter|update|overwrite|` +
	`commit|committing|check in|create|creating|delete|remove|rename|move)`

var (
	banCue = cue(`\b(?:NEVER|avoid)\b|(?:^|, |, and |with )no |\b(?:instead of|rather than|in place of|over)\b|(?:^|, |,? and |,? but )not\b`)
	choice = cue(`instead|rather|place|over|^\W*(?:and |but )?not`)
	// opening matches what may stand before a ban and change nothing.
	opening = cue(`^(?:\W|please|important|critical|note|you|we|agents?|and|also|so|just|strictly|absolutely|` +
		`(?:(?:SPANS|it|they|these(?: files)?|this file) (?:is|are) )?(?:auto-?|re)?generated[^,]*,)*$`)
	// preference matches the first half of "use this, not that".
	preference = cue(`^(?:\W|please|you|we|must|should|always|only|strongly)*(?:use|prefer|favou?r|import|call|write|throw|raise)\b|` +
		`^SPANS,? ?$`)
	// condition matches what makes a preference hold only sometimes.
	condition = cue(`\b(?:when|whenever|if|unless|while|inside|within|only for|e\.g|for example)\b`)
	purpose   = cue(`\b(?:for|to|in) `)

	verbs  = cue(`^ ?(?:be )?((?:manually |directly )?)(` + verb + `(?:(?:,? or |, |/)` + verb + `)*)\b( by hand| manually| directly)?`)
	objEnd = cue(`(?:^| )(?:in|inside|within|under|into|outside|except|from|for|when|whenever|if|unless|without|to|as|because|since|` +
		`with|on|at|` +
		`that|which|where|while|until|via|during|after|before|directly|manually|by hand|anywhere|ever|yourself|so)\b|` +
		`,? (?:and )?(?:use|prefer|always)\b|` +
		`, (?:it|they|this|even|run|regenerate|edit)\b`)
	// passive captures the subject of "`x` is forbidden" and "`x` must not be edited".
	passive = cue(`^(.+?) (?:(?:is|are) (?:strictly )?(?:forbidden|banned|prohibited|disallowed|not allowed|not permitted)|` +
		`(?:NEVER|cannot) be (?:manually |directly )?(used|edited|modified|changed|touched|committed)|` +
		`(?:is|are) (read-only|frozen|off-limits))\b(.*)`)
	verbThenNo = cue(`^(add|use|introduce|write|commit|leave) no `)
	// apposition captures what follows a ban's last span, as in "never edit `x`, the output of the build".
	apposition  = cue(`SPAN(, [\w' -]+)$`)
	continues   = cue(`\b(?:and|or|nor|except|but|unless|if|when|only)\b|^, (?:in|inside|within|under|outside|for|on|at)\b`)
	preferTo    = cue(`^(prefer .*SPAN) to (SPAN)`)
	onlySpans   = cue(`^SPANS,? ?$`)
	banLabel    = cue(`^(?:forbidden|banned|prohibited) like `)
	listComma   = cue(`,? (?:and|or|nor) |, | ?/ ?`)
	ownClause   = cue(`^(?:NEVER|not|no|avoid|instead of)\b`)
	exceptAside = cue(`^(?:except|excluding|but not|unless|only)\b`)
)

var activeVerbs = map[string]string{"": "use", "used": "use", "committed": "commit"} // the other participles are all "edit"

// findBans returns the bans that hold without a condition.
func (s *statement) findBans() (bans []ban) {
	if s.says(hedge) {
		return nil
	}
	for _, clause := range s.clauses {
		clause = verbThenNo().ReplaceAllString(preferTo().ReplaceAllString(clause, "$1 over $2"), "never $1 ")
		clause = aside().ReplaceAllStringFunc(banLabel().ReplaceAllString(clause, "never "), func(whole string) string {
			switch inside := strings.Trim(whole, " ()"); {
			case ownClause().MatchString(inside):
				return ", " + splitClauses(inside)[0] + ","
			case exceptAside().MatchString(inside):
				return " " + inside
			}
			return ""
		})
		bans = append(bans, s.bansIn(strings.TrimRight(activeVoice(clause), ","))...)
	}
	return bans
}

func activeVoice(clause string) string {
	parts := passive().FindStringSubmatch(clause)
	if parts == nil {
		return clause
	}
	action, ok := activeVerbs[strings.ToLower(parts[2]+parts[3])]
	if !ok {
		action = "edit"
	}
	if byHand().MatchString(clause) {
		action = "manually " + action
	}
	return "never " + action + " " + strings.TrimSuffix(parts[1], " and") + parts[4]
}

func (s *statement) bansIn(clause string) (bans []ban) {
	cues := banCue().FindAllStringIndex(clause, -1)
	if cues == nil {
		return nil
	}
	before := clause[:cues[0][0]]
	where, isPreference, ok := s.readOpening(before)
	for i, at := range cues {
		end := len(clause)
		if i+1 < len(cues) {
			end = cues[i+1][0]
		}
		word := clause[at[0]:at[1]]
		isChoice := choice().MatchString(word)
		isPreference = isPreference || isChoice && onlySpans().MatchString(before)
		if !ok || isChoice && !isPreference || strings.EqualFold(word, "over") && !strings.Contains(strings.ToLower(before), "prefer") {
			break
		}
		rest := strings.TrimSuffix(strings.TrimRight(clause[at[1]:end], ", "), " and")
		if b, ok := s.readBan(rest, where); ok {
			b.isChoice = isPreference
			bans = append(bans, b)
		}
	}
	return bans
}

// readOpening reads what stands before a clause's first ban: nothing, a scope ("In tests,"), a subject ("Tests"), or a preference.
func (s *statement) readOpening(text string) (where scope, isPreference, ok bool) {
	where, ok = s.inheritedScope()
	if head, rest, found := strings.Cut(text, ","); found && s.narrow(&where, head) {
		text = strings.TrimSpace(rest)
	}
	switch {
	case opening().MatchString(text) || s.narrow(&where, "in "+strings.TrimSpace(text)):
		return where, false, ok
	case !preference().MatchString(text) || condition().MatchString(text) || slices.ContainsFunc(s.spansIn(text), isCommand):
		return where, true, false
	}
	at := purpose().FindStringIndex(text)
	return where, true, ok && (at == nil || s.narrow(&where, strings.TrimRight(text[at[0]:], ", ")) || namesTheJob(text[at[0]:]))
}

// theJob matches a purpose that only says what the preferred thing does, as in "use `icon` for icons".
var theJob = cue(`^(?:for (?:all )?[\w/-]+(?: [\w-]+)?|in (?:SPAN|trait bounds|type \w+)),? ?$`)

func namesTheJob(text string) bool { return theJob().MatchString(text) }

var byHand = cue(`\b(?:manually|directly|by hand|hand[- ](?:edit|modify)|yourself)`)

// readBan reads what follows the word that forbids. It fails if any word may be a condition.
func (s *statement) readBan(text string, where scope) (b ban, ok bool) {
	b = ban{scope: where, byHand: byHand().MatchString(text)}
	if found := verbs().FindStringSubmatch(text); found != nil {
		b.verbs, text = strings.ToLower(found[2]), text[len(found[0]):]
	}
	if at := apposition().FindStringSubmatchIndex(text); at != nil && !continues().MatchString(text[at[2]:]) {
		text = text[:at[2]]
	}
	object, tail := text, ""
	if at := objEnd().FindStringIndex(strings.ReplaceAll(text, " such as ", " like    ")); at != nil {
		object, tail = text[:at[0]], text[at[0]:]
	}
	b.objects = listComma().Split(strings.Trim(strings.ReplaceAll(object, " such as ", " like "), " ,"), -1)
	if strings.HasSuffix(object, " instead") { // "never `a`, `b` or `c` instead"
		b.objects = b.objects[:1]
	}
	return b, s.narrow(&b.scope, tail)
}
