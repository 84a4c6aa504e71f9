// Package browsertest drives Chromium in tests. Whatever goes wrong fails the test.
package browsertest

import (
	"context"
	"os"
	"os/exec"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
)

// UserAgent is an ordinary desktop Chrome's, since the headless one counts as a bot.
const UserAgent = "Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0.0.0 Safari/537.36"

// stepTimeout is generous, as it only decides how soon a failing test gives up.
const stepTimeout = 30 * time.Second

// Browser is one tab of a Chromium with an empty profile.
type Browser struct {
	t   testing.TB
	ctx context.Context

	mu     sync.Mutex
	errors []string
}

// New starts a browser that ends with the test. Options override the defaults.
func New(t testing.TB, options ...chromedp.ExecAllocatorOption) *Browser {
	t.Helper()
	defaults := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(findChromium(t)),
		chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true),
		chromedp.Flag("disable-component-update", true),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0), // as root it does not start otherwise
		chromedp.UserAgent(UserAgent),
		chromedp.WindowSize(1280, 900),
	)
	allocator, stopAllocator := chromedp.NewExecAllocator(context.WithoutCancel(t.Context()), append(defaults, options...)...)
	t.Cleanup(stopAllocator)
	ctx, stop := chromedp.NewContext(allocator)
	t.Cleanup(stop)
	if err := chromedp.Do(ctx); err != nil {
		t.Fatalf("start Chromium: %v", err)
	}

	b := &Browser{t: t, ctx: ctx}
	messages := chromedp.Console(ctx)
	go func() {
		for message, err := range messages {
			if err == nil && (message.IsException() || message.Type == chromedp.ConsoleError) {
				b.mu.Lock()
				b.errors = append(b.errors, message.String()+" "+message.URL)
				b.mu.Unlock()
			}
		}
	}()
	return b
}

func findChromium(t testing.TB) string {
	t.Helper()
	for _, name := range []string{os.Getenv("CHROMIUM"), "chromium", "chromium-browser", "google-chrome"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	t.Fatal("Chromium is not on PATH: install it, or set CHROMIUM to its path")
	return ""
}

// Context is the tab's, for what only chromedp itself can do.
func (b *Browser) Context() context.Context { return b.ctx }

// Run runs an action and returns its value.
func Run[T any](b *Browser, action chromedp.Action[T]) T {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, stepTimeout)
	defer cancel()
	value, err := chromedp.Run(ctx, action)
	if err != nil {
		b.t.Fatalf("browser: %v; console errors: %q", err, b.Errors())
	}
	return value
}

// Eval returns the value of a script's last expression, waiting for it if it is a promise.
func Eval[T any](b *Browser, script string) T {
	b.t.Helper()
	return Run(b, chromedp.Evaluate[T](script, chromedp.EvalAwaitPromise))
}

// Do runs actions in order.
func (b *Browser) Do(actions ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	Run(b, chromedp.Steps(actions...))
}

// Exec runs a script for its effect, as Eval does.
func (b *Browser) Exec(script string) {
	b.t.Helper()
	Eval[chromedp.Void](b, script)
}

// Open goes to a page and waits until it has loaded.
func (b *Browser) Open(url string) {
	b.t.Helper()
	b.Do(chromedp.Navigate(url))
}

// Click clicks the element with the mouse, once it is visible.
func (b *Browser) Click(selector string) {
	b.t.Helper()
	b.Do(chromedp.Click(chromedp.CSS(selector)))
}

// Type types into the element, once it is visible.
func (b *Browser) Type(selector, text string) {
	b.t.Helper()
	b.Do(chromedp.SendKeys(chromedp.CSS(selector), text))
}

// Text gives the element's visible text, once it is there.
func (b *Browser) Text(selector string) string {
	b.t.Helper()
	return Run(b, chromedp.Text(chromedp.CSS(selector)))
}

// Wait returns once the JavaScript expression is truthy, even if pages change meanwhile.
func (b *Browser) Wait(expression string) {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, stepTimeout)
	defer cancel()
	var last error
	for ctx.Err() == nil {
		ok, err := chromedp.Run(ctx, chromedp.Evaluate[bool]("!!("+expression+")"))
		if ok {
			return
		}
		if ctx.Err() == nil {
			last = err
		}
		time.Sleep(20 * time.Millisecond)
	}
	b.t.Fatalf("never true: %s; last error: %v; console errors: %q", expression, last, b.Errors())
}

// Screenshot writes the whole page to a PNG file.
func (b *Browser) Screenshot(path string) {
	b.t.Helper()
	const lossless = 100
	if err := os.WriteFile(path, Run(b, chromedp.FullScreenshot(lossless)), 0o600); err != nil {
		b.t.Fatal(err)
	}
}

// Errors lists the console's errors so far: uncaught exceptions, console.error
// calls, failed requests and Content Security Policy violations.
func (b *Browser) Errors() []string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return slices.Clone(b.errors)
}
