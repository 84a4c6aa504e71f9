package channel

import "strings"

// ofHost gives the channel of a well-known host, or "".
func ofHost(host string) string {
	// A portal's blogs, news and documents are not its search, so search
	// engines match whole hosts where all others match subdomains too.
	if isSearchEngine(strings.TrimPrefix(host, "m.")) {
		return Search
	}
	for domain := host; domain != ""; _, domain, _ = strings.Cut(domain, ".") {
		if c := ofDomain(domain); c != "" {
			return c
		}
	}
	if label, rest, _ := strings.Cut(host, "."); (label == "mail" || label == "webmail") && rest != "" {
		return Email
	}
	return ""
}

func isSearchEngine(host string) bool {
	switch host {
	case "naver.com", "daum.net", "nate.com", "zum.com", "baidu.com", "sogou.com", "so.com", "ya.ru",
		"com.google.android.googlequicksearchbox":
		return true
	}
	name, suffix, _ := strings.Cut(strings.TrimPrefix(host, "search."), ".")
	return (name == "google" || name == "yandex" || name == "yahoo") && isCountrySuffix(suffix)
}

// isCountrySuffix accepts "com", "de", "co.kr" and "com.br".
func isCountrySuffix(suffix string) bool {
	return suffix == "com" || len(strings.TrimPrefix(strings.TrimPrefix(suffix, "co."), "com.")) == 2
}

// ofDomain knows web domains, and the package names that Android apps send in their place.
func ofDomain(domain string) string {
	switch domain {
	case "search.naver.com", "search.daum.net", "search.nate.com", "search.zum.com", "search.yahoo.com",
		"search.yahoo.co.jp", "search.brave.com", "search.seznam.cz", "search.aol.com", "bing.com",
		"duckduckgo.com", "ecosia.org", "qwant.com", "startpage.com", "kagi.com", "mojeek.com":
		return Search
	case "chatgpt.com", "chat.openai.com", "claude.ai", "perplexity.ai", "gemini.google.com",
		"bard.google.com", "notebooklm.google.com", "copilot.microsoft.com", "copilot.com", "grok.com",
		"deepseek.com", "chat.mistral.ai", "meta.ai", "poe.com", "you.com", "phind.com", "duck.ai",
		"wrtn.ai", "clova-x.naver.com", "com.openai.chatgpt":
		return AI
	case "mail.google.com", "mail.naver.com", "mail.daum.net", "mail.kakao.com", "mail.yahoo.com",
		"mail.yahoo.co.jp", "outlook.live.com", "outlook.office.com", "outlook.office365.com",
		"app.fastmail.com", "com.google.android.gm":
		return Email
	case "facebook.com", "fb.me", "messenger.com", "instagram.com", "threads.net", "threads.com",
		"twitter.com", "x.com", "t.co", "bsky.app", "mastodon.social", "linkedin.com", "lnkd.in",
		"reddit.com", "youtube.com", "youtu.be", "tiktok.com", "twitch.tv", "pinterest.com", "pin.it",
		"snapchat.com", "tumblr.com", "quora.com", "discord.com", "t.me", "telegram.org",
		"whatsapp.com", "line.me", "vk.com", "weibo.com", "news.ycombinator.com",
		"blog.naver.com", "cafe.naver.com", "cafe.daum.net", "band.us", "story.kakao.com",
		"open.kakao.com", "pf.kakao.com", "com.kakao.talk", "com.linkedin.android",
		"com.reddit.frontpage", "com.twitter.android", "org.telegram.messenger":
		return Social
	case "googleadservices.com", "googlesyndication.com", "doubleclick.net", "adcr.naver.com",
		"ad.search.naver.com":
		return Paid
	}
	return ""
}
