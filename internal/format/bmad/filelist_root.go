package bmad

import (
	"slices"
	"strings"

	"github.com/gatepost-action/gatepost/internal/lazy"
)

// diskRoot matches the start of an absolute path, on any system.
var diskRoot = lazy.Regexp(`^(?:[A-Za-z]:|~)?/`)

func isAbsolute(p string) bool { return diskRoot().MatchString(p) }

// Claims returns what the File List claims about a repository, given a test for its files and folders. An absolute entry
// that ends in one of its files shows where the author kept it. The entries below that place become relative, and the
// other absolute ones are no claims.
func (s *Story) Claims(exists func(path string) bool) []Claim {
	allAbsolute := !slices.ContainsFunc(s.Files, func(c Claim) bool { return !isAbsolute(c.Path) })
	var roots, doubtful []string
	for _, c := range s.Files {
		switch root := rootOf(c.Path, exists); {
		case root == "", strings.HasPrefix(root, "/etc/"): // which holds copies of a repository's settings
		case root == "/" || strings.Contains(c.Path[len(root):], "/"):
			roots = append(roots, root)
		case allAbsolute: // a bare name proves little: /srv/web/nginx.conf may be a copy of the repository's
			doubtful = append(doubtful, root)
		}
	}
	if roots == nil {
		roots = doubtful
	}
	// Of two roots on one path, the inner is a second work tree.
	slices.SortFunc(roots, func(a, b string) int { return len(b) - len(a) })
	var claims []Claim
	for _, c := range s.Files {
		if isAbsolute(c.Path) {
			i := slices.IndexFunc(roots, func(root string) bool { return strings.HasPrefix(c.Path, root) })
			if i < 0 {
				continue
			}
			c.Path = c.Path[len(roots[i]):]
			// "/" stands for the repository in /src/cart.go, but not in /etc/hosts.
			if top, _, nested := strings.Cut(c.Path, "/"); roots[i] == "/" && nested && !exists(top) {
				continue
			}
		}
		claims = append(claims, c)
	}
	return claims
}

// rootOf returns what stands before the longest tail of an absolute path that exists, or "".
func rootOf(p string, exists func(string) bool) string {
	if !isAbsolute(p) {
		return ""
	}
	for i := range len(p) {
		if p[i] == '/' && exists(p[i+1:]) {
			return p[:i+1]
		}
	}
	return ""
}
