package completion

import (
	"fmt"
	"io/fs"
	"path"
	"slices"

	"github.com/gatepost-action/gatepost/internal/format/bmad"
)

// Settings are the policy's completion key.
type Settings struct {
	// Dir holds the artifacts, and its parent the stories, besides the usual folders.
	Dir folder `yaml:"dir"`
	// Require lists the agents that must leave an artifact for a finished story.
	Require []bmad.Role `yaml:"require"`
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

func (s Settings) required() []bmad.Role {
	if s.Require == nil {
		return []bmad.Role{bmad.Builder, bmad.Fixer}
	}
	return s.Require
}

// Loosens lists, each to follow "this change", what s lets pass that old may not.
func (s Settings) Loosens(old Settings) []string {
	var list []string
	dropped := func(role bmad.Role) bool { return !slices.Contains(s.required(), role) }
	if slices.ContainsFunc(old.required(), dropped) || s.Require == nil && len(old.Require) > 0 {
		list = append(list, "asks for fewer artifacts (`completion.require`)")
	}
	if old.Dir != "" && s.Dir != old.Dir {
		list = append(list, "changes `completion.dir`")
	}
	return list
}
