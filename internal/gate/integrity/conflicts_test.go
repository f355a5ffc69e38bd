package integrity_test

import "testing"

const conflict = "<<<<<<< ours\nrate = 19\n||||||| base\nrate = 16\n=======\nrate = 21\n>>>>>>> theirs\n"

func TestConflicts(t *testing.T) {
	quotedBy := func(open, end string) []edit {
		return []edit{before("x", conflict, conflicted), before("x", open+"\n"+conflict+end+"\n", silent)}
	}
	try(t, "rates.py", "x = 1\n", quotedBy("'''", "'''"))
	try(t, "rates.rb", "x = 1\n", quotedBy("load(<<-TEXT)", "TEXT"))
	try(t, "rates.sh", "x=1\n", quotedBy("cat <<'EOF'", "EOF"))
	try(t, "rates.toml", "x = 1\n", quotedBy("y = '''", "'''"))
	try(t, "rates.md", "x\n", quotedBy("~~~", "~~~"))
	try(t, "rates.php", "x\n", quotedBy("$y = <<<TEXT", "TEXT;"))
	try(t, "rates.adoc", "x\n", quotedBy("----", "----"))
	try(t, "go.sum", "x\n", []edit{
		before("x", conflict, conflicted),
		before("x", "<<<<<<< ours\n>>>>>>> theirs\n=======\n", silent),
		before("x", "<<<<<<< SEARCH\nold\n=======\nnew\n>>>>>>> REPLACE\n", silent),
		before("x", "<<<<<<<< ours\n========\n>>>>>>>> theirs\n", silent),
	})
	// Each side opens a string, so the middle marker seems quoted.
	try(t, "rates.py", "x = 1\n", []edit{before("x", "<<<<<<< a\ny = '''1\n=======\ny = '''2\n>>>>>>> b\n'''\n", conflicted)})
	play(t, map[string]scene{
		"moved":              {files{"a.txt": "a\n" + conflict, "b.txt": "b\n"}, files{"a.txt": "a\n", "b.txt": "b\n" + conflict}, silent},
		"a new test sample":  {nil, files{"test/merge/input.txt": conflict}, silent},
		"a test's own files": {files{"test/compose.yml": "a: 1\n"}, files{"test/compose.yml": conflict}, conflicted + ":1"},
	})
}
