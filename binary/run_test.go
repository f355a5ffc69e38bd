package binary_test

import (
	"crypto/sha256"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
)

// program stands in for a release's binary.
func program(platform string) []byte {
	return []byte("#!/usr/bin/env bash\necho ran " + platform + ` "$@" "$(printenv INPUT_FAIL-ON)"` + "\nexit 2\n")
}

func TestRun(t *testing.T) {
	for _, tool := range []string{"bash", "curl"} {
		if _, err := exec.LookPath(tool); err != nil {
			t.Skip(err)
		}
	}
	var checksums strings.Builder
	assets := fstest.MapFS{}
	for _, platform := range []string{"linux_amd64", "linux_arm64", "darwin_arm64", "windows_amd64.exe", "windows_arm64.exe"} {
		fmt.Fprintf(&checksums, "%x  gatepost_v1.2.3_%s\n", sha256.Sum256(program(platform)), platform)
		assets["gatepost_v1.2.3_"+platform] = &fstest.MapFile{Data: program(platform)}
	}
	assets["gatepost_v1.2.3_linux_arm64"].Data = program("altered")
	delete(assets, "gatepost_v1.2.3_windows_arm64.exe")
	server := httptest.NewServer(http.FileServerFS(assets))
	defer server.Close()

	tests := []struct {
		name, os, arch string
		unreleased     bool
		code           int
		want           string
	}{
		{name: "Linux", os: "Linux", arch: "X64", code: 2, want: "ran linux_amd64 action never"},
		{name: "macOS", os: "macOS", arch: "ARM64", code: 2, want: "ran darwin_arm64 action never"},
		{name: "Windows", os: "Windows", arch: "X64", code: 2, want: "ran windows_amd64.exe action never"},
		{name: "altered download", os: "Linux", arch: "ARM64", code: 1, want: "so it was not run"},
		{name: "missing download", os: "Windows", arch: "ARM64", code: 1, want: "Could not download " + server.URL},
		{name: "unknown platform", os: "Linux", arch: "ARM", code: 1, want: "no binary for Linux on ARM."},
		{name: "a branch", os: "Linux", arch: "X64", unreleased: true, code: 1, want: "not a release"},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			dir := t.TempDir()
			write(t, filepath.Join(dir, "run"), string(read(t, "run")))
			if !tt.unreleased {
				write(t, filepath.Join(dir, "checksums.txt"), checksums.String())
				write(t, filepath.Join(dir, "release-url.txt"), server.URL+"\n")
			}
			cmd := exec.CommandContext(t.Context(), "bash", filepath.Join(dir, "run"))
			cmd.Env = []string{
				"PATH=" + os.Getenv("PATH"), "RUNNER_OS=" + tt.os, "RUNNER_ARCH=" + tt.arch, "RUNNER_TEMP=" + dir, "INPUT_FAIL-ON=never",
			}
			out, err := cmd.CombinedOutput()
			if cmd.ProcessState.ExitCode() != tt.code || !strings.Contains(string(out), tt.want) || strings.Contains(string(out), "ran altered") {
				t.Errorf("got %v and %q, want exit status %d and %q", err, out, tt.code, tt.want)
			}
		})
	}
}
