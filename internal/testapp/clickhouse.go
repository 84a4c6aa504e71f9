package testapp

// Publish has the publisher work until it has nothing more to send to ClickHouse.
func (a *App) Publish() {
	a.t.Helper()
	for more := true; more; {
		var err error
		more, err = a.Jobs.ClickHouse.Pass(a.t.Context())
		a.Must(err)
	}
}
