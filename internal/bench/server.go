package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"time"
)

var errRefused = errors.New("the server refused")

// server is a running `turnout serve`.
type server struct {
	process *exec.Cmd
	url     string
}

func (b *bench) command(ctx context.Context, args ...string) *exec.Cmd {
	command := exec.CommandContext(ctx, b.Turnout, args...)
	// All beacons come from one address here, which the default limit would refuse.
	command.Env = append(os.Environ(), "TURNOUT_DATA="+b.path("data"), "TURNOUT_DATABASE_URL=", "TURNOUT_LISTEN="+b.Listen, "TURNOUT_BEACON_LIMIT=0")
	command.Stderr = os.Stderr
	return command
}

func (b *bench) serve(ctx context.Context) (*server, error) {
	s := &server{b.command(context.WithoutCancel(ctx), "serve"), "http://" + b.Listen}
	log, err := os.Create(b.path("server.log"))
	if err != nil {
		return nil, err
	}
	defer log.Close()
	s.process.Stderr = log
	if err := s.process.Start(); err != nil {
		return nil, err
	}
	return s, await(ctx, func() (bool, error) {
		_, err := s.call(ctx, "/readyz", nil)
		return err == nil, nil
	})
}

func (s *server) stop() error {
	if s == nil {
		return nil
	}
	if err := s.process.Process.Signal(os.Interrupt); err != nil {
		return err
	}
	return s.process.Wait()
}

// await polls for up to five minutes.
func await(ctx context.Context, ready func() (bool, error)) error {
	ctx, cancel := context.WithTimeout(ctx, 5*time.Minute)
	defer cancel()
	for ; ctx.Err() == nil; time.Sleep(20 * time.Millisecond) {
		if done, err := ready(); done || err != nil {
			return err
		}
	}
	return ctx.Err()
}

// call posts a body as JSON, or with none gets the address. Headers are names and values in turn.
func (s *server) call(ctx context.Context, path string, body any, headers ...string) ([]byte, error) {
	method, content := http.MethodGet, []byte(nil)
	if body != nil {
		var err error
		if content, err = json.Marshal(body); err != nil {
			return nil, err
		}
		method, headers = http.MethodPost, append(headers, "Content-Type", "application/json")
	}
	request, err := http.NewRequestWithContext(ctx, method, s.url+path, bytes.NewReader(content))
	if err != nil {
		return nil, err
	}
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	reply, err := io.ReadAll(response.Body)
	if err == nil && response.StatusCode != http.StatusOK {
		err = fmt.Errorf("%w %s: %.300s", errRefused, path, reply)
	}
	return reply, err
}

// api calls one of a project's operations, or an address from the root.
func (s *server) api(ctx context.Context, p *project, operation string, body any) ([]byte, error) {
	if operation[0] != '/' {
		operation = "/api/v1/projects/" + p.Slug + "/" + operation
	}
	return s.call(ctx, operation, body, "Authorization", "Bearer "+p.key)
}

// settle waits until a project's answers reflect all that it has acknowledged.
func (s *server) settle(ctx context.Context, p *project) error {
	return await(ctx, func() (bool, error) {
		status, err := s.api(ctx, p, "status", nil)
		return bytes.Contains(status, []byte(`"pending":0,`)), err
	})
}

// memory gives, in MB, the server's VmRSS or VmHWM. Only Linux tells.
func (s *server) memory(field string) string {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", s.process.Process.Pid))
	found := regexp.MustCompile(field + `:\s*(\d+)`).FindSubmatch(status)
	if found == nil {
		return "unknown"
	}
	kilobytes, _ := strconv.Atoi(string(found[1]))
	return fmt.Sprint(kilobytes>>10, " MB")
}
