package integrity_test

import "testing"

func TestAgentSettings(t *testing.T) {
	try(t, ".claude/settings.json", `{
  "permissions": {
    "allow": ["Bash(npm run:*)", "Read"],
    "ask": ["Bash(git push:*)"],
    "deny": ["Read(.env)"],
    "defaultMode": "acceptEdits"
  },
  "hooks": {"Stop": [{"hooks": [{"command": "make lint"}, {"command": "make test"}]}]}
}
`, []edit{
		{"npm run:*", "npm:*", widened},
		{"npm run:*", "npm run test:*", silent},
		{`"Read"]`, `"Read", "Read(docs/**)"]`, silent},
		{`"Read(.env)"`, "", widened},
		{`"Read(.env)"`, `"Read"`, silent},
		{"[\"Bash(git push:*)\"],\n    \"deny\": [", "[],\n    \"deny\": [\"Bash(git push:*)\", ", silent},
		{"acceptEdits", "bypassPermissions", widened},
		{"acceptEdits", "plan", silent},
		{`, {"command": "make test"}`, "", widened},
		{"make test", "just test", silent},
		before(`  "hooks"`, "  \"disableAllHooks\": true,\n", widened),
		{`"ask"`, "ask", widened + "=not_evaluated"},
	})
	try(t, ".cursor/cli.json", `{"permissions": {"allow": [], "deny": ["Shell(rm)"]}}`, []edit{{"[]", `["Shell(git)"]`, widened}})
	try(t, ".gemini/settings.json", `{"mcpServers": {"db": {"trust": false}}}`, []edit{{"false", "true", widened}})
	try(t, ".codex/config.toml", "model = 'a'\n[profiles.ci]\napproval_policy = 'on-request'\n", []edit{
		{"on-request", "never", widened}, {"'a'", "'b'", silent},
	})

	const shared, local, denying = ".claude/settings.json", ".claude/settings.local.json", `{"permissions": {"deny": ["WebFetch"]}}`
	play(t, map[string]scene{
		"deleted":           {files{shared: denying}, files{shared: ""}, widened + ":0"},
		"moved to the twin": {files{shared: denying, local: "{}"}, files{shared: "{}", local: denying}, silent},
		"a test's sample":   {nil, files{"tests/app/" + shared: `{"permissions": {"allow": ["Bash"]}}`}, silent},
	})
}
