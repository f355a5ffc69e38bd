package action

import (
	"context"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"testing"

	"github.com/gatepost-action/gatepost/internal/testutil/gittest"
)

func TestSlowParentIsNamed(t *testing.T) {
	t.Parallel()
	f := extending(t, "acme/policies", rules, gittest.Files{"a": "a\n"})
	job := f.job(nil)
	ctx, giveUp := context.WithCancel(t.Context()) // stands for the timeout
	defer giveUp()
	api, _ := url.Parse(job.Env["GITHUB_API_URL"])
	proxy := httputil.NewSingleHostReverseProxy(api)
	slow := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.Contains(r.URL.Path, "/acme/policies/") {
			giveUp()
			<-r.Context().Done()
			return
		}
		proxy.ServeHTTP(w, r)
	}))
	defer slow.Close()
	job.Env["GITHUB_API_URL"] = slow.URL
	var out strings.Builder
	if code := Run(ctx, job.Getenv, &out); code != 1 || !strings.Contains(out.String(), parentName) {
		t.Errorf("exit %d, want 1 and the parent's name:\n%s", code, &out)
	}
}
