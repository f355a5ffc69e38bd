//go:build unix

package main

import (
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"
)

// A trial is a command, and the exit code and output that show that it did the work.
type trial struct {
	dir   string
	args  []string
	env   []string
	stdin string

	exit   int
	counts map[string]int // how often each text must be in the output
}

func (b *bench) command(t trial) *exec.Cmd {
	cmd := exec.Command(t.args[0], t.args[1:]...)
	cmd.Dir, cmd.Stdin = t.dir, strings.NewReader(t.stdin)
	// A bare environment keeps the user's settings from affecting the figures, and the tools from writing to the user's home.
	cmd.Env = append([]string{"PATH=" + os.Getenv("PATH"), "HOME=" + b.scratch, "GIT_CONFIG_NOSYSTEM=1"}, t.env...)
	return cmd
}

// run returns the milliseconds that a trial took.
func (b *bench) run(t trial) float64 {
	cmd := b.command(t)
	start := time.Now()
	out, err := cmd.CombinedOutput()
	took := time.Since(start)
	if cmd.ProcessState.ExitCode() != t.exit {
		b.Fatalf("%q should exit %d, but got %v:\n%.2000s", t.args, t.exit, err, out)
	}
	for text, want := range t.counts {
		if got := strings.Count(string(out), text); got != want {
			b.Fatalf("%q printed %q %d times, not %d:\n%.2000s", t.args, text, got, want, out)
		}
	}
	return took.Seconds() * 1000
}

// medianTimes returns each trial's median time. The trials take turns, so that a busy
// moment slows them alike; a first round warms the caches and does not count.
func (b *bench) medianTimes(rounds int, trials ...trial) []float64 {
	times := make([][]float64, len(trials))
	for range rounds + 1 {
		for i, t := range trials {
			times[i] = append(times[i], b.run(t))
		}
	}
	medians := make([]float64, len(trials))
	for i := range times {
		medians[i] = median(times[i][1:])
	}
	return medians
}

func median(values []float64) float64 {
	return slices.Sorted(slices.Values(values))[len(values)/2]
}

// peakArgument makes this program run a command and print its peak memory.
const peakArgument = "peak-of"

// peakMiB returns the peak resident MiB of a trial's largest process. Linux starts
// a child's count at its parent's, so a new, small process of this program is the parent.
func (b *bench) peakMiB(t trial) float64 {
	self, err := os.Executable()
	if err != nil {
		b.Fatalf("%v", err)
	}
	t.args = append([]string{self, peakArgument}, t.args...)
	out, _ := b.command(t).CombinedOutput() // a failure prints no number
	size, err := strconv.ParseFloat(string(out), 64)
	if err != nil {
		b.Fatalf("measuring the memory of %q: %s", t.args[2:], out)
	}
	return size / (1 << 20)
}

// printPeak runs a command and prints its peak resident bytes, or why it did not start.
func printPeak(args []string) {
	cmd := exec.Command(args[0], args[1:]...)
	if err := cmd.Run(); cmd.ProcessState == nil {
		fmt.Print(err)
		return
	}
	size := cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss
	if runtime.GOOS != "darwin" {
		size *= 1024
	}
	fmt.Print(size)
}
