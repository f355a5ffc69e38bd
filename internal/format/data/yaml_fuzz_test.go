package data

import (
	"errors"
	"testing"
)

func FuzzDecode(f *testing.F) {
	f.Add("a: &x {b: [1]}\nc: {<<: *x}\n")
	f.Fuzz(func(t *testing.T, text string) {
		var into map[string]struct {
			B []int `yaml:"b"`
		}
		err := DecodeYAML(text, &into)
		if placed, ok := errors.AsType[*Error](err); err != nil && (!ok || placed.Line < 1) {
			t.Errorf("no line in %v", err)
		}
	})
}
