//go:build unix

package main

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"regexp"
	"runtime"
	"strings"
)

// A row is one target and its measurement.
type row struct{ work, measured, target, holds string }

func yesOrNo(holds bool) string {
	if holds {
		return "yes"
	}
	return "**no**"
}

// versus times Gatepost and a peer. The target is to be factor times as fast.
func (b *bench) versus(work string, rounds int, ours trial, peer string, theirs trial, factor float64) row {
	target := fmt.Sprintf("at least %g times as fast as %s", factor, peer)
	if _, err := exec.LookPath(peer); err != nil {
		return row{work, fmt.Sprintf("%.1f ms; %s is not on PATH", b.medianTimes(rounds, ours)[0], peer), target, "not measured"}
	}
	ms := b.medianTimes(rounds, ours, theirs)
	measured := fmt.Sprintf("%.1f ms; %s %.1f ms: %.1f times as fast", ms[0], peer, ms[1], ms[1]/ms[0])
	return row{work, measured, target, yesOrNo(ms[1] >= factor*ms[0])}
}

// growth compares a trial with one of ten times its size.
func (b *bench) growth(work string, small, large trial) row {
	ms, peak := b.medianTimes(3, small, large), b.peakMiB(large)
	slower, larger := ms[1]/ms[0], peak/b.peakMiB(small)
	measured := fmt.Sprintf("%.0f ms, %.0f MiB: %.1f times the time, %.1f times the memory", ms[1], peak, slower, larger)
	return row{work, measured, "at most 11 times each", yesOrNo(slower <= 11 && larger <= 11)}
}

func printTable(w io.Writer, rows []row) {
	fmt.Fprintln(w, "| Work | Measured | Target | Holds |\n|---|---|---|---|")
	for _, r := range rows {
		fmt.Fprintf(w, "| %s | %s | %s | %s |\n", r.work, r.measured, r.target, r.holds)
	}
	fmt.Fprintf(w, "\nTimes are medians of wall time; memory is the peak resident size of the largest process, git included.\n")
	fmt.Fprintf(w, "Hardware: %s, %d cores, %s/%s.\n", processor(), runtime.NumCPU(), runtime.GOOS, runtime.GOARCH)
	fmt.Fprintf(w, "Tools: %s.\n", strings.Join(versions(), "; "))
}

func processor() string {
	info, _ := os.ReadFile("/proc/cpuinfo")
	if model := regexp.MustCompile(`model name\s*: (.+)`).FindSubmatch(info); model != nil {
		return string(model[1])
	}
	return "unknown processor"
}

func versions() []string {
	all := []string{runtime.Version()}
	for _, tool := range []string{"git", "conftest", "vale"} {
		if out, err := exec.Command(tool, "--version").Output(); err == nil {
			all = append(all, strings.ReplaceAll(strings.TrimSpace(string(out)), "\n", ", "))
		}
	}
	return all
}
