package manifest

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/gatepost-action/gatepost/internal/format/data"
	"github.com/gatepost-action/gatepost/internal/lazy"
)

func readPyproject(text string) ([]Dependency, *data.Error) {
	root, fault := data.ParseTOML(text)
	if fault != nil {
		return nil, fault
	}
	deps := poetryDependencies(root.At("tool", "poetry"))
	for _, list := range requirementLists(root) {
		if list != nil && list.Kind == data.String && list.Text != "" {
			return nil, list.Errorf("%s must be a list of requirements", list.Key)
		}
		for _, item := range list.Items() {
			if item.Key != "" { // a table of names, as Poetry has
				deps = append(deps, Dependency{python, item.Key, item.Line})
			} else if deps, fault = appendRequirement(deps, item.Text, item.Line); fault != nil {
				return nil, fault
			}
		}
	}
	own := ownPackages(root)
	return slices.DeleteFunc(deps, func(d Dependency) bool { return slices.ContainsFunc(own, d.Same) }), nil
}

func requirementLists(root *data.Node) []*data.Node {
	return slices.Concat(
		[]*data.Node{
			root.At("project", "dependencies"),
			root.At("build-system", "requires"),
			root.At("tool", "uv", "dev-dependencies"),
		},
		root.At("project", "optional-dependencies").Items(),
		root.At("dependency-groups").Items(),
		root.At("tool", "pdm", "dev-dependencies").Items(),
	)
}

func poetryDependencies(poetry *data.Node) []Dependency {
	entries := slices.Concat(poetry.At("dependencies").Items(), poetry.At("dev-dependencies").Items())
	for _, group := range poetry.At("group").Items() {
		entries = append(entries, group.At("dependencies").Items()...)
	}
	var deps []Dependency
	for _, entry := range entries {
		if entry.Key != "python" && entry.At("path") == nil {
			deps = append(deps, Dependency{python, entry.Key, entry.Line})
		}
	}
	return deps
}

// ownPackages returns the project itself, which its extras may require, and the uv sources in the same repository.
func ownPackages(root *data.Node) []Dependency {
	var own []Dependency
	if name := root.At("project", "name"); name != nil {
		own = append(own, Dependency{Ecosystem: python, Name: name.Text})
	}
	for _, source := range root.At("tool", "uv", "sources").Items() {
		if source.At("path") != nil || source.At("workspace") != nil {
			own = append(own, Dependency{Ecosystem: python, Name: source.Key})
		}
	}
	return own
}

var (
	comment  = lazy.Regexp(`(^|\s)#.*`)
	editable = lazy.Regexp(`^(-e|--editable)[\s=]*`)
	egg      = lazy.Regexp(`[#&]egg=([A-Za-z0-9][\w.-]*)`)
	archive  = lazy.Regexp(`^(\w[\w.-]*?)-\d.*\.(?:whl|zip|tar\.gz)$`)
	// remote captures an address without its scheme, credentials and revision.
	remote = lazy.Regexp(`^(?:[A-Za-z+]+://(?:[^/\s]*@)?|git\+\w+@)([^\s@#?;]+)`)
	// named captures the name of a PEP 508 requirement, and its address if it has one.
	named = lazy.Regexp(`^([A-Za-z0-9][\w.-]*)\s*(?:\[[^\]]*\]\s*)?(?:$|[<>=!~;(]|--|@\s*(\S+))`)
)

func readRequirements(text string) (deps []Dependency, err *data.Error) {
	lines := strings.Split(text, "\n")
	for i := 0; i < len(lines); i++ {
		first := i
		var joined strings.Builder
		// As for pip, a line that is all comment does not continue.
		for ; i < len(lines) && !strings.HasPrefix(strings.TrimSpace(lines[i]), "#"); i++ {
			line, continued := strings.CutSuffix(lines[i], `\`)
			joined.WriteString(line)
			if !continued {
				break
			}
		}
		if deps, err = appendRequirement(deps, comment().ReplaceAllString(joined.String(), ""), first+1); err != nil {
			return nil, err
		}
	}
	return deps, nil
}

// appendRequirement adds the third-party package that a requirement asks for, if any.
func appendRequirement(deps []Dependency, requirement string, line int) ([]Dependency, *data.Error) {
	name, ok := requirementName(strings.TrimSpace(editable().ReplaceAllString(strings.TrimSpace(requirement), "")))
	if !ok {
		return nil, &data.Error{Line: line, Message: "this is not a requirement such as name, name>=1.0 or name @ URL"}
	}
	if name != "" {
		deps = append(deps, Dependency{python, name, line})
	}
	return deps, nil
}

// requirementName returns "" for a blank, an option or a local folder.
func requirementName(s string) (name string, ok bool) {
	if s == "" || s[0] == '-' {
		return "", true
	}
	if m := remote().FindStringSubmatch(s); m != nil && !isLocal(s) {
		if e := egg().FindStringSubmatch(s); e != nil {
			return e[1], true
		}
		return cmp.Or(archiveName(m[1]), strings.TrimSuffix(m[1], ".git")), true
	}
	first := strings.Fields(s)[0]
	if name := archiveName(first); name != "" && !strings.Contains(first, "@") {
		return name, true
	}
	if m := named().FindStringSubmatch(s); m != nil {
		if isLocal(m[2]) && archiveName(m[2]) == "" {
			return "", true
		}
		return m[1], true
	}
	return "", isLocal(s) || strings.ContainsAny(first, `/\`)
}

func isLocal(address string) bool {
	return strings.HasPrefix(address, ".") || strings.HasPrefix(address, "file:") || strings.HasPrefix(address, "{root:")
}

// archiveName returns the package in a file such as pkg-1.0.tar.gz, or "".
func archiveName(address string) string {
	if m := archive().FindStringSubmatch(path.Base(address)); m != nil {
		return m[1]
	}
	return ""
}
