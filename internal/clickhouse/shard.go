package clickhouse

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"mime/multipart"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"sync/atomic"
	"time"
)

const (
	// While a statement runs, its shard is pinged at this interval. That tells a long statement from a frozen server.
	pingEvery   = 250 * time.Millisecond
	pingTimeout = 1500 * time.Millisecond
	// mostReply bounds the replies that are not a query's.
	mostReply = 64 << 20
)

// shard is one server's HTTP interface.
type shard struct {
	client            *http.Client
	address, database string
	user              *url.Userinfo
	index             int
	// down is set from a failure to reach it until it is reached again.
	down, probing atomic.Bool
}

func (s *shard) String() string { return s.address + "/" + s.database }

// ready keeps queries from waiting for a shard that is down, and finds out in the background whether it still is.
func (s *shard) ready(ctx context.Context) error {
	if !s.down.Load() {
		return nil
	}
	if s.probing.CompareAndSwap(false, true) {
		go func() {
			s.down.Store(s.ping(context.WithoutCancel(ctx)) != nil)
			time.AfterFunc(pingEvery, func() { s.probing.Store(false) })
		}()
	}
	return fmt.Errorf("%s: %w", s, errDown)
}

func (s *shard) ping(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, pingTimeout)
	defer cancel()
	_, _, err := s.call(ctx, http.MethodGet, "/ping", "", nil, mostReply)
	return err
}

// call gives up to a most of the reply, and one byte more.
func (s *shard) call(ctx context.Context, method, path, contentType string, body []byte, most int64) (status int, reply []byte, err error) {
	request, err := http.NewRequestWithContext(ctx, method, s.address+path, bytes.NewReader(body))
	if err != nil {
		return 0, nil, err
	}
	if contentType != "" {
		request.Header.Set("Content-Type", contentType)
	}
	if s.user != nil {
		password, _ := s.user.Password()
		request.SetBasicAuth(s.user.Username(), password)
	}
	response, err := s.client.Do(request)
	if failure, ok := errors.AsType[*url.Error](err); ok {
		return 0, nil, failure.Err // without the URL, which is long
	}
	defer response.Body.Close()
	reply, err = io.ReadAll(io.LimitReader(response.Body, most+1))
	return response.StatusCode, reply, err
}

// post runs one statement.
func (s *shard) post(ctx context.Context, parameters url.Values, contentType string, body []byte, most int64) ([]byte, error) {
	// The status is then that of the whole statement, and no limit in the user's profile can cut an answer short unnoticed.
	parameters.Set("wait_end_of_query", "1")
	parameters.Set("join_use_nulls", "0")
	for _, limit := range []string{"read", "group_by", "result", "timeout", "set", "join"} {
		parameters.Set(limit+"_overflow_mode", "throw")
	}
	if deadline, ok := ctx.Deadline(); ok {
		parameters.Set("max_execution_time", strconv.Itoa(1+max(int(time.Until(deadline).Seconds()), 0)))
	}
	watched, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	go s.watch(watched, stop)
	status, reply, err := s.call(watched, http.MethodPost, "/?"+parameters.Encode(), contentType, body, most)
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	switch s.down.Store(err != nil); {
	case err != nil:
		return nil, fmt.Errorf("%s: %w: %w", s, errDown, err)
	case status != http.StatusOK:
		return nil, fmt.Errorf("%s answered %d: %.500s", s, status, bytes.TrimSpace(reply))
	case int64(len(reply)) > most:
		return nil, errTooLarge
	}
	return reply, nil
}

func (s *shard) watch(ctx context.Context, stop context.CancelCauseFunc) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(pingEvery):
			if err := s.ping(ctx); err != nil {
				stop(err)
			}
		}
	}
}

// exec runs a statement that has no data with it.
func (s *shard) exec(ctx context.Context, sql string) ([]byte, error) {
	return s.post(ctx, url.Values{}, "text/plain", []byte(sql), mostReply)
}

func (s *shard) insert(ctx context.Context, table string, rows []byte) error {
	_, err := s.post(ctx, url.Values{"query": {"INSERT INTO " + table + " FORMAT RowBinary"}}, "application/octet-stream", rows, mostReply)
	return err
}

// external is a table that travels with a statement, as RowBinary.
type external struct {
	name, structure string
	// shared has the rows for all shards, and own those for each.
	shared []byte
	own    [][]byte
}

// numbers runs a SELECT whose columns are all Int64, and gives its rows end to end.
func (s *shard) numbers(ctx context.Context, sql string, tables []*external, most int64) ([]int64, error) {
	// Nothing that writes to memory can fail.
	var body bytes.Buffer
	form, parameters := multipart.NewWriter(&body), url.Values{}
	_ = form.WriteField("query", sql+" FORMAT RowBinary")
	for _, table := range tables {
		parameters.Set(table.name+"_structure", table.structure)
		parameters.Set(table.name+"_format", "RowBinary")
		file, _ := form.CreateFormFile(table.name, table.name)
		_, _ = file.Write(table.shared)
		_, _ = file.Write(table.own[s.index])
	}
	_ = form.Close()
	reply, err := s.post(ctx, parameters, form.FormDataContentType(), body.Bytes(), most)
	if err != nil {
		return nil, err
	}
	numbers := make([]int64, len(reply)/8)
	_, err = binary.Decode(reply, binary.LittleEndian, numbers)
	return numbers, err
}

func put32(to []byte, n uint32) []byte { return binary.LittleEndian.AppendUint32(to, n) }
func put64(to []byte, n int64) []byte  { return binary.LittleEndian.AppendUint64(to, uint64(n)) }

func putLength(to []byte, n int) []byte { return binary.AppendUvarint(to, uint64(n)) }

func list(numbers []int64) string {
	texts := make([]string, len(numbers))
	for i, n := range numbers {
		texts[i] = strconv.FormatInt(n, 10)
	}
	return strings.Join(texts, ",")
}
