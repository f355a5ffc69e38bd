package render

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

const ellipsis = "…"

// Cut returns s as valid UTF-8 of at most maxBytes bytes. Text that is too long ends at a character boundary, with an
// ellipsis; where not even that fits, the result is empty.
func Cut(s string, maxBytes int) string {
	s = strings.ToValidUTF8(s, string(utf8.RuneError))
	if len(s) <= maxBytes {
		return s
	}
	end := maxBytes - len(ellipsis)
	if end < 0 {
		return ""
	}
	for !utf8.RuneStart(s[end]) {
		end--
	}
	return s[:end] + ellipsis
}

// Visible spells out, as Go escapes, whatever could break a line, control a terminal, or hide or reorder text.
func Visible(s string) string { return escapeHidden(s, "") }

// VisibleLines is [Visible], but keeps line breaks and tabs.
func VisibleLines(s string) string { return escapeHidden(s, "\n\t") }

func escapeHidden(s, keep string) string {
	var b strings.Builder
	for len(s) > 0 {
		r, size := utf8.DecodeRuneInString(s)
		switch {
		case r == utf8.RuneError && size == 1:
			fmt.Fprintf(&b, `\x%02x`, s[0])
		case hidden(r) && !strings.ContainsRune(keep, r):
			b.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		default:
			b.WriteString(s[:size])
		}
		s = s[size:]
	}
	return b.String()
}

func hidden(r rune) bool {
	// Persian, Indic scripts and emoji are spelled with the two joiners.
	if r == '\u200c' || r == '\u200d' {
		return false
	}
	return unicode.In(r, unicode.Cc, unicode.Cf, unicode.Zl, unicode.Zp)
}

// unwrap joins the lines of a description that its author wrapped in YAML or TOML.
func unwrap(s string) string {
	return strings.Join(strings.Fields(s), " ")
}

func joinNonEmpty(separator string, parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(s string) bool { return s == "" }), separator)
}
