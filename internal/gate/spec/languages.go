package spec

import (
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/gatepost-action/gatepost/internal/format/text"
)

// A language spells the topics with spaces between words. Chinese, Japanese and Korean are in each topic's cjkPhrases.
// Accents do not matter.
type language struct {
	// A phrase may begin a title's part; a term must be the whole part.
	phrases, terms map[*topic]string
}

//nolint:misspell // it knows only English
var languages = []language{
	{ // Spanish
		phrases: map[*topic]string{
			&acceptance: "criterios de aceptación, criterio de aceptación, criterios de éxito, escenarios de aceptación, " +
				"definición de hecho, definición de terminado, condiciones de aceptación",
			&outOfScope: "fuera de alcance, fuera del alcance, fuera de scope, fuera de ámbito, fuera del ámbito, no objetivos",
			&testedVia: "plan de pruebas, plan de prueba, estrategia de pruebas, estrategia de testing, casos de prueba, pruebas unitarias, " +
				"pruebas de integración, pruebas manuales, prueba independiente, cómo probar, plan de verificación",
		},
		terms: map[*topic]string{
			&acceptance: "escenarios",
			&outOfScope: "exclusiones, no incluye, no incluido",
			&testedVia:  "pruebas, verificación",
		},
	},
	{ // Portuguese
		phrases: map[*topic]string{
			&acceptance: "critérios de aceitação, critério de aceitação, critérios de aceite, critério de aceite, critérios de sucesso, " +
				"cenários de aceitação, cenários de aceite, definição de pronto",
			&outOfScope: "fora do escopo, fora de escopo, fora do âmbito, fora de âmbito, não objetivos, não escopo",
			&testedVia: "plano de testes, plano de teste, estratégia de testes, estratégia de teste, casos de teste, testes unitários, " +
				"testes de integração, testes manuais, teste independente, como testar, plano de verificação",
		},
		terms: map[*topic]string{
			&acceptance: "cenários",
			&outOfScope: "exclusões, não inclui, não incluído",
			&testedVia:  "testes, verificação",
		},
	},
	{ // French
		phrases: map[*topic]string{
			&acceptance: "critères d'acceptation, critère d'acceptation, critères d'acceptance, critères de succès, critères de réussite, " +
				"critères de recette, scénarios d'acceptation, définition de terminé, définition de fini",
			&outOfScope: "hors périmètre, hors du périmètre, hors portée, hors de portée, hors champ, hors scope, non objectifs",
			&testedVia: "plan de test, plan de tests, stratégie de test, stratégie de tests, cas de test, tests unitaires, " +
				"tests d'intégration, tests manuels, test indépendant, comment tester, plan de vérification",
		},
		terms: map[*topic]string{
			&outOfScope: "non inclus",
			&testedVia:  "recette",
		},
	},
	{ // German
		phrases: map[*topic]string{
			&acceptance: "Akzeptanzkriterien, Akzeptanzkriterium, Abnahmekriterien, Erfolgskriterien, Akzeptanzszenarien, Akzeptanz-Kriterien",
			&outOfScope: "Nicht-Ziele, Nichtziele, nicht im Umfang, nicht im Scope, außerhalb des Umfangs, ausserhalb des Umfangs, " +
				"außerhalb des Scopes, außerhalb des Geltungsbereichs, nicht Bestandteil",
			&testedVia: "Testplan, Teststrategie, Testkonzept, Testfälle, Testszenarien, Integrationstests, manuelle Tests, unabhängiger Test",
		},
		terms: map[*topic]string{
			&acceptance: "Abnahme, Szenarien",
			&outOfScope: "Abgrenzung, Ausschlüsse, nicht enthalten",
			&testedVia:  "Testen, Verifikation, Verifizierung",
		},
	},
	{ // Russian
		phrases: map[*topic]string{
			&acceptance: "критерии приёмки, критерий приёмки, критерии приемлемости, критерии успеха, критерии готовности, " +
				"условия приёмки, сценарии приёмки, приёмочные критерии",
			&outOfScope: "вне рамок, за рамками, вне области, вне объёма, вне скоупа, вне scope, не входит, что не входит, не цели",
			&testedVia: "план тестирования, стратегия тестирования, тест-план, тестовые сценарии, тест-кейсы, модульные тесты, " +
				"интеграционные тесты, независимый тест, как тестировать, как проверить, план проверки",
		},
		terms: map[*topic]string{
			&acceptance: "приёмка",
			&outOfScope: "не делаем, что не делаем",
			&testedVia:  "тестирование, тесты, верификация",
		},
	},
	{ // Vietnamese
		phrases: map[*topic]string{
			&acceptance: "tiêu chí chấp nhận, tiêu chí nghiệm thu, tiêu chí hoàn thành, tiêu chí thành công, điều kiện chấp nhận, " +
				"điều kiện nghiệm thu, kịch bản chấp nhận",
			&outOfScope: "ngoài phạm vi, nằm ngoài phạm vi, không thuộc phạm vi, không trong phạm vi",
			&testedVia:  "kế hoạch kiểm thử, chiến lược kiểm thử, kịch bản kiểm thử, trường hợp kiểm thử, cách kiểm thử, kiểm thử",
		},
		terms: map[*topic]string{
			&acceptance: "nghiệm thu",
			&outOfScope: "không bao gồm, không làm",
			&testedVia:  "xác minh",
		},
	},
}

// scenarioWords begin the title of a scenario, in every language whose headings are known.
const scenarioWords = "scenario, escenario, cenário, Szenario, сценарий, kịch bản, 场景, 場景, 情境, 情景, シナリオ, 시나리오"

// A translation is what a title's part means.
type translation struct {
	topic      *topic
	isPhrase   bool
	isScenario bool
}

// translations are indexed by their words, as [readTitle] gives them.
var translations = sync.OnceValue(func() map[string]translation {
	index := map[string]translation{}
	add := func(spellings string, t translation) {
		for _, spelling := range list(spellings) {
			index[strings.Join(text.Words(withoutAccents(spelling)), " ")] = t
		}
	}
	for _, l := range languages {
		for tp, phrases := range l.phrases {
			add(phrases, translation{topic: tp, isPhrase: true})
		}
		for tp, terms := range l.terms {
			add(terms, translation{topic: tp})
		}
	}
	add(scenarioWords, translation{topic: &acceptance, isScenario: true})
	return index
})

// translate returns the translation that is a title's part, or the longest phrase that begins it.
func translate(part string) translation {
	const longest = 80 // bytes; no phrase is longer
	if t, ok := translations()[strings.TrimRight(part, " 0123456789")]; ok {
		return t
	}
	for end := min(len(part)-1, longest); end > 0; end-- {
		if part[end] == ' ' && translations()[part[:end]].isPhrase {
			return translations()[part[:end]]
		}
	}
	return translation{}
}

// withoutAccents drops the accents of Latin and Cyrillic letters, which people often leave out.
func withoutAccents(s string) string {
	if isASCII(s) {
		return s
	}
	accents := &unicode.RangeTable{R16: []unicode.Range16{{Lo: 0x300, Hi: 0x36f, Stride: 1}}}
	return norm.NFC.String(strings.Map(func(r rune) rune {
		if unicode.Is(accents, r) {
			return -1
		}
		return r
	}, norm.NFD.String(s)))
}
