package change

import (
	"testing"
)

func FuzzPattern(f *testing.F) {
	f.Add("pkg/{p}/**/*.{go,md}", "pkg/a/b/c.go")
	f.Fuzz(func(t *testing.T, source, path string) {
		p, err := ParsePattern(source)
		if err != nil || len(source)+len(path) > 60 {
			return
		}
		ps := Patterns{p}
		if b, ok := ps.Bind(path); ok && !ps.With(b).Match(path) {
			t.Errorf("the path no longer matches with %v", b)
		}
	})
}
