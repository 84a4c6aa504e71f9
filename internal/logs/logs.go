// Package logs writes the structured log. It keeps addresses and keys out of it, and an outage from flooding it.
package logs

import (
	"context"
	"io"
	"log/slog"
	"net/netip"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/turnout-analytics/turnout/internal/memo"
)

// quietFor is how long a warning or error is counted rather than written again.
const quietFor = time.Minute

// New gives a logger that writes the format "text" or "json".
func New(w io.Writer, format string) *slog.Logger {
	options := &slog.HandlerOptions{ReplaceAttr: scrubber()}
	var handler slog.Handler = slog.NewTextHandler(w, options)
	if format == "json" {
		handler = slog.NewJSONHandler(w, options)
	}
	return slog.New(folding{handler, memo.New[string, streak](1000, 0), regexp.MustCompile(`\d+`)})
}

// scrubber cleans messages and errors, whose text comes from libraries and may quote a request.
func scrubber() func([]string, slog.Attr) slog.Attr {
	secret := regexp.MustCompile(`\b[sp]k_\w{20,}|(://[^:/@\s]*:)[^@\s]+(@)|(\bpassword=)\S+`)
	addressLike := regexp.MustCompile(`\d+(\.\d+){3}|\b[[:xdigit:]]+:[[:xdigit:]]*:[[:xdigit:]:.]*[[:xdigit:]]\b`)
	return func(_ []string, attr slog.Attr) slog.Attr {
		if _, isError := attr.Value.Any().(error); !isError && !slices.Contains([]string{slog.MessageKey, "error", "err"}, attr.Key) {
			return attr
		}
		text := addressLike.ReplaceAllStringFunc(attr.Value.String(), func(found string) string {
			if address, err := netip.ParseAddr(found); err != nil || address.IsLoopback() {
				return found
			}
			return "[address]"
		})
		return slog.String(attr.Key, secret.ReplaceAllString(text, "$1$3[secret]$2"))
	}
}

// folding writes a warning or error once a minute, with the number of times that it came since it was last written.
type folding struct {
	slog.Handler
	streaks memo.Cache[string, streak]
	// Lines that differ only in their numbers, such as a port, are the same.
	numbers *regexp.Regexp
}

type streak struct {
	written time.Time
	held    int
}

func (f folding) Handle(ctx context.Context, record slog.Record) error {
	if record.Level < slog.LevelWarn {
		return f.Handler.Handle(ctx, record)
	}
	var line strings.Builder
	line.WriteString(f.numbers.ReplaceAllString(record.Message, ""))
	record.Attrs(func(attr slog.Attr) bool {
		switch attr.Key {
		case "attempt", "sleep_duration": // River's, which differ each time
		case "error", "err":
			line.WriteString(f.numbers.ReplaceAllString(attr.String(), ""))
		default:
			line.WriteString(attr.String())
		}
		return true
	})
	var repeats int
	now := f.streaks.Update(line.String(), func(s streak) streak {
		if record.Time.Sub(s.written) < quietFor {
			return streak{s.written, s.held + 1}
		}
		repeats = s.held
		return streak{written: record.Time}
	})
	if now.held > 0 {
		return nil
	}
	if repeats > 0 {
		record = record.Clone()
		record.AddAttrs(slog.Int("repeats", repeats))
	}
	return f.Handler.Handle(ctx, record)
}

func (f folding) WithAttrs(attrs []slog.Attr) slog.Handler {
	return folding{f.Handler.WithAttrs(attrs), f.streaks, f.numbers}
}

func (f folding) WithGroup(name string) slog.Handler {
	return folding{f.Handler.WithGroup(name), f.streaks, f.numbers}
}
