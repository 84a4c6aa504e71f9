package enrich

import (
	"cmp"
	_ "embed"
	"slices"
	"strings"

	"github.com/ua-parser/uap-go/uaparser"
	"go.yaml.in/yaml/v4"
)

//go:embed data/crawlers.tsv
var crawlerTable string

const (
	kindBot     = "bot"
	kindLibrary = "library"
)

type agentRules struct {
	browsers, systems, robots *ruleSet
}

func newAgentRules() agentRules {
	browsers, systems := uapRules()
	return agentRules{
		browsers: newRuleSet(slices.Concat(appRules(), browsers)),
		systems:  newRuleSet(systems),
		robots:   newRuleSet(robotRules()),
	}
}

func (r agentRules) read(userAgent string) Agent {
	// CUBOT makes phones.
	kind := r.robots.find(strings.NewReplacer("CUBOT", "", "Cubot", "", "cubot", "").Replace(userAgent))
	os := systemName(r.systems.find(userAgent))
	return Agent{
		Device:  deviceOf(userAgent, os),
		Browser: browserName(r.browsers.find(userAgent)),
		OS:      os,
		Bot:     kind == kindBot,
		Library: kind == kindLibrary,
	}
}

// uapRules takes uap-go's definitions but not its parser, which compiles every
// pattern up front and tries them one by one.
func uapRules() (browsers, systems []rule) {
	var definitions uaparser.RegexDefinitions
	if err := yaml.Unmarshal(uaparser.DefinitionYaml, &definitions); err != nil {
		panic(err)
	}
	for _, d := range definitions.UA {
		browsers = append(browsers, rule{d.Expr, cmp.Or(d.FamilyReplacement, "$1")})
	}
	for _, d := range definitions.OS {
		systems = append(systems, rule{d.Expr, cmp.Or(d.OSReplacement, "$1")})
	}
	return browsers, systems
}

// appRules name apps and browsers that uap-go takes for the engine they embed.
func appRules() []rule {
	return []rule{
		{`NAVER\(inapp`, "Naver"},
		{`(?i)KAKAOTALK[ /]`, "KakaoTalk"},
		{`DaumApps/`, "Daum"},
		{`MicroMessenger/`, "WeChat Browser"},
		{`musical_ly|BytedanceWebview/`, "TikTok"},
		{`Telegram-Android/`, "Telegram"},
		{`__weibo__`, "Weibo"},
		{` OPX/`, "Opera GX"},
		{` OPT/`, "Opera Touch"},
		{`OculusBrowser/`, "Oculus Browser"},
		{`VivoBrowser/`, "VivoBrowser"},
		{`HeyTapBrowser/`, "HeyTap Browser"},
	}
}

func robotRules() []rule {
	// Most robots that no list knows say what they are, or where to read about them.
	rules := []rule{
		{`(?i)bot(?:[/;)]|$)`, kindBot},
		{`(?i)crawler|spider|scrapy|httrack`, kindBot},
		{`\+https?://`, kindBot},
	}
	// Libraries come last, as a robot may also name the one it is built on.
	var libraries []rule
	for pattern, tags := range rows(crawlerTable) {
		switch {
		case pattern == "MetaIAB Facebook", pattern == "Sogou":
			// These match people too: Facebook's in-app browser, and Sogou's browser.
		case strings.Contains(tags, "http-library"):
			libraries = append(libraries, rule{pattern, kindLibrary})
		default:
			rules = append(rules, rule{pattern, kindBot})
		}
	}
	return append(rules, libraries...)
}
