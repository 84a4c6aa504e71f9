package testapp

import (
	"github.com/turnout-analytics/turnout/internal/app"
	"github.com/turnout-analytics/turnout/internal/testwait"
)

// Beside starts another Turnout on the same database, with caches of its own, as a second process has.
func (a *App) Beside(options ...func(*app.Settings)) *App {
	a.t.Helper()
	other := New(a.t, append([]func(*app.Settings){func(s *app.Settings) { *s = a.Settings }}, options...)...)
	other.now.Store(a.now.Load())
	return other
}

// Through gives the project as another Turnout serves it.
func (p *Project) Through(a *App) *Project { return &Project{p.Project, p.SecretKey, a} }

// Await returns once a condition that background work brings about holds, and fails the test if it never does.
func (a *App) Await(what string, holds func() bool) {
	a.t.Helper()
	testwait.For(a.t, what, holds)
}

// AwaitBuilt returns once running jobs have left nothing pending.
func (p *Project) AwaitBuilt() {
	p.app.t.Helper()
	p.app.Await("the builder", func() bool {
		backlog, err := p.app.DB.Backlog(p.app.t.Context(), p.ID)
		return err == nil && backlog.Pending == 0
	})
}
