package paths

// Languages are patterns of source files, and of their tests. Rust is absent, as its tests stand inside the source.
var Languages = []struct {
	Source string
	Tests  []string
}{
	{"*.go", []string{"*_test.go"}},
	{"*.{js,jsx,ts,tsx}", []string{"*.test.*", "*.spec.{js,jsx,ts,tsx}", "__tests__/", "tests/", "test/"}},
	{"*.py", []string{"test_*.py", "*_test.py", "tests.py", "tests/", "test/"}},
	{"*.rb", []string{"*_spec.rb", "*_test.rb"}},
	{"*.{java,kt}", []string{"**/src/test/"}},
	{"*.cs", []string{"*Tests.cs", "*Test.cs"}},
	{"*.php", []string{"*Test.php"}},
	{"*.{ex,exs}", []string{"*_test.exs"}},
}

// Untested are patterns of a project's own code that is not expected to come with tests.
var Untested = []string{"migrations/", "migrate/", "*.config.*", "conftest.py"}
