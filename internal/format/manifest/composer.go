package manifest

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gatepost-action/gatepost/internal/format/data"
)

func readComposer(text string) (m Manifest, fault *data.Error) {
	root, fault := data.ParseJSON(text)
	if fault != nil {
		return m, fault
	}
	m.Name = firstText(root, "name")
	for _, section := range []string{"require", "require-dev"} {
		entries, fault := namedEntries(root.At(section))
		if fault != nil {
			return m, fault
		}
		for _, entry := range entries {
			// A name without a vendor is PHP itself or an extension.
			if strings.Contains(entry.Key, "/") && entry.Text != "self.version" {
				m.add(composer, entry.Key, entry.Line)
			}
		}
	}
	// A repository under version control takes the place of whichever package it says it is.
	for _, repository := range root.At("repositories").Items() {
		if url := repository.At("url"); url != nil && slices.Contains([]string{"vcs", "git", "github", "gitlab"}, firstText(repository, "type")) {
			m.add(composer, sourceOf(url.Text), url.Line)
		}
		if inline := repository.At("package"); inline != nil {
			m.addFrom(composer, firstText(inline, "name"), firstText(cmp.Or(inline.At("dist"), inline.At("source")), "url"), inline.Line)
		}
	}
	return m, nil
}
