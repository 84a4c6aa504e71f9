package rowfile

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/turnout-analytics/turnout/internal/event"
)

// isLog reports whether one of a file's first lines is in the common or combined log format.
func isLog(head []byte) bool {
	lines := bytes.SplitN(head, []byte("\n"), 21)
	for _, line := range lines[:min(len(lines), 20)] {
		// A table may quote a log line in a cell.
		if before, _, _ := bytes.Cut(line, []byte(" [")); !bytes.ContainsAny(before, "\";\t") {
			if _, err := parseLogLine(string(line)); err == nil {
				return true
			}
		}
	}
	return false
}

func (o *Options) readLog(text *text, emit emitter) error {
	rows, combined := requests{Options: o}, false
	return text.eachLine(emit, func(line []byte) (Row, error) {
		// Anyone can put any bytes into a log, so they spoil only their line.
		if err := text.check(line); err != nil {
			return Row{Err: err}, nil //nolint:nilerr // it is the row's
		}
		r, err := parseLogLine(string(bytes.TrimSpace(line)))
		// The server may be writing this line now. Read in part, it would count again once it is whole.
		if err == nil && line[len(line)-1] != '\n' && (r.unclosed || combined && !r.combined) {
			err = errors.New("the last line is cut off")
		}
		if err != nil {
			return Row{Err: err}, nil //nolint:nilerr // it is the row's
		}
		combined = r.combined
		return rows.row(r), nil
	})
}

// parseLogLine reads: [HOST] CLIENTS IDENT USER [TIME] "REQUEST" STATUS BYTES ["REFERRER" "AGENT" ["FORWARDED FOR"]].
func parseLogLine(line string) (r request, err error) {
	end := strings.Index(line, `] "`)
	start := strings.LastIndex(line[:max(end, 0)], " [")
	if start < 0 {
		return r, fmt.Errorf("%s is not a whole line of the common or combined log format", event.Quote(line))
	}
	r.time = line[start+2 : end]
	r.host, r.clients = splitClients(line[:start])

	// Some servers do not escape a quote in the request, so it ends at the one that a status follows.
	rest := line[end+3:]
	for end = 0; ; end++ {
		next := strings.Index(rest[end:], `" `)
		if next < 0 {
			return r, errors.New("the line is cut off before its status")
		}
		if end += next; len(rest) > end+6 && rest[end+5] == ' ' && isStatus(rest[end+2:end+5]) && !isEscaped(rest, end) {
			break
		}
	}
	r.setRequest(unescape(rest[:end]))
	r.status = rest[end+2 : end+5]
	r.bytes, rest, _ = strings.Cut(rest[end+6:], " ")
	for i, field := range [...]*string{&r.referrer, &r.agent, &r.forwarded} {
		if !strings.HasPrefix(rest, `"`) {
			break
		}
		end := closingQuote(rest)
		*field, r.unclosed, r.combined = unescape(rest[1:end]), end == len(rest), i > 0
		rest = rest[min(end+2, len(rest)):]
	}
	return r, nil
}

// splitClients reads what stands before the time, less the two names at its end.
func splitClients(front string) (host, clients string) {
	if dash := strings.Index(front, " - "); dash >= 0 { // the user's name, which follows, may hold spaces
		front = front[:dash]
	} else {
		for range 2 {
			front = front[:max(strings.LastIndexByte(front, ' '), 0)]
		}
	}
	for end := len(front); ; {
		space := strings.LastIndexByte(front[:end], ' ')
		if space <= 0 {
			return "", front
		}
		if front[space-1] != ',' {
			return front[strings.LastIndexByte(front[:space], ' ')+1 : space], front[space+1:]
		}
		end = space
	}
}

func isStatus(text string) bool { return len(text) == 3 && strings.Trim(text, "0123456789") == "" }

func isEscaped(text string, at int) bool {
	return (at-len(strings.TrimRight(text[:at], `\`)))%2 == 1
}

// closingQuote finds the end of the quoted text at the start, or gives the length.
func closingQuote(text string) int {
	for at := 1; ; at++ {
		next := strings.IndexByte(text[at:], '"')
		if next < 0 {
			return len(text)
		}
		if at += next; !isEscaped(text, at) && (at+1 == len(text) || text[at+1] == ' ') {
			return at
		}
	}
}

// unescape undoes the \" and \xHH of Apache and nginx.
func unescape(text string) string {
	if strings.Contains(text, `\`) {
		if plain, err := strconv.Unquote(`"` + text + `"`); err == nil {
			return plain
		}
	}
	return text
}

// requestInJSON reads an object under the names of nginx's variables, or Caddy's.
func requestInJSON(fields event.Fields) (r request, ok bool) {
	get := func(names ...string) string {
		for _, name := range names {
			if value := fields.Get(name); value != "" {
				return value
			}
		}
		return ""
	}
	header := func(name string) string {
		var values []string
		if list := fields.Get("request.headers." + name); list == "" || json.Unmarshal([]byte(list), &values) != nil {
			return ""
		}
		return strings.Join(values, ", ")
	}
	r.status = get("status", "response", "response_status")
	r.clients = get("remote_addr", "request.client_ip", "request.remote_ip", "request.remote_addr", "remote_ip", "client_ip")
	if !isStatus(r.status) || r.clients == "" {
		return r, false
	}
	if r.setRequest(get("request")); r.method == "" {
		r.method, r.target = get("request.method", "request_method", "method"), get("request.uri", "request_uri", "uri", "path", "request")
	}
	r.time = get("ts", "msec", "time_iso8601", "time_local", "time", "timestamp", "@timestamp")
	r.host = get("request.host", "http_host", "host", "server_name")
	r.bytes = get("size", "body_bytes_sent", "bytes_sent", "bytes")
	r.referrer = cmp.Or(get("http_referer", "http_referrer", "referer", "referrer"), header("Referer"))
	r.agent = cmp.Or(get("http_user_agent", "user_agent", "agent"), header("User-Agent"))
	r.forwarded = cmp.Or(get("http_x_forwarded_for"), header("X-Forwarded-For"))
	return r, true
}
