package githubtest

import (
	"cmp"
	"net/http"
	"regexp"
)

// Fault makes the server answer some requests badly.
type Fault struct {
	Method, Path string // regular expressions; empty matches every request
	Skip         int    // matching requests to let through first
	Times        int    // how many to fail after that; 0 is all of them

	// Status 0 drops the connection. Go's HTTP client may then repeat a GET
	// unasked, which counts towards Times.
	Status  int
	Message string // default: the status's name
	Header  http.Header

	AfterEffect bool // carry the request out, and fail only the answer
	Empty       bool // send the status with no body
	CutOff      bool // send the status, and hang up within the body
}

type injectedFault struct {
	Fault
	method, path *regexp.Regexp
	seen         int
}

// Inject adds a fault. Where several apply to a request, the earliest wins.
func (s *Server) Inject(f Fault) {
	injected := &injectedFault{Fault: f, method: regexp.MustCompile(f.Method), path: regexp.MustCompile(f.Path)}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.faults = append(s.faults, injected)
}

// nextFault returns the fault that applies to r, if any. The caller holds s.mu.
func (s *Server) nextFault(r *http.Request) *injectedFault {
	for _, f := range s.faults {
		if !f.method.MatchString(r.Method) || !f.path.MatchString(r.URL.Path) {
			continue
		}
		f.seen++
		if f.seen > f.Skip && (f.Times == 0 || f.seen <= f.Skip+f.Times) {
			return f
		}
	}
	return nil
}

func (f *injectedFault) answer(w http.ResponseWriter) {
	if f.Status == 0 {
		panic(http.ErrAbortHandler)
	}
	for name, values := range f.Header {
		w.Header()[http.CanonicalHeaderKey(name)] = values
	}
	if f.CutOff {
		w.Header().Set("Content-Length", "1000") // more than will come
	}
	if f.Empty {
		w.WriteHeader(f.Status)
		return
	}
	body := apiError{Message: cmp.Or(f.Message, http.StatusText(f.Status))}
	_ = reply(w, f.Status, body) // fails only if the client has gone
}
