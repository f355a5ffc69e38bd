package manifest

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gatepost-action/gatepost/internal/format/data"
)

// nugetElements name a package, in a project file or in packages.config.
var nugetElements = []string{
	"packagereference", "globalpackagereference", "packageversion", "packagedownload", "dotnetclitoolreference", "package",
}

func readMSBuild(text string) (m Manifest, fault *data.Error) {
	root, fault := data.ParseXML(text)
	m.addNuGetPackages(root)
	return m, fault
}

// readMSBuildImport passes over a file that is no XML, since other tools use these extensions too.
func readMSBuildImport(text string) (Manifest, *data.Error) {
	if !strings.HasPrefix(strings.TrimSpace(text), "<") {
		return Manifest{}, nil
	}
	return readMSBuild(text)
}

func (m *Manifest) addNuGetPackages(parent *data.Node) {
	for _, e := range parent.Items() {
		switch names := firstText(e, "include", "id"); {
		case e.Key == "sdk": // one without a version comes with .NET
			if name, _, hasVersion := strings.Cut(cmp.Or(firstText(e, "name"), e.Text), "/"); hasVersion || e.At("version") != nil {
				m.add(nuget, name, e.Line)
			}
		case !slices.Contains(nugetElements, e.Key):
			m.addNuGetPackages(e)
		case strings.Contains(names, "("): // a property or a list of items
			m.Computed = append(m.Computed, e.Line)
		default:
			for name := range strings.SplitSeq(names, ";") {
				m.add(nuget, strings.TrimSpace(name), e.Line)
			}
		}
	}
}
