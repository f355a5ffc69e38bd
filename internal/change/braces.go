package change

import (
	"errors"
	"fmt"
)

const maxAlternatives = 256

// expandBraces multiplies out every {a,b}, so that each alternative is anchored
// by its own slashes. Captures stay as they are.
func expandBraces(pattern string) ([]string, error) {
	var done []string
	for pending := []string{pattern}; len(pending) > 0; {
		next := pending[0]
		pending = pending[1:]
		before, options, after, err := firstGroup(next)
		if err != nil {
			return nil, err
		}
		if options == nil {
			done = append(done, next)
		}
		if len(done)+len(pending)+len(options) > maxAlternatives {
			return nil, fmt.Errorf("it has over %d alternatives; split it into several patterns", maxAlternatives)
		}
		for _, option := range options {
			pending = append(pending, before+option+after)
		}
	}
	return done, nil
}

// firstGroup splits pattern around its first {a,b}; options is nil if it has none.
func firstGroup(pattern string) (before string, options []string, after string, err error) {
	depth, start := 0, 0
	for i := 0; i < len(pattern); i++ {
		switch c := pattern[i]; {
		case c == '\\':
			i++
		case c == '{' && captureAt(pattern[i:]) != "":
			i += len(captureAt(pattern[i:])) + 1
		case c == '{':
			if depth++; depth == 1 {
				before, start = pattern[:i], i+1
			}
		case c == ',' && depth == 1:
			options, start = append(options, pattern[start:i]), i+1
		case c == '}' && depth > 0:
			if depth--; depth == 0 {
				return before, append(options, pattern[start:i]), pattern[i+1:], nil
			}
		}
	}
	if depth > 0 {
		return "", nil, "", errors.New(`a { is never closed; close it, or escape it with \`)
	}
	return "", nil, "", nil
}
