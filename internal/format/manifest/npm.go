package manifest

import (
	"slices"
	"strings"

	"github.com/gatepost-action/gatepost/internal/format/data"
	"github.com/gatepost-action/gatepost/internal/lazy"
)

var (
	npmSections   = []string{"dependencies", "devDependencies", "peerDependencies", "optionalDependencies"}
	npmLocalSpecs = []string{"workspace:", "file:", "link:", "portal:", "./", "../"}

	// npmRange matches what is a version and no name, as in Yarn's "npm:^1".
	npmRange = lazy.Regexp(`^(?:$|[\^~<>=*]|v?\d+(?:$|[. ]))`)
	// npmHosted captures the host, if there is one, and the rest of a short address.
	npmHosted = lazy.Regexp(`^(?:(github|gitlab|bitbucket|gist|jsr):(.+)|()([\w.-]+/[\w.-]+)(?:#.*)?)$`)
	npmHosts  = map[string]string{
		"": "github.com", "github": "github.com", "gitlab": "gitlab.com", "bitbucket": "bitbucket.org",
		"gist": "gist.github.com", "jsr": "jsr.io",
	}
)

func readPackageJSON(text string) (m Manifest, fault *data.Error) {
	root, fault := data.ParseJSON(text)
	if fault != nil {
		return m, fault
	}
	m.Name = firstText(root, "name")
	for _, glob := range slices.Concat(root.At("workspaces").Items(), root.At("workspaces", "packages").Items()) {
		if glob.Kind == data.String {
			m.Workspaces = append(m.Workspaces, glob.Text)
		}
	}
	for _, section := range npmSections {
		entries, fault := namedEntries(root.At(section))
		if fault != nil {
			return m, fault
		}
		for _, entry := range entries {
			if name, address, isLocal := npmTarget(entry.Key, entry.Text); !isLocal {
				m.addFrom(npm, name, address, entry.Line)
			}
		}
	}
	for _, overrides := range []*data.Node{root.At("overrides"), root.At("resolutions"), root.At("pnpm", "overrides")} {
		m.addOverrides(overrides)
	}
	return m, nil
}

// overridden captures the package that a key such as "a/b", "a>b@1" or "**/@s/b" is about.
var overridden = lazy.Regexp(`((?:@[\w.-]+/)?[\w.-]+)(?:@[^/]*)?$`)

// addOverrides adds those that put other code in a package's place. One that only pins a version is no dependency.
func (m *Manifest) addOverrides(overrides *data.Node) {
	for _, entry := range overrides.Items() {
		m.addOverrides(entry)
		key := entry.Key
		if key == "." {
			key = overrides.Key
		}
		if match := overridden().FindStringSubmatch(key); match != nil {
			key = match[1]
		}
		if name, address, isLocal := npmTarget(key, entry.Text); !isLocal && (name != key || address != "") {
			m.addFrom(npm, name, address, entry.Line)
		}
	}
}

// npmTarget returns the real package behind an alias such as "npm:@scope/real@1", and its address if it has one.
func npmTarget(name, spec string) (realName, address string, isLocal bool) {
	target, aliased := strings.CutPrefix(spec, "npm:")
	switch at := strings.LastIndex(target, "@"); {
	case aliased && at > 0:
		return target[:at], "", false
	case aliased && !npmRange().MatchString(target):
		return target, "", false
	case strings.HasSuffix(spec, ".tgz"), strings.Contains(spec, "://") && !strings.HasPrefix(spec, "file:"), strings.HasPrefix(spec, "git@"):
		return name, spec, false
	case slices.ContainsFunc(npmLocalSpecs, func(prefix string) bool { return strings.HasPrefix(spec, prefix) }):
		return "", "", true
	}
	if strings.ContainsAny(spec, ":/") {
		if hosted := npmHosted().FindStringSubmatch(spec); hosted != nil {
			return name, npmHosts[hosted[1]] + "/" + strings.TrimPrefix(hosted[2], "@") + hosted[4], false
		}
	}
	return name, "", false
}
