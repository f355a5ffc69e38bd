package paths

import (
	"path"
	"slices"
	"strings"
)

// A ManifestKind is a format of file that declares dependencies.
type ManifestKind string

// The kinds of manifest that can be read.
const (
	PackageJSON    ManifestKind = "package.json"
	GoMod          ManifestKind = "go.mod"
	Cargo          ManifestKind = "Cargo.toml"
	Pyproject      ManifestKind = "pyproject.toml"
	Requirements   ManifestKind = "requirements.txt"
	Pipfile        ManifestKind = "Pipfile"
	SetupPy        ManifestKind = "setup.py"
	SetupCfg       ManifestKind = "setup.cfg"
	Pom            ManifestKind = "pom.xml"
	Gradle         ManifestKind = "build.gradle"
	GradleKotlin   ManifestKind = "build.gradle.kts"
	VersionCatalog ManifestKind = "libs.versions.toml"
	Gemfile        ManifestKind = "Gemfile"
	MSBuild        ManifestKind = ".csproj"
	MSBuildImport  ManifestKind = ".props"
	Composer       ManifestKind = "composer.json"
)

// manifestNames has whole names, and endings that begin with a dot, in lower case.
var manifestNames = map[string]ManifestKind{
	"package.json": PackageJSON, "go.mod": GoMod, "cargo.toml": Cargo, "composer.json": Composer,
	"pyproject.toml": Pyproject, "pipfile": Pipfile, "setup.py": SetupPy, "setup.cfg": SetupCfg,
	"pom.xml": Pom, ".gradle": Gradle, ".gradle.kts": GradleKotlin, ".versions.toml": VersionCatalog,
	"gemfile": Gemfile, "gems.rb": Gemfile, ".gemfile": Gemfile, ".gemspec": Gemfile,
	".csproj": MSBuild, ".fsproj": MSBuild, ".vbproj": MSBuild, ".sqlproj": MSBuild, ".vcxproj": MSBuild, "packages.config": MSBuild,
	".props": MSBuildImport, ".targets": MSBuildImport,
}

// buildSrcTables are where Gradle builds without a version catalogue name their artifacts.
var buildSrcTables = []string{"dependencies.kt", "deps.kt", "libraries.kt", "libs.kt"}

// Manifest returns the kind of manifest that a file is, or "".
func Manifest(name string) ManifestKind {
	name = strings.ToLower(name)
	base := path.Base(name)
	if MayHoldRequirements(base) {
		stem := strings.TrimSuffix(base, path.Ext(base))
		if strings.HasPrefix(stem, "requirements") || strings.HasSuffix(stem, "requirements") || path.Base(path.Dir(name)) == "requirements" {
			return Requirements
		}
	}
	if slices.Contains(buildSrcTables, base) && strings.Contains("/"+name, "/buildsrc/") {
		return GradleKotlin
	}
	for ending := base; ; {
		if kind, ok := manifestNames[ending]; ok {
			return kind
		}
		dot := strings.IndexByte(ending[min(1, len(ending)):], '.')
		if dot < 0 {
			return ""
		}
		ending = ending[dot+1:]
	}
}

// MayHoldRequirements reports whether a file has the extension of pip's requirements, which may include one of any name.
func MayHoldRequirements(name string) bool {
	return slices.Contains([]string{"txt", "in", "pip"}, Extension(name))
}

// IsManifest reports whether a file declares dependencies in a way that can be read.
func IsManifest(name string) bool { return Manifest(name) != "" }

var unreadManifests = []string{
	"mix.exs", "pubspec.yaml", "package.swift", "podfile", "build.sbt", "deps.edn", "project.clj", "environment.yml", "environment.yaml",
	"pixi.toml", "deno.json", "deno.jsonc", "conanfile.txt", "conanfile.py", "vcpkg.json", "module.bazel", "paket.dependencies",
	"dotnet-tools.json",
}

// IsUnreadManifest reports whether a file declares dependencies in a way that cannot be read.
func IsUnreadManifest(name string) bool {
	return slices.Contains(unreadManifests, strings.ToLower(path.Base(name)))
}
