package githubtest

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strconv"
)

// A handler either writes a reply or returns the reason to refuse.
type handler func(http.ResponseWriter, *http.Request) error

type apiError struct {
	status  int
	Message string `json:"message"`
}

func (e *apiError) Error() string { return e.Message }

var (
	errNotFound = &apiError{http.StatusNotFound, "Not Found"}
	errNoAccess = &apiError{http.StatusForbidden, "Resource not accessible by integration"}
)

func invalid(format string, args ...any) error {
	return &apiError{http.StatusUnprocessableEntity, fmt.Sprintf(format, args...)}
}

func decode[T any](r *http.Request) (T, error) {
	var body T
	data, err := io.ReadAll(r.Body)
	if err != nil {
		return body, err // the client hung up, which does not make its request invalid
	}
	if err := json.Unmarshal(data, &body); err != nil {
		return body, invalid("the body is not the expected JSON: %v", err)
	}
	return body, nil
}

func reply[T any](w http.ResponseWriter, status int, body T) error {
	w.Header().Set("Content-Type", "application/json; charset=utf-8")
	w.WriteHeader(status)
	return json.NewEncoder(w).Encode(body)
}

func replyPage[T any](w http.ResponseWriter, r *http.Request, items []T) error {
	return reply(w, http.StatusOK, page(w, r, items, defaultPageSize))
}

// page returns the requested page of items and sets the Link header. The size
// applies when the request names none.
func page[T any](w http.ResponseWriter, r *http.Request, items []T, size int) []T {
	if asked := queryInt(r, "per_page"); asked > 0 {
		size = min(asked, maxPageSize)
	}
	number, last := max(queryInt(r, "page"), 1), (len(items)+size-1)/size
	if number > last {
		return []T{}
	}
	if number < last {
		w.Header().Set("Link", link(r, number+1, "next")+", "+link(r, last, "last"))
	}
	return atMost(items[(number-1)*size:], size)
}

func link(r *http.Request, page int, rel string) string {
	// RequestURI, unlike URL, still has the API's prefix.
	u, _ := r.URL.Parse(r.RequestURI) // net/http has parsed it once already
	query := u.Query()
	query.Set("page", strconv.Itoa(page))
	u.Scheme, u.Host, u.RawQuery = "http", r.Host, query.Encode()
	return fmt.Sprintf("<%s>; rel=%q", u, rel)
}

// queryInt returns 0 for a missing or malformed number, which GitHub ignores.
func queryInt(r *http.Request, name string) int {
	n, _ := strconv.Atoi(r.URL.Query().Get(name))
	return n
}

func hasID(r *http.Request, id int64) bool {
	return r.PathValue("id") == strconv.FormatInt(id, 10)
}

func atMost[T any](items []T, n int) []T { return items[:min(len(items), n)] }
