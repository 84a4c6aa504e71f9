package main

import (
	"bufio"
	"bytes"
	"context"
	"fmt"
	"net"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"
)

const connections = 256

// agents are as browsers send them, with a major version to fill in.
var agents = []string{
	"Mozilla/5.0 (Windows NT 10.0; Win64; x64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/%d.0.0.0 Safari/537.36",
	"Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/%d.0.0.0 Mobile Safari/537.36",
	"Mozilla/5.0 (iPhone; CPU iPhone OS 18_6 like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko) CriOS/%d.0.0.0 Mobile/15E148 Safari/604.1",
	"Mozilla/5.0 (Macintosh; Intel Mac OS X 10.15; rv:%d.0) Gecko/20100101 Firefox/%[1]d.0",
}

// traffic is how some beacons fared.
type traffic struct {
	latencies []time.Duration // in order
	refused   atomic.Int64
}

func (t *traffic) percentile(fraction float64) float64 {
	return millis(t.latencies[int(fraction*float64(len(t.latencies)-1))])
}

// sendBeacons sends one page view in each, at a rate a second, or with 0 as fast as they are answered.
// It writes HTTP by hand, since it shares the cores with the server.
func (b *bench) sendBeacons(ctx context.Context, to *project, rate int, length time.Duration) (*traffic, error) {
	var (
		t       traffic
		sent    atomic.Int64
		senders errgroup.Group
		adding  sync.Mutex
	)
	began := time.Now()
	for c := range connections {
		senders.Go(func() error {
			conn, err := new(net.Dialer).DialContext(ctx, "tcp", b.Listen)
			if err != nil {
				return err
			}
			defer conn.Close()
			head := fmt.Sprintf("POST /api/v1/beacon?key=%s HTTP/1.1\r\nHost: %s\r\nContent-Type: text/plain\r\nUser-Agent: %s\r\nContent-Length: ",
				to.PublicKey, b.Listen, fmt.Sprintf(agents[c%len(agents)], 110+c/len(agents)%32))
			replies := bufio.NewReader(conn)
			var latencies []time.Duration
			var body, request []byte
			for n := sent.Add(1); ctx.Err() == nil; n = sent.Add(1) {
				due := time.Now()
				if rate > 0 {
					due = began.Add(time.Duration(n) * time.Second / time.Duration(rate))
				}
				if due.Sub(began) > length {
					break
				}
				time.Sleep(time.Until(due))
				body = fmt.Appendf(body[:0], `{"event_type":"page-view","event_id":"%x-%d","visitor":"%[1]x-%[3]d","url":"https://reelnest.example/post/%d"}`, began.Unix(), n, n/6, n%500)
				request = fmt.Appendf(request[:0], "%s%d\r\n\r\n%s", head, len(body), body)
				if _, err := conn.Write(request); err != nil {
					return err
				}
				if accepted, err := readReply(replies); err != nil {
					return err
				} else if !accepted {
					t.refused.Add(1)
				}
				latencies = append(latencies, time.Since(due))
			}
			adding.Lock()
			defer adding.Unlock()
			t.latencies = append(t.latencies, latencies...)
			return ctx.Err()
		})
	}
	err := senders.Wait()
	slices.Sort(t.latencies)
	return &t, err
}

// readReply reads a short reply, which states its length, and reports whether it accepts one event.
func readReply(replies *bufio.Reader) (accepted bool, err error) {
	length := 0
	for line := []byte(nil); string(line) != "\r\n"; {
		if line, err = replies.ReadSlice('\n'); err != nil {
			return false, err
		}
		if digits, found := bytes.CutPrefix(line, []byte("Content-Length: ")); found {
			length, _ = strconv.Atoi(string(bytes.TrimSpace(digits)))
		}
	}
	body, err := replies.Peek(length)
	accepted = bytes.HasPrefix(body, []byte(`{"accepted":1,`))
	_, _ = replies.Discard(len(body)) // they are buffered
	return accepted, err
}

// pgbench gives the most one-row inserts a second that PostgreSQL takes into the raw table, and from how many clients.
func (b *bench) pgbench(ctx context.Context, into *project, protocol string, length time.Duration) (best float64, clients int, err error) {
	script := b.path("insert.sql")
	insert := fmt.Sprintf(`\set n random(1, 1000000000000)
		INSERT INTO events (seq, received_at, occurred_at, project_id, day, event_type, event_id, visitor, url, device, browser, os)
		VALUES (nextval('event_batches') * 65536, now(), now(), %d, current_date, 'page-view', 'e' || :n::bigint, 'v' || :n::bigint / 6, 'https://reelnest.example/post/1', 'Desktop', 'Chrome', 'Windows');`, into.ID)
	if err := os.WriteFile(script, []byte(insert), 0o600); err != nil {
		return 0, 0, err
	}
	for _, n := range []int{16, 64, 128} {
		output, err := exec.CommandContext(ctx, "pgbench", "--no-vacuum", "--protocol="+protocol, "--jobs=2", "--file="+script,
			fmt.Sprint("--client=", n), fmt.Sprint("--time=", length.Seconds()), b.app.DB.Pool.Config().ConnString()).CombinedOutput()
		found := regexp.MustCompile(`tps = ([0-9.]+)`).FindSubmatch(output)
		if err != nil || found == nil {
			return 0, 0, fmt.Errorf("pgbench: %w: %s", err, output)
		}
		if rate, _ := strconv.ParseFloat(string(found[1]), 64); rate > best {
			best, clients = rate, n
		}
	}
	return best, clients, nil
}
