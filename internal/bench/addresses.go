package main

import (
	"context"
	"crypto/rand"
	"fmt"
	"html"
	"regexp"
	"strings"
	"time"

	"github.com/turnout-analytics/turnout/handlers"
)

// signIn gives the cookie of a new operator.
func (b *bench) signIn(ctx context.Context) (string, error) {
	account, err := b.app.DB.CreateAccount(ctx, rand.Text()+"@example.com", "")
	if err != nil {
		return "", err
	}
	if err := b.app.DB.SetOperator(ctx, account, true); err != nil {
		return "", err
	}
	token, err := b.app.DB.CreateLogin(ctx, account, "", time.Now())
	return handlers.LoginCookie + "=" + token, err
}

// lastDays gives the parameters for the history's last days, on pages and in the API alike.
func lastDays(days int) string {
	last := historyEnd.AddDate(0, 0, -1)
	return fmt.Sprintf("begin=%s&end=%s", last.AddDate(0, 0, 1-days).Format(time.DateOnly), last.Format(time.DateOnly))
}

var (
	projectLink = regexp.MustCompile(`href="(/projects/bench[^"?#]*)`)
	numbers     = regexp.MustCompile(`[0-9]+`)
)

// addresses times each page that links lead to, over a year, and the API's reads and downloads.
func (b *bench) addresses(ctx context.Context) error {
	cookie, err := b.signIn(ctx)
	if err != nil {
		return err
	}
	fmt.Println("| Address | First | Later | KB |\n|---|--:|--:|--:|")
	visit := func(name string, rounds int, get func() ([]byte, error)) (reply []byte, err error) {
		var times []time.Duration
		for round := 0; round <= rounds && err == nil; round++ {
			began := time.Now()
			reply, err = get()
			times = append(times, time.Since(began))
		}
		if err == nil {
			fmt.Printf("| `%s` | %.1f | %.1f | %d |\n", name, millis(times[0]), millis(median(times[1:])), len(reply)>>10)
		}
		return reply, err
	}
	paths, kinds := []string{"/projects/bench"}, map[string]bool{"/projects/bench": true}
	for i := 0; i < len(paths); i++ {
		page, err := visit(paths[i], b.Rounds, func() ([]byte, error) {
			return b.server.call(ctx, paths[i]+"?tz=Asia/Seoul&"+lastDays(year), nil, "Cookie", cookie, "Accept", "text/html")
		})
		if err != nil {
			return err
		}
		for _, link := range projectLink.FindAllSubmatch(page, -1) {
			// Pages that differ only in a number are of one kind.
			path := html.UnescapeString(string(link[1]))
			if kind := numbers.ReplaceAllString(path, ""); !kinds[kind] && !strings.HasSuffix(path, "/download") {
				paths, kinds[kind] = append(paths, path), true
			}
		}
	}
	for _, operation := range []string{
		"status", "catalogue", "stats/visitors?" + lastDays(year), "stats/watch_time?" + lastDays(year),
		"export/events?format=jsonl&" + lastDays(7), "export/events?format=csv&" + lastDays(7), "export/events?format=parquet&" + lastDays(7),
		"export/facts?format=parquet&" + lastDays(7), "export/summary_contents?format=csv&" + lastDays(7),
	} {
		if _, err := visit(operation, 1, func() ([]byte, error) { return b.server.api(ctx, b.project, operation, nil) }); err != nil {
			return err
		}
	}
	return nil
}
