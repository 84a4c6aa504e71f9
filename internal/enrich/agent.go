package enrich

import (
	"strings"
	"sync"

	"github.com/turnout-analytics/turnout/internal/memo"
)

const (
	// maxAgentBytes bounds the work and memory that one agent can cost. In-app
	// browsers, the longest real ones, name themselves well within it.
	maxAgentBytes = 512
	cachedAgents  = 10_000
)

// Agent is what a User-Agent header tells. What it does not tell is empty.
type Agent struct {
	Device  string // Desktop, Mobile, Tablet, TV, Console or Wearable
	Browser string
	OS      string
	// Bot marks crawlers, monitors, link previews and automated browsers.
	Bot bool
	// Library marks a bare HTTP client such as curl or OkHttp. It is not a bot,
	// since back ends and phone apps report people's actions through these.
	Library bool
}

// Agents reads user agents. It is safe for concurrent use, and builds its rules
// on the first read so that an idle server does not hold them.
type Agents struct {
	rules func() agentRules
	cache memo.Cache[string, Agent]
}

// NewAgents returns a reader with an empty cache of bounded size.
func NewAgents() *Agents {
	return &Agents{
		rules: sync.OnceValue(newAgentRules),
		cache: memo.New[string, Agent](cachedAgents, 0),
	}
}

// Read gives the same answer whether or not the agent was seen before.
func (a *Agents) Read(userAgent string) Agent {
	if userAgent == "" {
		return Agent{}
	}
	userAgent = userAgent[:min(len(userAgent), maxAgentBytes)]
	agent, ok := a.cache.Get(userAgent)
	if !ok {
		agent = a.rules().read(userAgent)
		// The clone lets go of the request body that the text may be a slice of.
		a.cache.Set(strings.Clone(userAgent), agent)
	}
	return agent
}
