package integrity

import (
	"slices"
	"strings"
)

const (
	wordInName pattern = `[A-Z]?[a-z\d]+|[A-Z]+`
	// chore matches a word that makes a name that of work around the checks, such as test-db-up or lint:fix.
	chore pattern = `^(?:clean\w*|fix|write|set-?up|install|prepare|init|report|upload|watch|update|up|down|start|stop|generate|gen|deps|` +
		`seed|publish|docs|teardown|destroy|delete|remove|create|reset|notify|post|comment|open|serve|env|data|fixtures?|results?|` +
		`summary|logs?|staged|classes|compile|bench\w*|list|cluster|image)$`
)

var purposeOfWord = map[string]purpose{
	"test": forTests, "tests": forTests, "spec": forTests, "e2e": forTests, "unittest": forTests, "pytest": forTests,
	"lint": forLint, "eslint": forLint, "vet": forLint, "clippy": forLint, "ktlint": forLint, "detekt": forLint, "checkstyle": forLint,
	"typecheck": forTypes, "tsc": forTypes, "mypy": forTypes,
}

func wordsInName(name string) []string {
	words := wordInName.regexp().FindAllString(name, -1)
	for i, word := range words {
		words[i] = strings.ToLower(word)
	}
	return words
}

func isChore(name string) bool {
	words := wordsInName(name)
	return slices.ContainsFunc(words, chore.matches) || slices.Contains(words, "build") && !slices.Contains(words, "and")
}

// purposeOfName returns the purpose that the name of a script or a target states, or 0.
func purposeOfName(name string) (p purpose) {
	if strings.ContainsAny(name, "/=@$ .") || isChore(name) {
		return 0
	}
	words := wordsInName(name)
	for _, word := range words {
		p |= purposeOfWord[word]
	}
	// "check" says little by itself: check-links and check-version are no tests.
	switch rest := strings.Join(slices.DeleteFunc(slices.Clone(words), func(word string) bool { return word == "check" }), ""); {
	case name == "ci":
		p = anyPurpose
	case !slices.Contains(words, "check"):
	case rest == "type" || rest == "types":
		p |= forTypes
	case rest == "format" || rest == "fmt" || rest == "spotless":
		p |= forLint
	case rest == "" || rest == "all" || rest == "ci":
		p = anyPurpose
	}
	return p
}
