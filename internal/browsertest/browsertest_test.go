package browsertest_test

import (
	"image/png"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/turnout-analytics/turnout/internal/browsertest"
)

func TestBrowser(t *testing.T) {
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Security-Policy", "script-src 'nonce-a'")
		_, _ = io.WriteString(w, `<!doctype html><script>refused()</script><script nonce=a>throw Error("thrown")</script>
			<form><input name=q><button>Go</button></form>`)
	}))
	t.Cleanup(site.Close)

	b := browsertest.New(t)
	b.Open(site.URL)
	b.Type("input", "hello")
	b.Click("button")
	b.Wait(`location.search == "?q=hello"`)
	if got := b.Text("button"); got != "Go" {
		t.Errorf("the button says %q", got)
	}
	if got := browsertest.Eval[string](b, "Promise.resolve(navigator.userAgent)"); got != browsertest.UserAgent {
		t.Errorf("the agent is %q", got)
	}

	dir := t.TempDir()
	b.Screenshot(filepath.Join(dir, "page.png"))
	file, err := os.OpenInRoot(dir, "page.png")
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = file.Close() }()
	if _, err := png.Decode(file); err != nil {
		t.Errorf("the screenshot: %v", err)
	}

	for _, want := range []string{"Content Security Policy", "thrown"} {
		if errors := strings.Join(b.Errors(), "\n"); !strings.Contains(errors, want) {
			t.Errorf("no %q among the errors: %s", want, errors)
		}
	}
}
