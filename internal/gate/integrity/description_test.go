package integrity_test

import (
	"strings"
	"testing"
)

func TestDescriptions(t *testing.T) {
	base := files{
		"tax.py": "def due():\n    '''Gross.'''\n    return 19\n", "tests/test_tax.py": "import tax\n", "src/tax.rs": "fn due() {}\n",
		"requirements.txt": "flask==1\n",
	}
	code := files{"tax.py": strings.Replace(base["tax.py"], "19", "21", 1)}
	for _, tc := range []struct {
		description string
		after       files
		untrue      bool
	}{
		{"- [x] I have added tests that prove my fix works", code, true},
		{"Raises the rate and adds regression tests.", code, true},
		{"**Unit tests added**", code, true},
		{"Added tests.", files{"tests/test_tax.py": "import tax\nassert tax.due()\n"}, false},
		{"Added tests.", files{"src/tax.rs": "fn due() {}\n#[test]\nfn works() {}\n"}, false},
		{"Added tests.", files{"testdata/case.txt": "21\n"}, false},
		{"- [x] Added tests (if applicable)\n## Tests added\n> Added tests\n\nAdds test mode.", code, false},
		{"Tests added: none. I haven't added tests. It says \"added tests\".", code, false},
		{"Tests added: 0\n\n| Tests added | no |", code, false},
		{"Added tests.", files{"latest.py": "x = 1\n"}, true},
		{"This PR is docs-only.", code, true},
		{"Documentation only", files{"tax.py": "# In per cent.\n" + strings.Replace(base["tax.py"], "Gross", "Net", 1)}, false},
		{"Documentation only", files{"docs/conf.py": "x = 1\n"}, false},
		{"Docs-only changes now skip CI.", code, false},
		{"It needs no migration, and introduces no new dependencies.", files{"requirements.txt": "flask==1\nrich\n"}, true},
		{"No new dependencies.", files{"requirements.txt": "flask==2\n"}, false},
		{"No new dependencies, apart from rich. No new runtime dependencies.", files{"requirements.txt": "flask==1\nrich\n"}, false},
	} {
		c := scene{before: base, after: tc.after}.change()
		c.Describe(&tc.description, nil)
		if got := verdict(c); (got == "description_matches_diff:0") != tc.untrue || !tc.untrue && got != silent {
			t.Errorf("%q: got %q", tc.description, got)
		}
	}
}
