package paths

import (
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/gatepost-action/gatepost/internal/change"
)

// A Language is a programming language whose tests can be told by their paths.
type Language struct {
	Extensions []string
	// Tests are patterns of its tests.
	Tests []string
	// InlineTests says that tests also stand inside source files.
	InlineTests bool
}

// The languages. JavaScript includes TypeScript.
var (
	Go         = &Language{Extensions: []string{"go"}, Tests: []string{"*_test.go"}}
	JavaScript = &Language{
		Extensions: []string{"js", "jsx", "ts", "tsx", "mjs", "cjs", "mts", "cts"},
		Tests: []string{
			"*[._-]{test,spec}.{js,jsx,ts,tsx,mjs,cjs,mts,cts}", "*Spec.[jt]s", "*.{cy,e2e}.*", "test.js", "__tests__/", "tests/", "test/",
		},
	}
	Python = &Language{Extensions: []string{"py"}, Tests: []string{"test_*.py", "*_test.py", "tests.py", "tests/", "test/"}}
	Ruby   = &Language{Extensions: []string{"rb"}, Tests: []string{"*_spec.rb", "*_test.rb", "test_*.rb"}}
	Java   = &Language{Extensions: []string{"java"}, Tests: []string{"**/src/test/", "*{Test,Tests}.java"}}
	Kotlin = &Language{Extensions: []string{"kt"}, Tests: []string{"**/src/test/", "*{Test,Tests}.kt"}}
	CSharp = &Language{Extensions: []string{"cs"}, Tests: []string{"*Tests.cs", "*Test.cs", "*Tests.*.cs"}}
	Rust   = &Language{Extensions: []string{"rs"}, Tests: []string{"tests.rs", "*_{test,tests}.rs"}, InlineTests: true}

	// Groovy is known only for Gradle's files.
	Groovy = &Language{}

	Languages = []*Language{
		Go, JavaScript, Python, Ruby, Java, Kotlin, CSharp, Rust,
		{Extensions: []string{"php"}, Tests: []string{"*Test.php"}},
		{Extensions: []string{"ex", "exs"}, Tests: []string{"*_test.exs"}},
	}
)

// otherSource are the extensions of source files in other languages.
var otherSource = strings.Fields(`c h cc cpp cxx hpp cu m mm swift scala groovy clj dart lua pl r jl hs ml erl fs vb zig nim sol
	sh bash zsh ps1 sql vue svelte astro css scss less erb razor cshtml proto tf pyi kts`)

// Source returns the pattern of the language's files.
func (l *Language) Source() string {
	if len(l.Extensions) == 1 {
		return "*." + l.Extensions[0]
	}
	return "*.{" + strings.Join(l.Extensions, ",") + "}"
}

// Extension returns a file's extension in lower case, without the dot.
func Extension(name string) string { return strings.ToLower(strings.TrimPrefix(path.Ext(name), ".")) }

// LanguageOf returns the language of a file, or nil.
func LanguageOf(name string) *Language {
	extension := Extension(name)
	for _, l := range Languages {
		if slices.Contains(l.Extensions, extension) {
			return l
		}
	}
	return nil
}

// IsSource reports whether a file is written in a programming language. Tests are too.
func IsSource(name string) bool {
	return LanguageOf(name) != nil || slices.Contains(otherSource, Extension(name))
}

var testPatterns = sync.OnceValue(func() map[*Language]change.Patterns {
	patterns := map[*Language]change.Patterns{}
	for _, l := range Languages {
		patterns[l] = change.MustPatterns(l.Tests...)
	}
	return patterns
})

// IsNamedAsTest reports whether a file's own name, apart from its folder, is that of a test.
func IsNamedAsTest(name string) bool { return testPatterns()[LanguageOf(name)].Match(path.Base(name)) }

// IsTest reports whether a file is a test, or lies in a folder of tests.
func IsTest(name string) bool { return IsNamedAsTest(name) || InTestFolder(name) }

func InTestFolder(name string) bool {
	for folder := range strings.SplitSeq(path.Dir(name), "/") {
		if isTestFolder(folder) || folder == "spec" && IsSource(name) {
			return true
		}
	}
	return false
}

// isTestFolder knows names such as tests, __tests__, e2e, test-int, Shop.Tests and jvmTest.
func isTestFolder(name string) bool {
	for word := range strings.FieldsFuncSeq(strings.ToLower(name), func(r rune) bool { return r == '.' || r == '-' || r == '_' }) {
		if word == "test" || word == "tests" || word == "e2e" || word == "cypress" {
			return true
		}
	}
	return strings.HasSuffix(name, "Test") || strings.HasSuffix(name, "Tests")
}
