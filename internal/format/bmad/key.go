package bmad

import (
	"path"
	"strings"

	"github.com/gatepost-action/gatepost/internal/lazy"
)

// keyPattern takes three digits at most, which leaves out years. Only the second
// number may carry a letter: further on, "3d" is a word of the title.
var keyPattern = lazy.Regexp(`^(?:story[-_. ]?)?(\d{1,3})[-._](\d{1,3}[a-z]|\d{1,3}(?:[-._]\d{1,2})*)(?:[-._ :]|$)`)

var dayFirstDate = lazy.Regexp(`^\d\d?[-._]\d\d?[-._](?:19|20)\d\d(?:\D|$)`)

// KeyOf returns the key, such as "19-4", that opens a file's name, a key of
// sprint-status.yaml or a user's argument. "3-5-0" is another key than "3-5".
func KeyOf(name string) (key string, ok bool) {
	name = strings.ToLower(path.Base(strings.TrimSpace(name)))
	m := keyPattern().FindStringSubmatch(name)
	if m == nil || dayFirstDate().MatchString(name) {
		return "", false
	}
	parts := strings.FieldsFunc(m[1]+"-"+m[2], func(r rune) bool { return strings.ContainsRune("-._", r) })
	for i, part := range parts {
		for len(part) > 1 && part[0] == '0' && part[1] <= '9' {
			part = part[1:]
		}
		parts[i] = part
	}
	return strings.Join(parts, "-"), true
}
