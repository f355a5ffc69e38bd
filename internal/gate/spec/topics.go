package spec

import "slices"

// A topic is something that a spec must have a section on. [languages] spells it in more languages.
//
// Its synonyms are written as [readTitle] normalises them. They
// are grouped by how much other text the title may have.
type topic struct {
	rule    string // the id of the rule that asks for it
	heading string // the usual spelling
	advice  string // what belongs under it
	// phrases may begin or end any part of a title: "Login acceptance criteria".
	phrases []string
	// terms must be a whole part: "Rollout and testing", not "Testing mode".
	terms []string
	// firstTerms must be the first part: "Verification", not "Signup and verification".
	firstTerms []string
	// headingTerms are firstTerms that count only in a heading, because they mean something else in a label.
	headingTerms []string
	// bodyWords, if set, must occur under one of the headingTerms: "Validation" is often about a program's input instead.
	bodyWords []string
	// cjkPhrases are Chinese, Japanese and Korean phrases, which may occur anywhere in a title.
	cjkPhrases []string
}

var topics = []*topic{&acceptance, &outOfScope, &testedVia}

// topicOf returns the topic that a rule asks for, or nil.
func topicOf(r Rule) *topic {
	if i := slices.IndexFunc(topics, func(tp *topic) bool { return tp.rule == r.ID }); i >= 0 {
		return topics[i]
	}
	return nil
}

var acceptance = topic{
	rule:    "acceptance_criteria_present",
	heading: "Acceptance criteria",
	advice:  "list the outcomes that show the work is done",
	phrases: list("acceptance criteria, acceptance criterion, acceptance scenarios, acceptance scenario, acceptance conditions, " +
		"acceptance checklist, acceptance requirements, success criteria, completion criteria, done criteria, exit criteria, " +
		"definition of done, conditions of satisfaction, criteria for acceptance, criteria for success, acceptance test criteria, " +
		"success conditions, completion conditions, verification criteria, done definition"),
	terms:        list("acceptance tests, acceptance checks, done when, done means, what done looks like, completion checklist, 验收, 驗收"),
	firstTerms:   list("acceptance, ac, acs, dod"),
	headingTerms: list("scenarios, expected behavior, expected behaviour"),
	cjkPhrases: list("验收标准, 验收条件, 验收准则, 验收场景, 验收清单, 接受标准, 成功标准, 完成标准, 完成定义, 完成条件, 验收要求, " +
		"验收口径, 验收用例, 验收测试, 驗收情境, 驗收場景, 驗收標準, 驗收條件, 驗收準則, 成功標準, 受け入れ基準, 受け入れ条件, 受入基準, " +
		"受入条件, 受入れ基準, 受入れ条件, 受け入れシナリオ, 完了条件, 完了基準, 完了の定義, 成功基準, 合格基準, 受け入れ要件, " +
		"受け入れテスト, 受入シナリオ, 受入要件, 受容基準, 達成条件, 成功条件, 合格条件, " +
		"인수 기준, 인수기준, 인수 조건, 인수조건, 수용 기준, 수용기준, 수락 기준, 승인 기준, 완료 기준, 완료 조건, 성공 기준, 인수 시나리오, " +
		"수용 시나리오, 완료 정의, 합격 기준, 수락 조건, 수용 조건"),
}

var outOfScope = topic{
	rule:    "out_of_scope_present",
	heading: "Out of scope",
	advice:  "list what this work leaves out",
	phrases: list("out of scope, not in scope, outside scope, outside the scope, outside of scope, out of the scope, non goals, " +
		"non goal, nongoals, non requirements, non objectives, anti goals, scope boundaries, scope boundary, scope exclusions, " +
		"what we re not doing, what we are not doing, what we won t do, what we will not do, what this does not do, what this is not, " +
		"not in this scope, beyond scope, beyond the scope, excluded from scope, scope limitations, scope limits, out of scopes, " +
		"what we re not building, what we are not building, what this doesn t do, not a goal, not part of this, not included in this"),
	terms: list("exclusions, non scope, not included, not covered, not doing, not goals, won t do, won t have, will not do, " +
		"no gos, what s not included, what is not included, what s not covered, what is not covered, not building, not planned, scope out, " +
		"out scope, non features, non targets, descoped, 不做, 不包含, 不包括, 除外"),
	firstTerms: list("excluded, not in this release, not in this version, not in this change, not in this story, not in this phase, " +
		"not in mvp"),
	cjkPhrases: list("非目标, 范围外, 范围之外, 不在范围, 非范围, 超出范围, 不做的事, 不做什么, 明确不做, 本期不做, 暂不支持, 排除范围, " +
		"排除项, 不包含范围, 排除範圍, 非目標, 範圍外, 不在範圍, 対象外, スコープ外, 範囲外, 非ゴール, 非スコープ, やらないこと, 除外事項, " +
		"非対象, 非要件, 含まないもの, 含めないもの, 対応しないこと, 実装しないこと, " +
		"범위 외, 범위외, 범위 밖, 비목표, 비범위, 제외 범위, 제외 사항, 제외 항목, 하지 않는 것, 하지 않을 것, 스코프 외, 범위 제외"),
}

var testedVia = topic{
	rule:    "tested_via_present",
	heading: "Tested via",
	advice:  "name the tests or checks that prove the change",
	phrases: list("tested via, tested by, test plan, test plans, testing plan, test strategy, testing strategy, test approach, " +
		"testing approach, test cases, test scenarios, testing scenarios, test matrix, test mapping, test requirements, " +
		"testing requirements, testing notes, verification plan, verification strategy, verification steps, validation plan, qa plan, " +
		"how to test, how to verify, how it is tested, how this is tested, how has this been tested, how will this be tested, " +
		"how we will test, independent test, unit tests, integration tests, e2e tests, end to end tests, regression tests, smoke tests, " +
		"manual tests, acceptance tests, unit testing, integration testing, manual testing, manual verification, verification checklist, " +
		"testing checklist, test checklist, verification approach, verification commands, test commands, test design, testing guide, " +
		"testing guidance, testing summary, qa checklist"),
	terms: list("testing, tests, test coverage, testing standards, testing considerations, testing decisions, quality assurance, " +
		"write tests, add tests, update tests, new tests, tests added, tests to add, tests to write, test updates, test changes, " +
		"test results, test evidence, testing expectations, testing guidelines, quality gates, quality gate, 测试, 測試, テスト, 테스트"),
	firstTerms:   list("test, tested, qa, verification, verified by, verified via, 验证, 驗證, 検証, 검증"),
	headingTerms: list("validation, validation strategy, validation steps, validation checklist, verify"),
	bodyWords:    list("test, manual, lint, e2e, confirm, verify, check that, run `, ```sh, ```bash, [ ], [x], 测试, テスト"),
	cjkPhrases: list("测试计划, 测试策略, 测试方案, 测试方法, 测试用例, 测试要求, 单元测试, 集成测试, 验证方式, 验证方法, 验证计划, " +
		"如何测试, 如何验证, 独立测试, 测试场景, 测试计画, 回归测试, 验收测试, 验证步骤, 验证策略, 獨立測試, 單元測試, 质量门, 測試計畫, " +
		"測試計劃, 測試策略, 測試案例, 驗證方式, テスト計画, テスト戦略, テスト方針, テスト方法, テストケース, テスト観点, テスト項目, " +
		"単体テスト, 結合テスト, 検証方法, 動作確認, 統合テスト, 独立テスト, ユニットテスト, テスト要件, テスト設計, テスト仕様, " +
		"テストシナリオ, 確認方法, 検証手順, 検証計画, " +
		"테스트 계획, 테스트계획, 테스트 전략, 테스트 방법, 테스트 케이스, 테스트 시나리오, 단위 테스트, 통합 테스트, 독립 테스트, " +
		"검증 방법, 검증 계획"),
}

// qualifiers may precede a synonym without changing its subject.
var qualifiers = setOf(`the section part appendix explicit explicitly required planned proposed key overall
	unit integration e2e end to manual automated regression smoke functional performance`)

// negations turn a phrase into a remark about its absence.
var negations = setOf("no not never without missing cannot t neither nor none nothing")
