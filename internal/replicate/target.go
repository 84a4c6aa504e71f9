package replicate

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"time"

	"github.com/turnout-analytics/turnout/internal/event"
)

// ErrRefused marks an answer that trying again will not change.
var ErrRefused = errors.New("the other Turnout refused")

const (
	callTimeout   = 5 * time.Minute
	maxReplyBytes = 16 << 20
)

// Target is a project in another Turnout.
type Target struct {
	base   *url.URL
	key    string
	client *http.Client
}

// NewTarget takes the address under which a Turnout is served, and an admin key of one of its projects.
func NewTarget(address, slug, key string) (*Target, error) {
	base, err := url.Parse(address)
	if err != nil || base.Host == "" || base.Scheme != "http" && base.Scheme != "https" {
		return nil, fmt.Errorf("--to %s is not an address such as https://staging.example.com", event.Quote(address))
	}
	// Events go only where they were told to.
	client := &http.Client{Timeout: callTimeout, CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	return &Target{base.JoinPath("api/v1/projects", url.PathEscape(slug), "replica"), key, client}, nil
}

func (t *Target) call(ctx context.Context, path string, parameters url.Values, mediaType string, body []byte, reply any) error {
	address := t.base.JoinPath(path)
	address.RawQuery = parameters.Encode()
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, address.String(), bytes.NewReader(body))
	if err != nil {
		return err
	}
	request.Header.Set("Authorization", "Bearer "+t.key)
	request.Header.Set("Content-Type", mediaType)
	response, err := t.client.Do(request)
	if failure, is := errors.AsType[*url.Error](err); is {
		return fmt.Errorf("%s: %w", t.base.Host, failure.Err)
	}
	if err != nil {
		return err
	}
	defer response.Body.Close()
	text, err := io.ReadAll(io.LimitReader(response.Body, maxReplyBytes))
	if err != nil {
		return err
	}
	if response.StatusCode == http.StatusOK {
		if json.Unmarshal(text, reply) != nil {
			return fmt.Errorf("%s does not answer as a Turnout does", t.base.Host)
		}
		return nil
	}
	var problem struct{ Detail string }
	_ = json.Unmarshal(text, &problem) // a proxy's page has no detail
	cause := cmp.Or(problem.Detail, response.Status)
	if status := response.StatusCode; status >= http.StatusInternalServerError || status == http.StatusConflict || status == http.StatusTooManyRequests {
		return fmt.Errorf("%s: %s", t.base.Host, cause)
	}
	return fmt.Errorf("%w: %s", ErrRefused, cause)
}
