package completion

import (
	"fmt"
	"io/fs"
	"path"
	"slices"

	"github.com/gatepost-action/gatepost/internal/format/bmad"
	"github.com/gatepost-action/gatepost/internal/gate"
)

// Gate is the completion gate, with the settings of the policy's completion key.
type Gate struct {
	Dir     folder      `yaml:"dir"`     // One more folder of artifacts. Its parent holds the stories.
	Require []bmad.Role `yaml:"require"` // The agents that must leave an artifact. The default is builder and fixer.
}

type folder string

func (f *folder) UnmarshalText(text []byte) error {
	name := path.Clean(string(text))
	if !fs.ValidPath(name) || name == "." {
		return fmt.Errorf("%q is not a folder inside the repository; give its path from the root", text)
	}
	*f = folder(name)
	return nil
}

func (s Gate) requiredRoles() []bmad.Role {
	if s.Require == nil {
		return []bmad.Role{bmad.Builder, bmad.Fixer}
	}
	return s.Require
}

func (s Gate) Loosens(other gate.Gate) (list gate.Loosenings) {
	old := other.(Gate)
	dropped := slices.ContainsFunc(old.requiredRoles(), func(role bmad.Role) bool { return !slices.Contains(s.requiredRoles(), role) })
	list.If(dropped || s.Require == nil && len(old.Require) > 0, "asks for fewer artifacts (`completion.require`)")
	list.If(old.Dir != "" && s.Dir != old.Dir, "changes `completion.dir`")
	return list
}
