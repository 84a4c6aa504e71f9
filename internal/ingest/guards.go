package ingest

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"time"

	"golang.org/x/net/idna"
	"golang.org/x/time/rate"

	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/memo"
	"github.com/turnout-analytics/turnout/models"
)

// ParseOrigin gives an origin as browsers write it, or "". With no scheme it is https, and its host may begin with "*.".
func ParseOrigin(text string) string {
	if !strings.Contains(text, "://") {
		text = "https://" + text
	}
	u, err := url.Parse(strings.ToLower(text))
	if err != nil || u.User != nil || strings.Trim(u.Path, "/") != "" || u.RawQuery != "" {
		return ""
	}
	name, wild := strings.CutPrefix(u.Hostname(), "*.")
	host := ParseHost(name)
	switch {
	case strings.Contains(name, ":"):
		host = "[" + name + "]"
	case host == "":
		return ""
	case wild:
		host = "*." + host
	}
	if port := u.Port(); port != "" && u.Scheme+port != "https443" && u.Scheme+port != "http80" {
		host += ":" + port
	}
	return u.Scheme + "://" + host
}

// ParseHost gives a host name as browsers write it, in lower case and ASCII, or "".
func ParseHost(text string) string {
	host, err := idna.Lookup.ToASCII(text)
	if err != nil {
		return ""
	}
	return host
}

// CheckOrigin refuses a request's Origin header unless the project lists it, or lists none.
func CheckOrigin(project *models.Project, origin string) error {
	listed := func(allowed string) bool {
		scheme, domain, wild := strings.Cut(allowed, "*")
		return origin == allowed || wild && strings.HasPrefix(origin, scheme) && strings.HasSuffix(origin, domain)
	}
	switch {
	case len(project.Origins) == 0 || slices.ContainsFunc(project.Origins, listed):
		return nil
	case origin == "":
		return Refuse(WrongOrigin, "the request has no Origin header, and the project takes beacons only from the origins that it lists")
	}
	return Refuse(WrongOrigin, "the origin %s is not among those that the project lists", event.Quote(origin))
}

// SignUser gives the signature that shows a user id to come from the project's back end.
func SignUser(project *models.Project, user string) string {
	mac := hmac.New(sha256.New, []byte(project.SigningSecret))
	mac.Write([]byte(user))
	return hex.EncodeToString(mac.Sum(nil))
}

func checkSignature(project *models.Project, fields event.Fields) error {
	switch user, signature := fields.Get("user"), fields.Get("user_signature"); {
	case user == "":
		return nil
	case signature == "":
		return Refuse(Unsigned, "user needs a user_signature from the project's back end")
	case !hmac.Equal([]byte(strings.ToLower(signature)), []byte(SignUser(project, user))):
		return Refuse(Unsigned, "user_signature is not the signature of this user")
	}
	return nil
}

// limitedClients bounds a Limiter's memory, to about 10 MB. The clients that it forgets are the quiet ones.
const limitedClients = 50_000

// Limiter holds each client of the public key to a number of events a minute, in one process.
type Limiter struct {
	perMinute int
	clients   memo.Cache[limitKey, *rate.Limiter]
}

type limitKey struct {
	project int32
	network netip.Prefix
}

// NewLimiter makes a limiter that lets a minute's events come at once. With 0 it allows everything.
func NewLimiter(perMinute int) *Limiter {
	return &Limiter{perMinute, memo.New[limitKey, *rate.Limiter](limitedClients, 0)}
}

// Take charges some events to their sender, or refuses them all.
func (l *Limiter) Take(sender *Sender, events int) error {
	if l.perMinute <= 0 || events <= 0 || !sender.Way.Public() {
		return nil
	}
	// One IPv6 client has a whole /64 to choose from.
	key := limitKey{sender.Project.ID, netip.PrefixFrom(sender.Address, min(sender.Address.BitLen(), 64)).Masked()}
	client := l.clients.Update(key, func(known *rate.Limiter) *rate.Limiter {
		if known != nil {
			return known
		}
		// The extra token is the one that a request pays before it is read.
		return rate.NewLimiter(rate.Limit(float64(l.perMinute)/time.Minute.Seconds()), l.perMinute+1)
	})
	// A batch past the whole allowance takes all of it, or it could never be sent.
	if !client.AllowN(sender.Now, min(events, l.perMinute)) {
		return Refuse(RateLimited, "this address has sent more than %d events a minute", l.perMinute)
	}
	return nil
}
