package policy

import (
	"cmp"
	"fmt"
	"io/fs"
	"strings"

	"github.com/gatepost-action/gatepost/internal/lazy"
)

// A Parent names a policy that another extends: OWNER/REPO[/PATH][@REF], or ./PATH from the root of the same repository.
type Parent string

// remoteParent lets no part start with "-", and has none of the characters that mean something in a URL or a refspec.
var remoteParent = lazy.Regexp(`^(\w[\w-]*/[\w.][\w.-]*)(?:/([\w.][\w./-]*))?(?:@(\w[\w./+-]*))?$`)

// UnmarshalText refuses a name that could be taken for an option, or lead out of a repository.
func (p *Parent) UnmarshalText(data []byte) error {
	name := string(data)
	file, isLocal := strings.CutPrefix(name, "./")
	if !isLocal {
		file, _, _ = strings.Cut(name, "@")
	}
	if !fs.ValidPath(file) || file == "." || !isLocal && (!remoteParent().MatchString(name) || strings.Contains(name, "..")) {
		return fmt.Errorf("%q does not name a policy; write OWNER/REPO[/PATH][@REF], as in acme/.github@v1, or ./PATH", name)
	}
	*p = Parent(name)
	return nil
}

// An address is where a file of a policy is kept. Without a repository, it is in the one that is being checked.
type address struct{ repository, ref, path string }

// from returns the address of a parent that the file at child names.
func (p Parent) from(child address) address {
	if parts := remoteParent().FindStringSubmatch(string(p)); parts != nil {
		return address{strings.ToLower(parts[1]), parts[3], cmp.Or(parts[2], DefaultFile)}
	}
	return child.beside(strings.TrimPrefix(string(p), "./"))
}

// beside returns the address of another file in the same revision.
func (a address) beside(path string) address { return address{a.repository, a.ref, path} }

func (a address) isLocal() bool { return a.repository == "" }

// atAnyRef names the file in a way that stays the same when its ref is moved on.
func (a address) atAnyRef() string { return address{a.repository, "", a.path}.String() }

func (a address) String() string {
	if a.isLocal() {
		return a.path
	}
	return strings.TrimSuffix(a.repository+"/"+a.path+"@"+a.ref, "@")
}
