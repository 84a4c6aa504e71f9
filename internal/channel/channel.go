// Package channel sorts a session into the kind of source that brought it.
package channel

import "strings"

// The channels that Of returns.
const (
	Direct   = "direct"
	Search   = "search"
	Social   = "social"
	Email    = "email"
	Paid     = "paid"
	AI       = "ai"
	Referral = "referral"
)

// Of gives the channel of a session's first page view. referrerHost is in lower
// case without "www.", and empty when unknown. paidClick says that the URL held
// an advertising network's click id.
//
// Campaign tags outrank the referrer, because whoever made the link chose them.
func Of(referrerHost, utmSource, utmMedium string, paidClick bool) string {
	source := strings.ToLower(strings.TrimSpace(utmSource))
	medium := strings.ToLower(strings.TrimSpace(utmMedium))
	if paidClick {
		return Paid
	}
	if c := ofMedium(medium); c != "" {
		return c
	}
	if c := ofSource(source); c != "" {
		return c
	}
	if c := ofHost(referrerHost); c != "" {
		return c
	}
	if referrerHost == "" && (source == "" || source == "direct" || source == "(direct)") &&
		(medium == "" || medium == "none" || medium == "(none)") {
		return Direct
	}
	return Referral
}

func ofMedium(medium string) string {
	switch medium {
	case "cpc", "ppc", "cpm", "cpv", "cpa", "cpi", "ad", "ads", "display", "banner", "retargeting", "sponsored":
		return Paid
	case "email", "e-mail", "e_mail", "mail", "newsletter":
		return Email
	case "social", "social-media", "social_media", "social-network", "social_network", "sns":
		return Social
	case "organic", "search":
		return Search
	}
	if strings.HasPrefix(medium, "paid") {
		return Paid
	}
	return ""
}

// ofSource reads a source that is a product's name ("naver") or a host ("chatgpt.com").
func ofSource(source string) string {
	switch source {
	case "google", "bing", "naver", "daum", "yahoo", "duckduckgo", "baidu", "yandex", "ecosia", "brave":
		return Search
	case "facebook", "fb", "instagram", "ig", "twitter", "x", "threads", "linkedin", "reddit", "youtube",
		"tiktok", "pinterest", "bluesky", "mastodon", "discord", "telegram", "whatsapp", "line",
		"kakao", "kakaotalk", "band", "hackernews":
		return Social
	case "email", "e-mail", "newsletter", "gmail", "mailchimp", "stibee":
		return Email
	case "chatgpt", "openai", "claude", "perplexity", "gemini", "copilot", "grok", "deepseek":
		return AI
	}
	return ofHost(strings.TrimPrefix(source, "www."))
}
