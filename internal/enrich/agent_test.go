package enrich

import (
	"fmt"
	"regexp"
	"strings"
	"sync"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"
)

const (
	webKit  = " AppleWebKit/537.36 (KHTML, like Gecko) "
	windows = "Mozilla/5.0 (Windows NT 10.0; Win64; x64)" + webKit
	galaxy  = "Mozilla/5.0 (Linux; Android 14; SM-S918N Build/UP1A.231005.007; wv)" + webKit
	iPhone  = "Mozilla/5.0 (iPhone; CPU iPhone OS 17_5 like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko) "
	chrome  = windows + "Chrome/131.0.0.0 Safari/537.36"
)

func TestPeoplesAgents(t *testing.T) {
	agents := NewAgents()
	for _, c := range [][4]string{
		{"Desktop", "Chrome", "Windows", chrome},
		{"Desktop", "Edge", "Windows", chrome + " Edg/131.0.0.0"},
		{"Desktop", "Whale", "Windows", windows + "Chrome/128.0.0.0 Whale/3.28.266.14 Safari/537.36"},
		{"Desktop", "Firefox", "Linux", "Mozilla/5.0 (X11; Ubuntu; Linux x86_64; rv:133.0) Gecko/20100101 Firefox/133.0"},
		{"Desktop", "Safari", "macOS", "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) AppleWebKit/605.1.15 (KHTML, like Gecko) Version/17.5 Safari/605.1.15"},
		{"Mobile", "Safari", "iOS", iPhone + "Version/17.5 Mobile/15E148 Safari/604.1"},
		{"Mobile", "Chrome", "iOS", iPhone + "CriOS/131.0.6778.73 Mobile/15E148 Safari/604.1"},
		{"Mobile", "KakaoTalk", "iOS", iPhone + "Mobile/15E148 KAKAOTALK 10.8.5"},
		{"Mobile", "Naver", "iOS", iPhone + "Mobile/15E148 Safari/605.1 NAVER(inapp; search; 2000; 12.6.4; 15PRO)"},
		{"Mobile", "Naver", "Android", galaxy + "Version/4.0 Chrome/122.0.0.0 Whale/1.0.0.0 Crosswalk/28.122.0.22 Mobile Safari/537.36 NAVER(inapp; search; 2000; 12.6.4)"},
		{"Mobile", "KakaoTalk", "Android", galaxy + "Version/4.0 Chrome/126.0.6478.71 Mobile Safari/537.36 KAKAOTALK/10.8.3 (INAPP)"},
		{"Mobile", "Samsung Internet", "Android", "Mozilla/5.0 (Linux; Android 10; K)" + webKit + "SamsungBrowser/26.0 Chrome/122.0.0.0 Mobile Safari/537.36"},
		{"Mobile", "Chrome", "Android", "Mozilla/5.0 (Linux; Android 10; CUBOT X30)" + webKit + "Chrome/120.0.0.0 Mobile Safari/537.36"},
		{"Mobile", "Chrome", "Android", "Mozilla/5.0 (Linux; Android 9; CUBOT)" + webKit + "Chrome/120.0.0.0 Mobile Safari/537.36"},
		{"Tablet", "Chrome", "Android", "Mozilla/5.0 (Linux; Android 10; K)" + webKit + "Chrome/131.0.0.0 Safari/537.36"},
		{"Tablet", "Safari", "iOS", "Mozilla/5.0 (iPad; CPU OS 16_6 like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko) Version/16.6 Mobile/15E148 Safari/604.1"},
		{"TV", "Samsung Internet", "Tizen", "Mozilla/5.0 (SMART-TV; Linux; Tizen 6.0)" + webKit + "SamsungBrowser/4.0 Chrome/76.0.3809.146 TV Safari/537.36"},
		{"Console", "Edge", "Windows", "Mozilla/5.0 (Windows NT 10.0; Win64; x64; Xbox; Xbox One)" + webKit + "Chrome/120.0.0.0 Safari/537.36 Edg/120.0.0.0"},
		{"", "", "", "?"},
		{"", "", "", ""},
	} {
		want := Agent{Device: c[0], Browser: c[1], OS: c[2]}
		for range 2 {
			if got := agents.Read(c[3]); got != want {
				t.Errorf("%s\n got %+v\nwant %+v", c[3], got, want)
			}
		}
	}
}

func TestBotsAndLibraries(t *testing.T) {
	agents := NewAgents()
	for userAgent, bot := range map[string]bool{
		windows + "HeadlessChrome/131.0.0.0 Safari/537.36":                         true,
		"Mozilla/5.0 (compatible; Googlebot/2.1; +http://www.google.com/bot.html)": true,
		"facebookexternalhit/1.1;kakaotalk-scrap/1.0":                              true,
		"Mozilla/5.0 (compatible; Yeti/1.1)":                                       true,
		"NeverSeenBeforeBot/0.1 Go-http-client/1.1":                                true,
		"Go-http-client/1.1":                                                       false,
		"curl/8.5.0":                                                               false,
		"okhttp/4.12.0":                                                            false,
	} {
		if got := agents.Read(userAgent); got.Bot != bot || got.Library == bot {
			t.Errorf("%s: got %+v, want Bot %v and Library %v", userAgent, got, bot, !bot)
		}
	}
}

func TestFloodOfUnseenAgents(t *testing.T) {
	agents := NewAgents()
	want := agents.Read(chrome)
	var readers sync.WaitGroup
	for reader := range 4 {
		readers.Go(func() {
			for i := range cachedAgents / 3 {
				if got := agents.Read(fmt.Sprintf("%s %d-%d", chrome, reader, i)); got != want {
					t.Errorf("got %+v, want %+v", got, want)
					return
				}
			}
		})
	}
	readers.Wait()
	if size := agents.cache.Len(); size > cachedAgents {
		t.Errorf("the cache holds %d agents", size)
	}
	if got := agents.Read(chrome + strings.Repeat(" x", 1<<20)); got != want {
		t.Errorf("a long agent gave %+v", got)
	}
}

// Text made from each pattern shows that the literal filter never hides a match.
func TestRuleSetFindsWhatThePatternFinds(t *testing.T) {
	browsers, systems := uapRules()
	for _, rules := range [][]rule{appRules(), browsers, systems, robotRules()} {
		for _, r := range rules {
			set, re := newRuleSet([]rule{{r.pattern, "found"}}), regexp.MustCompile(r.pattern)
			matching := rapid.StringMatching(strings.NewReplacer(`\b`, "", "(?i)", "").Replace(r.pattern))
			for seed := range 5 {
				text := matching.Example(seed)
				if got := set.find(text) != ""; got != re.MatchString(text) {
					t.Errorf("%s on %q: found is %v", r.pattern, text, got)
				}
			}
		}
	}
}

func FuzzAgents(f *testing.F) {
	f.Add(chrome)
	f.Add("My\x00\xffApp/1 CFNetwork/978.0.7 Darwin/18.5.0")
	agents := NewAgents()
	f.Fuzz(func(t *testing.T, userAgent string) {
		got := agents.Read(userAgent)
		if names := got.Browser + got.OS; !utf8.ValidString(names) || strings.Contains(names, "\x00") {
			t.Errorf("%+v cannot be stored", got)
		}
	})
}

func BenchmarkAgents(b *testing.B) {
	agents := NewAgents()
	agents.Read(chrome)
	b.Run("cached", func(b *testing.B) {
		for b.Loop() {
			agents.Read(chrome)
		}
	})
	b.Run("unseen", func(b *testing.B) {
		for i := 0; b.Loop(); i++ {
			agents.Read(fmt.Sprint(chrome, " ", i))
		}
	})
}
