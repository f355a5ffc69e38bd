package manifest

import (
	"cmp"
	"strings"

	"github.com/gatepost-action/gatepost/internal/format/code"
	"github.com/gatepost-action/gatepost/internal/format/data"
	"github.com/gatepost-action/gatepost/internal/lazy"
	"github.com/gatepost-action/gatepost/internal/paths"
)

// gradleWrapper is the start of a declaration: its configuration, and any call such as platform( around what it names.
const gradleWrapper = `^(?:(?:project\.)?dependencies\.)?(?:add[ (]?"",|""|\w+)[ (]?` +
	`(?:(?:platform|enforcedPlatform|testFixtures|dependencies\.create)\()*`

// These match [code.Statement.Text].
var (
	gradleBlock = lazy.Regexp(`(?:^|\.)dependencies\{\}$`)
	// gradleLiteral captures the strings of a declaration, and gradleNamed its named arguments.
	gradleLiteral = lazy.Regexp(gradleWrapper + `(""(?:,"")*)(?:\+[\w.]+)?\)*(?:,?\{\})?\)?$`)
	gradleNamed   = lazy.Regexp(gradleWrapper + `((?:(?:group|name|version|classifier|ext|configuration)[:=](?:""|[\w.]+),?)+)\)*(?:\{\})?$`)
	gradleKotlin  = lazy.Regexp(gradleWrapper + `kotlin\(("")`)
	// gradleElsewhere matches what is the project's own, or is declared in a version catalogue.
	gradleElsewhere = lazy.Regexp(gradleWrapper +
		`(?:(?:project|files|fileTree|gradleApi|gradleTestKit|localGroovy)[ ("]|(?:rootProject\.)?(?:projects|\w*[lL]ibs)\.)`)
	// gradlePin matches what only says which version to take, should anything need the artifact.
	gradlePin = lazy.Regexp(`^(?:(?:constraints|components|modules)\{\}$|dependency(?:Set)?[ ("]|[\w.]*forcedModules)`)
	// gradleLoose matches a declaration outside a block of them.
	gradleLoose = lazy.Regexp(`^(?:(?:project\.)?dependencies\.\w+[ ("]|library\(|mavenBom[ ("])`)
	// gradleOpaque matches other ways to bring in an artifact: in another's place, or from a table of its parts.
	gradleOpaque   = lazy.Regexp(`^substitute\b.*\b(?:using|with)[ (]module|\buseTarget[ ("]|=.*\[group:"",name:`)
	gradleFlow     = lazy.Regexp(`^(?:if|else|when)\b`)
	gradleVariable = lazy.Regexp(`^(?:(?:def|(?:const )?val|var) )?[\w.]+(?::String)?(?:\+?=|\b by )`)
	gradlePlugin   = lazy.Regexp(`^(?:id|kotlin)\(?("")\)?\.?version\b`)

	coordinates = lazy.Regexp(`^([\w.-]+:[\w.-]+)(?:$|[:@])`)
	// anArtifact matches the strings that can be nothing else: they have a version, or a group with a dot.
	anArtifact = lazy.Regexp(`^[A-Za-z][\w-]*(?::[A-Za-z][\w.-]*:[\d$]|\.[\w.-]+:[A-Za-z][\w.-]*(?:$|:))`)
	plainName  = lazy.Regexp(`^[\w.-]+$`)
)

func gradleReader(language *paths.Language) reader {
	return func(text string) (m Manifest, fault *data.Error) {
		statements, fault := code.Lex(language, text).Outline()
		for s := range code.Walk(statements) {
			switch plugin := gradlePlugin().FindStringSubmatchIndex(s.Text); {
			case gradlePin().MatchString(s.Text):
			case plugin != nil: // one without a version comes with Gradle, or from another file
				id := s.Strings(plugin[2], plugin[3])[0]
				if strings.HasPrefix(s.Text, "kotlin") {
					id = "org.jetbrains.kotlin." + id
				}
				m.add(maven, id, s.Line)
			case gradleOpaque().MatchString(s.Text), strings.HasPrefix(s.Text, "apply") && strings.Contains(argument(s, "from"), "://"):
				m.Computed = append(m.Computed, s.Line)
			case gradleVariable().MatchString(s.Text): // builds keep tables of artifacts, and refer to them from other files
				m.addArtifactsIn(s, text)
			case gradleBlock().MatchString(s.Text):
				m.addGradleBlock(s.Body, text)
			case gradleLoose().MatchString(s.Text):
				m.addGradleBlock([]*code.Statement{s}, text)
			}
		}
		return m, fault
	}
}

func (m *Manifest) addArtifactsIn(s *code.Statement, text string) {
	for _, literal := range s.Strings(0, len(s.Text)) {
		if match := coordinates().FindStringSubmatch(literal); match != nil && anArtifact().MatchString(literal) {
			m.add(maven, match[1], lineOf(s, text, literal))
		}
	}
}

func (m *Manifest) addGradleBlock(statements []*code.Statement, text string) {
	for _, s := range statements {
		switch names := gradleNames(s); {
		case gradlePin().MatchString(s.Text), gradleVariable().MatchString(s.Text):
		case gradleFlow().MatchString(s.Text) && s.Body != nil:
			m.addGradleBlock(s.Body, text)
		case names != nil:
			for _, name := range names {
				m.add(maven, name, s.Line)
			}
		case gradleElsewhere().MatchString(s.Text): // more may follow a comma
			m.addArtifactsIn(s, text)
		default:
			m.Computed = append(m.Computed, s.Line)
		}
	}
}

// gradleNames returns the artifacts that a declaration names, or nil if it computes one.
func gradleNames(s *code.Statement) (names []string) {
	if at := gradleKotlin().FindStringSubmatchIndex(s.Text); at != nil {
		return []string{"org.jetbrains.kotlin:kotlin-" + s.Strings(at[2], at[3])[0]}
	}
	var parts []string
	if at := gradleLiteral().FindStringSubmatchIndex(s.Text); at != nil {
		if parts = s.Strings(at[2], at[3]); len(parts) > 1 && plainName().MatchString(parts[0]) { // group, name and version
			parts = []string{parts[0] + ":" + parts[1]}
		}
	} else if gradleNamed().MatchString(s.Text) {
		parts = []string{argument(s, "group") + ":" + argument(s, "name")}
	}
	for _, part := range parts {
		match := coordinates().FindStringSubmatch(part)
		if match == nil {
			return nil
		}
		names = append(names, match[1])
	}
	return names
}

func readVersionCatalog(text string) (m Manifest, fault *data.Error) {
	root, fault := data.ParseTOML(text)
	for _, library := range root.At("libraries").Items() {
		written := cmp.Or(library.Text, firstText(library, "module"), firstText(library, "group")+":"+firstText(library, "name"))
		match := coordinates().FindStringSubmatch(written)
		if match == nil {
			return m, library.Errorf(`%s must give a group and a name, as in "org.example:cart:1.0"`, library.Key)
		}
		m.add(maven, match[1], library.Line)
	}
	for _, plugin := range root.At("plugins").Items() {
		id, _, _ := strings.Cut(cmp.Or(plugin.Text, firstText(plugin, "id")), ":")
		m.add(maven, id, plugin.Line)
	}
	return m, fault
}
