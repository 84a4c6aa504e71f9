package browsertest

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
)

// Audit fails the test where the page has a serious fault of accessibility, scrolls sideways, or shows a failed panel.
// Each further check is JavaScript that gives a list of faults, and can read axe's violations.
func (b *Browser) Audit(checks ...string) {
	b.t.Helper()
	_, here, _, _ := runtime.Caller(0)
	axe, err := os.ReadFile(filepath.Join(filepath.Dir(here), "../../node_modules/axe-core/axe.min.js"))
	if err != nil {
		b.t.Fatal("run npm ci first: ", err)
	}
	b.Exec(string(axe))
	for _, fault := range Eval[[]string](b, `axe.run({ resultTypes: ["violations"] }).then(({ violations }) => [
		...violations.filter((v) => ["serious", "critical"].includes(v.impact)).map((v) => v.id + ": " + v.nodes[0].html + v.nodes[0].failureSummary),
		...document.documentElement.scrollWidth > innerWidth ? ["it scrolls sideways"] : [],
		...document.querySelector(".failed") ? ["a panel failed"] : [],
		...[`+strings.Join(checks, ", ")+`].flat(),
	].map((fault) => location.href + ": " + fault))`) {
		b.t.Error(fault)
	}
}
