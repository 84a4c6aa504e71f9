package build

// InRuns gives a builder whose steps take several short runs of days.
func InRuns(db Database, runs, events int) *Builder {
	return &Builder{DB: db, runs: runs, runEvents: events}
}
