package english

import "strings"

// verbs lists each verb's forms; the last is its past participle.
var verbs = []struct {
	forms string
	acts  act
	marks mark
}{
	{"add adds adding added", added, 0},
	{"create creates creating created", added, 0},
	{"introduce introduces introducing introduced", added, 0},
	{"insert inserts inserting inserted", added, 0},
	{"put puts putting put", added, 0},
	{"place places placing placed", added, 0},
	{"delete deletes deleting deleted", deleted, 0},
	{"remove removes removing removed", deleted, 0},
	{"erase erases erasing erased", deleted, 0},
	{"unlink unlinks unlinking unlinked", deleted, 0},
	{"rename renames renaming renamed", renamed, 0},
	{"move moves moving moved", renamed, 0},
	{"relocate relocates relocating relocated", renamed, 0},
	{"edit edits editing edited", edited, 0},
	{"modify modifies modifying modified", edited, 0},
	{"alter alters altering altered", edited, 0},
	{"amend amends amending amended", edited, 0},
	{"update updates updating updated", edited, 0},
	{"revise revises revising revised", edited, 0},
	{"change changes changing changed", edited, 0},
	{"touch touches touching touched", touched, 0},
	{"commit commits committing committed", stored, 0},
	{"regenerate regenerates regenerating regenerated", edited, entry},
	{"refresh refreshes refreshing refreshed", edited, entry},
	{"bump bumps bumping bumped", edited, entry},
}

func isVerb(word string) bool {
	for _, v := range verbs {
		if among(word, v.forms) {
			return true
		}
	}
	return false
}

// kinds maps a noun to the words of a path that confirm it. "Migrations in
// db/migrations/" is the folder; "migrations in db/" is some unknown part of it.
var kinds = map[string]string{
	"adr": "adr adrs decisions", "decision": "adr adrs decisions", "record": "adr adrs decisions", "architecture": "adr adrs",
	"asset": "assets static", "binary": "exe dll so dylib bin jar", "archive": "zip tar gz tgz 7z",
	"source": "src lib source", "code": "src lib app pkg internal cmd vendor third", "vendored": "vendor third",
	"generated": "gen generated pb dist", "build": "build dist", "artifact": "build dist", "output": "build dist out",
	"test": "test tests spec specs", "spec": "spec specs", "fixture": "fixtures testdata", "snapshot": "snapshots snap", "golden": "golden",
	"doc": "doc docs", "documentation": "doc docs", "page": "docs pages", "post": "posts", "example": "examples",
	"migration": "migration migrations migrate", "schema": "schema schemas", "workflow": "workflows", "ci": "workflows circleci",
	"script": "scripts sh bash ps1", "shell": "sh bash", "config": "config configs", "configuration": "config configs",
	"image": "png jpg jpeg gif svg webp bmp ico images img", "video": "mp4 mov", "font": "fonts ttf woff woff2",
	"lockfile": "lock sum", "lock": "lock sum", "log": "log logs", "header": "h hpp include",
	"changeset": "changeset changesets", "fragment": "changes changelog newsfragments", "changelog": "changelog changes",
	"translation": "locales translations i18n po", "locale": "locales", "template": "templates", "stylesheet": "css scss less",
	"component": "components", "handler": "handlers", "model": "models", "controller": "controllers", "notebook": "ipynb notebooks",
	"go": "go", "python": "py", "javascript": "js jsx mjs cjs", "typescript": "ts tsx", "markdown": "md mdx", "sql": "sql",
	"yaml": "yml yaml", "json": "json", "rust": "rs", "ruby": "rb", "java": "java", "terraform": "tf terraform", "proto": "proto",
}

// partsOfFiles are the kinds that also come to, and go from, a file that stays.
const partsOfFiles = "code source test doc documentation config configuration translation handler model component controller example"

// languages maps a name to its files, where there is no doubt which they are.
var languages = map[string][]string{
	"go": {"*.go"}, "python": {"*.py"}, "rust": {"*.rs"}, "ruby": {"*.rb"}, "java": {"*.java"}, "sql": {"*.sql"}, "json": {"*.json"},
	"markdown": {"*.md"}, "yaml": {"*.yml", "*.yaml"}, "typescript": {"*.ts", "*.tsx"}, "javascript": {"*.js", "*.jsx", "*.mjs", "*.cjs"},
	"php": {"*.php"}, "css": {"*.css"}, "swift": {"*.swift"}, "kotlin": {"*.kt", "*.kts"}, "coffeescript": {"*.coffee"},
	"csv": {"*.csv"}, "pdf": {"*.pdf"}, "png": {"*.png"}, "xml": {"*.xml"}, "toml": {"*.toml"},
}

func kindOf(word string) (string, bool) {
	for _, kind := range []string{word, strings.TrimSuffix(word, "s"), strings.TrimSuffix(word, "ies") + "y"} {
		if _, ok := kinds[kind]; ok {
			return kind, true
		}
	}
	return "", false
}

// says returns a builder that adds m to the meaning of a phrase.
func says(m meaning) builder { return m.plus }

func marked(marks mark) builder { return says(meaning{marks: marks}) }

func does(acts act) builder { return says(meaning{acts: acts}) }

func compose(first, second builder) builder {
	return func(m meaning) (meaning, bool) {
		m, ok := first(m)
		if !ok {
			return m, false
		}
		return second(m)
	}
}

func vocabulary() []production {
	untouchable := meaning{marks: ban, acts: touched}
	table := []production{
		{"Verb", "(check|checks|checking|checked) in", does(stored)},
		{"Verb", "involve|involves|involving|affect|affects|affecting", does(touched)},
		{"Done", "checked in", does(stored)},
		{"Carry", `include|includes|including|contain|contains|containing|have|has|show|shows|produce|produces
			|make|makes|making|carry|carries|ship|ships`, nil},
		{"Gain", "gain|gains|receive|receives|(grow|grows) by", does(added)},
		{"Gain", "lose|loses|(shrink|shrinks) by", does(deleted)},

		{"Must", "must|should|shall|(has|have|needs|need|ought) to|(is|are) (required|expected) to", marked(must)},
		{"May", "may|can|(is|are) (allowed|permitted|free) to", marked(may)},
		{"MustNot", `(must|should|shall|may|can) (not|never) [ever] | (is|are) (not|never) [allowed|permitted] to
			| (is|are) (forbidden|prohibited|barred|banned) (to|from)`, marked(ban)},
		{"Modal", "(Must|May) [Also] | MustNot [also]", nil},
		{"DoNot", `do not [ever] | never [ever] | it is (an error|a violation) to | refrain from
			| (be sure|make sure|take care|remember) (not|never) to | NoCase [,] [(should|may|must|shall|can) Agent]
			| (make sure|ensure) [that] Agent ((do|does) not|never) | we (do not|never) (want|allow|permit) Agent to`, marked(ban)},
		{"NoCase", "(under|in) no (circumstances|circumstance|case) | on no account | at no (point|time)", nil},
		{"Remember", "(remember|be sure|make sure|take care|do not forget|never forget) to | (make sure|ensure) [that] you", nil},
		{"Team", "we | (this|the|our) (Repo|team) | ci", nil},
		{"DoNot", "it Forbidden to", nil},
		{"No", "no | neither | none of | zero | not a single", marked(ban)},
		{"Also", "also|always|always also", nil},
		{"Be", "is|are|gets|get|was|were|(has|have) been", nil},
		{"Forbidden", `(is|are) [strictly] (forbidden|prohibited|banned|disallowed|rejected|blocked|refused|a violation|unacceptable|a no-go)
			| (is|are) (not|never|no longer) (allowed|permitted|accepted|acceptable|ok|okay)
			| (will|must|should) be (rejected|blocked|refused|declined) | will not be (accepted|merged)
			| (can|may) (not|never) (be (merged|accepted)|merge|land) | (gets|get) (rejected|blocked|refused|declined|bounced)
			| (fails|fail) [the (check|gate|build)]`, marked(ban)},
		{"Allowed", `(is|are) [still|always]
			(fine|ok|okay|allowed|permitted|acceptable|accepted|welcome|free|unlimited|unrestricted)`, marked(may)},
		{"Reject", `reject|block|refuse|fail [the (check|gate|build)]|bounce|forbid|prohibit|disallow
			|ban|deny|flag|decline|do not (allow|accept|merge|permit)`, marked(ban)},
		{"Reject", `Team ((do|does|will) not|never|no longer) (allow|allows|accept|accepts|permit|permits|merge|take|takes|want)
			| Team [will] (reject|rejects|block|blocks|refuse|refuses|forbid|forbids|prohibit|prohibits|disallow|disallows|ban|bans)`, marked(ban)},
		{"Frozen", `frozen|read-only|read only|readonly|immutable|off-limits|off limits|untouchable|locked [down]|out of bounds
			|hands-off|write-protected|sealed|set in stone|a no-go (zone|area)`, says(untouchable)},
		{"Untouched", "untouched|unchanged|unmodified|as (is|it is|they are)|Frozen", func(meaning) (meaning, bool) { return untouchable, true }},
		{"Stay", "be|stay|stays|remain|remains|be kept|be left", nil},
		{"If", "if|when|whenever|once|(every|each|any) time|anytime|as soon as", nil},
		{"Along", "(together|along) with|alongside|with", nil},
		{"Mixed", "mixed|combined|bundled|shipped|merged|made", nil},
		{"Mix", "mix|mixes|mixing|combine|combines|combining|bundle|bundles|bundling", nil},
		{"ButFor", `except [for]|excluding|other than|(apart|aside) from|with the [sole] exception of|save for|besides|but
			|not (counting|including)|ignoring`, nil},

		{"PR", "pr|prs|pull (request|requests)|merge (request|requests)|diff|diffs|patch|patches|wave|waves|change|task", marked(whole)},
		{"Agent", `[a|an|the|this|any|each|every|all|one|your] [single|whole|entire]
			(PR|agent|agents|contributor|contributors|author|authors|developers|changes) | you | we | whoever | anyone`, marked(whole)},
		{"Det", "a|an|the|any|all|some|either|its|their|(any|all|either|[at least] one) of [the]|all the", marked(determiner)},
		{"Det", "each [of the]|every", marked(determiner | each)},
		{"Det", "both", marked(together)},
		{"And", "[,] (and|plus|as well as)", marked(and)},
		{"Or", "[,] (or|nor)", marked(or)},
		{"In", "in|under|inside [of]|within|below|beneath|underneath|anywhere (in|under|inside|within|below)", nil},
		{"Folder", "folder|folders|directory|directories|dir|tree|subtree", nil},
		{"Repo", "repo|repository|project|tree|codebase", nil},
	}
	for _, v := range verbs {
		forms, build := strings.Fields(v.forms), says(meaning{acts: v.acts, marks: v.marks})
		table = append(table, production{"Verb", strings.Join(forms, "|"), build}, production{"Done", forms[len(forms)-1], build})
	}
	return table
}
