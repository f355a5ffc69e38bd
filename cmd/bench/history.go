//go:build unix

package main

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/gatepost-action/gatepost/internal/testutil/gittest"
)

const (
	importedRules   = 50
	replayedCommits = 100
)

// bannedCode has a rule each. The history uses the first three now and then, and names some others in comments and strings.
var bannedCode = strings.Fields(`console.log debugger process.exit eval() Math.random() Date.now() setTimeout setInterval
	localStorage sessionStorage innerHTML document.write document.cookie alert() fetch() XMLHttpRequest structuredClone require()
	module.exports Object.assign JSON.parse parseInt parseFloat readFileSync writeFileSync execSync __dirname forEach
	dangerouslySetInnerHTML useLayoutEffect forwardRef React.FC toLocaleString Promise.race window.location var any @ts-ignore`)

const otherRules = `- Never edit files in 'vendor/'.
- Never edit 'src/generated/' by hand.
- Do not modify 'LICENSE'.
- Never commit '.env' files.
- Never edit existing migrations in 'db/migrations/'.
- When you change 'src/api/', update 'docs/api.md'.
- When you change 'db/schema.sql', update 'docs/schema.md'.
- Do not add new dependencies without approval.
- PR titles must follow Conventional Commits.
- Do not end PR titles with a period.
- Keep PRs under 500 lines.
- Keep files under 1000 lines.
`

func houseRules() string {
	var text strings.Builder
	text.WriteString("# Working on the shop\n\n## Code\n\n")
	for _, banned := range bannedCode {
		fmt.Fprintf(&text, "- Never use '%s'.\n", banned)
	}
	return strings.ReplaceAll(text.String()+"\n## Changes\n\n"+otherRules, "'", "`")
}

var (
	areas = []string{"api", "billing", "cart", "catalog", "search", "shipping"}
	nouns = []string{"order", "invoice", "voucher", "parcel", "customer", "refund", "payment", "address", "company", "variant"}

	statements = []string{
		"  const NOUNNUMBER = await store.find('NOUN', { id: request.params.id, limit: NUMBER });\n",
		"  if (!request.user.may('read', 'NOUN')) {\n    throw new Forbidden(`no access to NOUN ${request.params.id}`);\n  }\n",
		"  for (const line of request.body.lines) {\n    total += line.quantity * priceOf(line.NOUN, NUMBER);\n  }\n",
		"  // The NOUN may have changed since the page was loaded.\n  await store.refresh(request.params.NOUNId);\n",
		"  logger.info('updated the NOUN', { total, attempt: NUMBER });\n",
		"  const openNUMBER = request.body.items.filter((item) => item.NOUN !== undefined).map((item) => item.id);\n",
		"  total = Math.round(total * rates.NOUN) / NUMBER; // in cents\n",
		"  await queue.publish('NOUN.changed', { id: request.params.id, at: clock.now() });\n",
	}
	plantedStatements = []string{"  console.log(total);\n", "  debugger;\n", "  process.exit(1);\n"}
	decoyStatements   = []string{
		"  // Unlike setTimeout, the queue survives a restart.\n", "  logger.warn('localStorage is full');\n", "  // Drop any stale copy.\n",
	}
)

// A project is TypeScript modules that are edited at random.
type project struct {
	*rand.Rand
	modules [][][]string // of each file, the pieces of each function
}

func (p *project) fill(template string) string {
	return strings.NewReplacer("NOUN", nouns[p.IntN(len(nouns))], "NUMBER", fmt.Sprint(p.IntN(1000))).Replace(template)
}

func (p *project) statement() string {
	if p.IntN(300) == 0 {
		return decoyStatements[p.IntN(len(decoyStatements))]
	}
	return p.fill(statements[p.IntN(len(statements))])
}

// function returns a head, statements and an end. Every other function has a block comment, which may hide or uncover code.
func (p *project) function() []string {
	head := "export async function NOUNStepNUMBER(request: Request, store: Store): Promise<number> {\n  let total = 0;\n"
	if p.IntN(2) == 0 {
		head = "/**\n * Brings the NOUN up to date, and returns what it costs.\n */\n" + head
	}
	pieces := []string{p.fill(head)}
	for range 4 + p.IntN(10) {
		pieces = append(pieces, p.statement())
	}
	return append(pieces, "  return total;\n}\n\n")
}

// edit rewrites some statements of a module, and may add a function or replace one.
func (p *project) edit(module int) {
	functions := p.modules[module]
	for range 1 + p.IntN(6) {
		f := functions[p.IntN(len(functions))]
		f[1+p.IntN(len(f)-2)] = p.statement()
	}
	switch at := p.IntN(len(functions)); p.IntN(4) {
	case 0:
		functions[at] = p.function()
	case 1:
		p.modules[module] = slices.Insert(functions, at, p.function())
	}
}

func (p *project) write(files gittest.Files, module int) {
	name := fmt.Sprintf("src/%s/%s%d.ts", areas[module%len(areas)], nouns[module%len(nouns)], module)
	files[name] = "import { Forbidden, Request, Store } from '../platform';\n\n" + strings.Join(slices.Concat(p.modules[module]...), "")
}

// generateHistory returns a project of 120 modules of some 250 lines, and commits that each edit two to seven of them.
func generateHistory(commits int) (first gittest.Files, later []gittest.Files) {
	p := &project{Rand: rand.New(rand.NewPCG(1, 1)), modules: make([][][]string, 120)}
	first = gittest.Files{
		"AGENTS.md": houseRules(), "LICENSE": "MIT\n", "package.json": `{"name": "shop"}`,
		"docs/api.md": "# API\n", "docs/schema.md": "# Schema\n",
		"db/schema.sql": "", "db/migrations/1.sql": "", "src/generated/client.ts": "", "vendor/lib.js": "",
	}
	for module := range p.modules {
		for range 4 + p.IntN(18) {
			p.modules[module] = append(p.modules[module], p.function())
		}
		p.write(first, module)
	}
	for i := range commits {
		files := gittest.Files{}
		for n, module := range p.Perm(len(p.modules))[:2+p.IntN(6)] {
			if p.edit(module); n == 0 && i%10 == 0 {
				p.modules[module][0][1] = plantedStatements[i/10%len(plantedStatements)]
			}
			if p.write(files, module); areas[module%len(areas)] == "api" && i%10 != 5 {
				files["docs/api.md"] = fmt.Sprintf("# API\n\nRevision %d.\n", i)
			}
		}
		if i%50 == 7 {
			files["vendor/lib.js"] = fmt.Sprintf("export const version = %d;\n", i)
		}
		later = append(later, files)
	}
	return first, later
}

// history returns the folder of a checkout of the generated history. Its objects are packed, as in a clone.
func (b *bench) history() string {
	first, later := generateHistory(replayedCommits)
	repo := gittest.New(b, first, nil)
	for i, files := range later {
		repo.Write(files)
		repo.Git("commit", "--quiet", "--all", "--message", fmt.Sprintf("fix(%s): round the totals (#%d)", areas[i%len(areas)], i+1))
	}
	repo.Git("repack", "-a", "-d", "-f", "--quiet")
	return repo.Dir
}

// importRules compares `guardrails import` with git's printing of the commits that it replays.
func (b *bench) importRules() []row {
	dir := b.history()
	ours := trial{dir: dir, args: []string{b.gatepost, "guardrails", "import"}, counts: map[string]int{
		"\n  check: ": importedRules, fmt.Sprintf(" of %d commits", replayedCommits): importedRules, "fired on 0 ": importedRules - 5,
	}}
	git := trial{dir: dir, args: []string{"git", "log", "-p", "--first-parent", fmt.Sprint(-replayedCommits)}}
	ms := b.medianTimes(11, ours, git)
	return []row{{
		fmt.Sprintf("`guardrails import` of %d rules, replayed on %d commits", importedRules, replayedCommits),
		fmt.Sprintf("%.0f ms; git %.0f ms: %.2f times", ms[0], ms[1], ms[0]/ms[1]),
		"at most 6 times `" + strings.Join(git.args, " ") + "`", yesOrNo(ms[0] <= 6*ms[1]),
	}}
}
