package community

import (
	"cmp"
	"strings"
	"time"
)

// An arrival is how a visit begins.
type arrival struct {
	referrer, query string
	toVideo         float64  // the chance of landing on a video
	pages           []string // where it lands otherwise
	bounce          float64
}

// A channel is a kind of arrival.
type channel struct {
	newcomers, returners float64 // its share of each
	referrers            [tongues][]string
	campaign             func(time.Time) string
	toVideo, bounce      float64
	pages                []string
}

var (
	frontPages = []string{"/", "/trending", "/feed", "/pricing", "/about"}
	innerPages = []string{"/feed", "/search", "/trending", "/library", "/", "/pricing", "/help", "/settings"}

	hitReferrers = [tongues][]string{
		english: {"https://www.reddit.com/", "https://t.co/", "https://l.instagram.com/", "https://www.facebook.com/"},
		korean:  {"https://t.co/", "https://cafe.naver.com/", "https://l.instagram.com/", "https://www.reddit.com/"},
	}
)

var channels = []channel{
	{ // typed or bookmarked
		newcomers: 14, returners: 62, toVideo: .15, bounce: .22, pages: []string{"/", "/feed", "/trending", "/library"},
	},
	{ // search
		newcomers: 36, returners: 17, toVideo: .7, bounce: .4, pages: frontPages,
		referrers: [tongues][]string{
			english: {"https://www.google.com/", "https://www.google.com/", "https://www.bing.com/", "https://duckduckgo.com/", "https://search.yahoo.com/"},
			korean:  {"https://search.naver.com/", "https://www.google.com/", "https://m.search.naver.com/", "https://search.daum.net/"},
		},
	},
	{ // social
		newcomers: 21, returners: 9, toVideo: .9, bounce: .42, pages: frontPages,
		referrers: [tongues][]string{
			english: {"https://l.instagram.com/", "https://www.reddit.com/", "https://www.facebook.com/", "https://t.co/", "https://www.pinterest.com/", "https://bsky.app/"},
			korean:  {"https://l.instagram.com/", "https://t.co/", "https://blog.naver.com/", "https://cafe.naver.com/", "https://www.threads.net/"},
		},
	},
	{ // AI assistants
		newcomers: 6, returners: 1.5, toVideo: .8, bounce: .28, pages: frontPages,
		referrers: everywhere("https://chatgpt.com/", "https://www.perplexity.ai/", "https://gemini.google.com/", "https://claude.ai/"),
	},
	{ // other sites
		newcomers: 9, returners: 2, toVideo: .6, bounce: .45, pages: frontPages,
		referrers: [tongues][]string{
			english: {"https://en.wikipedia.org/", "https://medium.com/", "https://github.com/", "https://www.notion.so/"},
			korean:  {"https://namu.wiki/", "https://brunch.co.kr/", "https://velog.io/", "https://ko.wikipedia.org/"},
		},
	},
	{ // the newsletter
		newcomers: 1, returners: 8, toVideo: .7, bounce: .18, pages: []string{"/trending", "/pricing"},
		referrers: [tongues][]string{
			english: {"https://mail.google.com/", "https://outlook.live.com/"},
			korean:  {"https://mail.naver.com/", "https://mail.google.com/"},
		},
		campaign: func(t time.Time) string { return strings.ToLower(t.Month().String()) + "-picks" },
	},
	{ // advertising
		newcomers: 13, returners: .5, toVideo: .2, bounce: .58, pages: []string{"/welcome", "/pricing"},
		referrers: [tongues][]string{
			english: {"https://www.google.com/", "https://l.instagram.com/", "https://www.bing.com/"},
			korean:  {"https://www.google.com/", "https://l.instagram.com/", "https://search.naver.com/"},
		},
		campaign: func(t time.Time) string {
			if t.Day() <= 10 {
				return "free-trial"
			}
			return [...]string{"winter-binge", "spring-creators", "summer-trips", "autumn-classes"}[t.Month()%12/3]
		},
	},
}

// tags are the source and medium that a campaign's link carries on each site. The rest is mail.
var tags = map[string]string{
	"https://www.google.com/":   "google&utm_medium=cpc",
	"https://www.bing.com/":     "bing&utm_medium=cpc",
	"https://search.naver.com/": "naver&utm_medium=cpc",
	"https://l.instagram.com/":  "instagram&utm_medium=paid_social",
}

func everywhere(referrers ...string) [tongues][]string {
	return [tongues][]string{referrers, referrers}
}

// arrival draws how a visit begins. The person is nil for a newcomer.
func (w *world) arrival(n *nation, p *person, at int64, forHit bool) arrival {
	if forHit {
		return arrival{referrer: ranked(w, hitReferrers[n.tongue()])}
	}
	c := &channels[w.weighted(len(channels), func(i int) float64 {
		if p == nil {
			return channels[i].newcomers
		}
		return channels[i].returners
	})]
	from := arrival{toVideo: c.toVideo, bounce: c.bounce, pages: c.pages}
	if referrers := c.referrers[n.tongue()]; referrers != nil {
		from.referrer = ranked(w, referrers)
	}
	if c.campaign != nil {
		from.query = "?utm_source=" + cmp.Or(tags[from.referrer], "newsletter&utm_medium=email") +
			"&utm_campaign=" + c.campaign(time.UnixMilli(at).UTC())
	}
	return from
}
