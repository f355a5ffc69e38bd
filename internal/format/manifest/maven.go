package manifest

import (
	"cmp"
	"strings"

	"github.com/gatepost-action/gatepost/internal/format/data"
	"github.com/gatepost-action/gatepost/internal/lazy"
)

var pomProperty = lazy.Regexp(`\$\{[^}]+\}`)

// A pom is a pom.xml that is being read.
type pom struct {
	Manifest
	root  *data.Node
	group string
}

func readPom(text string) (Manifest, *data.Error) {
	root, fault := data.ParseXML(text)
	if fault != nil {
		return Manifest{}, fault
	}
	p := pom{root: root, group: cmp.Or(firstText(root, "groupid"), firstText(root.At("parent"), "groupid"))}
	p.Name = p.group + ":" + firstText(root, "artifactid")
	p.collect(root, false)
	return p.Manifest, nil
}

// collect adds the artifacts under an element. Those that are managed only pin a version, unless they import more.
func (p *pom) collect(parent *data.Node, managed bool) {
	for _, e := range parent.Items() {
		artifact, group := firstText(e, "artifactid"), firstText(e, "groupid")
		if e.Key == "plugin" {
			group = cmp.Or(group, "org.apache.maven.plugins")
		}
		isOwn := group == "${project.groupId}" || group == "${project.parent.groupId}" ||
			firstText(e, "version") == "${project.version}" && (strings.HasPrefix(group, p.group) || strings.HasPrefix(p.group, group))
		isUsed := e.Key != "exclusion" && e.Key != "exclude" && (!managed || firstText(e, "scope") == "import")
		if artifact != "" && isUsed && !isOwn {
			p.add(maven, p.expand(group+":"+artifact), e.At("artifactid").Line)
		}
		// A managed plugin's own dependencies do come with it.
		p.collect(e, managed && e.Key != "plugin" || e.Key == "dependencymanagement" || e.Key == "pluginmanagement")
	}
}

// expand fills in the properties that the file defines, except for versions, which some artifacts have in their names.
func (p *pom) expand(name string) string {
	return pomProperty().ReplaceAllStringFunc(name, func(reference string) string {
		value := firstText(p.root.At("properties"), strings.ToLower(reference[len("${"):len(reference)-1]))
		if value == "" || version().MatchString(value) {
			return reference
		}
		return value
	})
}
