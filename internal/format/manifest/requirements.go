package manifest

import (
	"path"
	"strings"

	"github.com/gatepost-action/gatepost/internal/lazy"
)

var (
	comment  = lazy.Regexp(`(^|\s)#.*`)
	editable = lazy.Regexp(`^(-e|--editable)[\s=]*`)
	egg      = lazy.Regexp(`[#&]egg=([A-Za-z0-9][\w.-]*)`)
	// remote captures an address without its scheme, credentials and revision.
	remote = lazy.Regexp(`^(?:[A-Za-z+]+://(?:[^/\s]*@)?|git\+\w+@)([^\s@#?;]+)`)
	// named captures the name of a PEP 508 requirement, and its address if it has one.
	named = lazy.Regexp(`^([A-Za-z0-9][\w.-]*)\s*(?:\[[^\]]*\]\s*)?(?:$|[<>=!~;(]|--|@\s*(\S+))`)
)

func readRequirements(text string) (deps []Dependency, err *SyntaxError) {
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
func appendRequirement(deps []Dependency, requirement string, line int) ([]Dependency, *SyntaxError) {
	name, ok := requirementName(strings.TrimSpace(editable().ReplaceAllString(strings.TrimSpace(requirement), "")))
	if !ok {
		return nil, &SyntaxError{Line: line, Cause: "this is not a requirement such as name, name>=1.0 or name @ URL"}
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
		if name := archiveName(m[1]); name != "" {
			return name, true
		}
		return strings.TrimSuffix(m[1], ".git"), true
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

var archive = lazy.Regexp(`^(\w[\w.-]*?)-\d.*\.(?:whl|zip|tar\.gz)$`)

// archiveName returns the package in a file such as pkg-1.0.tar.gz, or "".
func archiveName(address string) string {
	if m := archive().FindStringSubmatch(path.Base(address)); m != nil {
		return m[1]
	}
	return ""
}
