package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"syscall"
	"time"

	"github.com/cespare/xxhash/v2"

	"github.com/turnout-analytics/turnout/internal/community"
	"github.com/turnout-analytics/turnout/models"
)

// historyEnd is fixed, so that a seed always gives the same events.
var historyEnd = time.Date(2026, 9, 20, 0, 0, 0, 0, time.UTC)

// project is one of the server's, with a secret key.
type project struct {
	*models.Project
	key string
}

// newProject replaces any project of that name.
func (b *bench) newProject(ctx context.Context, slug string) (*project, error) {
	if old, err := b.app.DB.ProjectBySlug(ctx, slug); err == nil {
		if err := b.app.DB.DeleteProject(ctx, old.ID); err != nil {
			return nil, err
		}
	}
	made, key, err := b.app.DB.CreateProject(ctx, slug, slug, "Asia/Seoul")
	return &project{made, key}, err
}

// load imports the community into a project, with any more flags, unless an earlier run has.
func (b *bench) load(ctx context.Context, slug string, flags ...string) (*project, error) {
	err := b.once(slug, func() error {
		if _, err := b.newProject(ctx, slug); err != nil {
			return err
		}
		file, err := b.eventsFile()
		if err != nil {
			return err
		}
		command, began := b.command(ctx, append([]string{"import", "--project", slug, file}, flags...)...), time.Now()
		if err := command.Run(); err != nil {
			return err
		}
		peak := command.ProcessState.SysUsage().(*syscall.Rusage).Maxrss >> 10
		fmt.Printf("Import into %s, until it can be queried: %.1f s, in %d MB.\n", slug, time.Since(began).Seconds(), peak)
		return nil
	})
	if err != nil {
		return nil, err
	}
	loaded, err := b.app.DB.ProjectBySlug(ctx, slug)
	if err != nil {
		return nil, err
	}
	key, err := b.app.DB.CreateKey(ctx, loaded.ID, "bench", models.AdminKey)
	return &project{loaded, key}, err
}

func (b *bench) eventsFile() (string, error) {
	path := b.path("events.jsonl")
	return path, b.once("events", func() error {
		file, err := os.Create(path)
		if err != nil {
			return err
		}
		return errors.Join(writeEvents(file, community.Options{Seed: b.Seed, Events: b.Events, End: historyEnd}), file.Close())
	})
}

var viewedPath = regexp.MustCompile(`^(\{"event_type":"page-view".*?"url":"https://[^/]*)/[^?"]*`)

// writeEvents moves two in five page views to a long tail, which gives about one page for every ten events.
func writeEvents(to io.Writer, options community.Options) error {
	w := bufio.NewWriter(to)
	for line := range community.New(options).History() {
		if hash := xxhash.Sum64(line); hash%5 < 2 {
			line = viewedPath.ReplaceAll(line, fmt.Appendf(nil, "$1/post/%d", hash/5%uint64(options.Events/2)))
		}
		if _, err := w.Write(append(line, '\n')); err != nil {
			return err
		}
	}
	return w.Flush()
}
