package english

import (
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"
	"pgregory.net/rapid"

	"github.com/gatepost-action/gatepost/internal/gate/guardrail"
	"github.com/gatepost-action/gatepost/internal/testutil/proptest"
)

// An example is a description and its checks in YAML, or "unread".
type example struct{ description, want string }

// examples returns the "description => checks" lines of the files.
func examples(t testing.TB, glob string) []example {
	t.Helper()
	names, _ := filepath.Glob(glob)
	var all []example
	for _, name := range names {
		text, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		for line := range strings.Lines(strings.NewReplacer("\r", "", "\n  => ", " => ").Replace(string(text))) {
			if description, want, ok := strings.Cut(strings.TrimSpace(line), " => "); ok {
				all = append(all, example{description, want})
			}
		}
	}
	if all == nil {
		t.Fatalf("no examples in %s", glob)
	}
	return all
}

func compact(t testing.TB, checks []guardrail.Check) string {
	t.Helper()
	if checks == nil {
		return "unread"
	}
	var node yaml.Node
	if err := node.Encode(checks); err != nil {
		t.Fatal(err)
	}
	node.Style = yaml.FlowStyle
	text, err := yaml.Marshal(&node)
	if err != nil {
		t.Fatal(err)
	}
	list := strings.Join(strings.Fields(string(text)), " ")
	return list[1 : len(list)-1]
}

func TestExamples(t *testing.T) {
	for _, e := range slices.Concat(examples(t, "testdata/*.txt"), examples(t, "../../../../docs/reference/english.md")) {
		r := Read(e.description)
		if got := compact(t, r.Checks); got != e.want {
			t.Errorf("%s\n got: %s %s\nwant: %s", e.description, got, r.Why, e.want)
		}
	}
}

func TestWhatIsLeftIsReported(t *testing.T) {
	for _, tt := range []struct {
		description, why string
		unread           []string
	}{
		{"Never edit deps/.", "", nil},
		{"Never edit deps/. Keep functions short.", "", []string{"Keep functions short."}},
		{"Never edit deps/. If it grows, flag it.", "", []string{"If it grows, flag it."}},
		{"Never edit deps/ in urgent fixes.", "reading stopped at `urgent`", []string{"Never edit deps/ in urgent fixes."}},
		{
			"Never edit deps/. Bots are exempt.", "reading stopped at `Bots`, in a sentence that may qualify the rest",
			[]string{"Never edit deps/.", "Bots are exempt."},
		},
		{"", "it neither forbids nor requires anything", nil},
	} {
		if r := Read(tt.description); r.Why != tt.why || !slices.Equal(r.Unread, tt.unread) {
			t.Errorf("Read(%q) left %q because %q, want %q because %q", tt.description, r.Unread, r.Why, tt.unread, tt.why)
		}
	}
}

func TestNoWordIsIgnored(t *testing.T) {
	read := slices.DeleteFunc(examples(t, "testdata/*.txt"), func(e example) bool { return Read(e.description).Unread != nil })
	intruders := []string{"not", "never", "usually", "ideally", "try to", "where possible", "unless urgent", "large", "by hand", "on Fridays"}
	proptest.Check(t, func(t *rapid.T) {
		description := rapid.SampledFrom(read).Draw(t, "example").description
		intruder := rapid.SampledFrom(intruders).Draw(t, "intruder")
		words := strings.Fields(strings.TrimSuffix(description, "."))
		for at := range len(words) + 1 {
			changed := strings.Join(slices.Insert(slices.Clone(words), at, intruder), " ")
			if reflect.DeepEqual(Read(changed), Read(description)) {
				t.Fatalf("%q reads the same as %q", changed, description)
			}
		}
	})
}

func TestEveryPhraseIsDefined(t *testing.T) {
	for _, p := range productions() {
		for symbol := range strings.FieldsFuncSeq(p.pattern, func(r rune) bool { return strings.ContainsRune("()[]| \t\n", r) }) {
			if symbol != strings.ToLower(symbol) && grammar()[symbol] == nil && !among(symbol, "PATH CODE NAME NUMBER KIND LABEL LANGUAGE") {
				t.Errorf("%s uses %s, which no production forms", p.phrase, symbol)
			}
		}
	}
}

func TestAmbiguityIsBounded(t *testing.T) {
	r := Read("Do not edit " + strings.Repeat("any files in a/ or b/, ", 170) + "or c/.")
	if r.Checks != nil || r.Why != "the description is too involved to read" {
		t.Errorf("got %d checks because %q", len(r.Checks), r.Why)
	}
}

func FuzzRead(f *testing.F) {
	for _, e := range examples(f, "testdata/*.txt") {
		f.Add(e.description)
	}
	f.Fuzz(func(t *testing.T, description string) {
		if r := Read(description); (r.Checks == nil) == (r.Why == "") {
			t.Errorf("Read(%q) has %d checks and the reason %q", description, len(r.Checks), r.Why)
		}
	})
}

func TestTheReasonForNoReadingSpeaksOfPermissionsOnlyWhereThereIsOne(t *testing.T) {
	if reading := Read("Do not add code to lib/."); reading.Checks != nil || !strings.HasPrefix(reading.Why, "no check of paths") {
		t.Errorf("got %+v", reading)
	}
}
