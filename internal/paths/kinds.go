package paths

import (
	"path"
	"slices"
	"strings"
)

// A Kind is what a file is for, in the words of the comment.
type Kind string

// The kinds of file.
const (
	Source        Kind = "source"
	Tests         Kind = "tests"
	Specs         Kind = "specs"
	CI            Kind = "CI"
	Dependencies  Kind = "dependencies"
	AgentSettings Kind = "agent settings"
	Docs          Kind = "docs"
	Other         Kind = "other"
)

// Kinds are in the order in which they are shown.
var Kinds = []Kind{Source, Tests, Specs, CI, Dependencies, AgentSettings, Docs, Other}

var (
	markdownExtensions = []string{"md", "markdown", "mdx"}
	proseExtensions    = []string{"rst", "adoc", "txt"}
	specFolders        = []string{"specs", "openspec", ".specify"}
	ciFolders          = []string{".circleci", ".buildkite"}
	ciFiles            = []string{".gitlab-ci.yml", ".travis.yml", "azure-pipelines.yml", "jenkinsfile", "gatepost.yml"}
	agentFolders       = []string{".claude", ".cursor", ".gemini", ".codex", ".windsurf", ".agents"}
	agentFiles         = []string{"agents.md", "claude.md", "gemini.md", "copilot-instructions.md", ".cursorrules", ".mcp.json"}

	binaryExtensions = strings.Fields(`png jpg jpeg gif webp avif ico icns bmp tif tiff psd pdf mp3 mp4 mov webm wav ogg ttf otf woff woff2 eot
		zip gz tgz bz2 xz zst 7z tar jar war whl exe dll so dylib wasm class pyc docx xlsx xlsm pptx sqlite parquet onnx lockb`)
)

// KindOf returns the kind of a file.
func KindOf(name string) Kind {
	folder, base := path.Dir(name), strings.ToLower(path.Base(name))
	inBMAD := func(stories string) bool { _, _, found := Cut(name, stories); return found }
	switch {
	case IsWorkflow(name) || IsAction(name) || Within(folder, ciFolders...) || slices.Contains(ciFiles, base):
		return CI
	case Within(folder, agentFolders...) || slices.Contains(agentFiles, base):
		return AgentSettings
	case IsManifest(name) || IsLock(name) || Within(folder, VendoredFolders...):
		return Dependencies
	case IsMarkdown(name) && (Within(folder, specFolders...) || strings.HasSuffix(base, ".spec.md")), slices.ContainsFunc(BMADFolders, inBMAD):
		return Specs
	case IsTest(name) || Within(folder, fixtureFolders...):
		return Tests
	case IsSource(name):
		return Source
	case IsProse(name) || InDocs(name):
		return Docs
	}
	return Other
}

func IsMarkdown(name string) bool { return slices.Contains(markdownExtensions, Extension(name)) }

// IsProse reports whether a file is text for people to read.
func IsProse(name string) bool {
	return IsMarkdown(name) || slices.Contains(proseExtensions, Extension(name))
}

// InDocs reports whether a file lies in a folder of documentation, which may hold samples and the code of a site.
func InDocs(name string) bool { return Within(path.Dir(name), "doc", "docs", "website", "examples") }

// IsBinary reports whether a file's extension is that of an image, an archive or the like.
func IsBinary(name string) bool { return slices.Contains(binaryExtensions, Extension(name)) }

func isYAML(name string) bool { return Extension(name) == "yml" || Extension(name) == "yaml" }

// IsWorkflow reports whether GitHub Actions runs a file.
func IsWorkflow(name string) bool {
	return isYAML(name) && strings.EqualFold(path.Dir(name), ".github/workflows")
}

// IsAction reports whether a file defines an action that the repository keeps for its own workflows.
func IsAction(name string) bool {
	name = strings.ToLower(name)
	return isYAML(name) && strings.HasPrefix(name, ".github/") && strings.HasPrefix(path.Base(name), "action.")
}

func IsMakefile(name string) bool {
	base := strings.ToLower(path.Base(name))
	return base == "makefile" || base == "gnumakefile" || Extension(base) == "mk"
}
