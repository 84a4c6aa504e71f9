package enrich

import (
	"slices"
	"strings"
)

// browserName folds uap's families into the names people know. The device and
// the system are dimensions of their own, so they have no place in it.
func browserName(family string) string {
	switch family {
	case "Chrome Mobile iOS", "Chrome Mobile WebView":
		return "Chrome"
	case "Mobile Safari", "Mobile Safari UI/WKWebView":
		return "Safari"
	case "Firefox iOS", "Firefox Alpha", "Firefox Beta":
		return "Firefox"
	case "IE", "IE Mobile", "IE Large Screen":
		return "Internet Explorer"
	case "Ecosia Android", "Ecosia iOS":
		return "Ecosia"
	case "Android":
		return "Android Browser"
	case "Google":
		return "Google App"
	case "MiuiBrowser":
		return "Mi Browser"
	case "Other":
		return ""
	}
	// Some families are cut from the agent itself, which may hold any bytes.
	return printable(strings.TrimSuffix(family, " Mobile"))
}

func systemName(family string) string {
	switch family {
	case "Mac OS X", "Mac OS":
		return "macOS"
	case "Chrome OS":
		return "ChromeOS"
	case "Ubuntu", "Kubuntu", "Lubuntu", "Debian", "Fedora", "Red Hat", "CentOS", "SUSE", "openSUSE",
		"Gentoo", "Arch Linux", "Linux Mint", "Mandriva", "Mageia", "Slackware", "PCLinuxOS":
		return "Linux"
	case "Web0S":
		return "webOS"
	case "WatchOS":
		return "watchOS"
	case "Other":
		return ""
	}
	return printable(family)
}

// deviceOf gives the kind of device, which uap does not know: it names models.
func deviceOf(userAgent, os string) string {
	lower := strings.ToLower(userAgent)
	has := func(words ...string) bool {
		return slices.ContainsFunc(words, func(w string) bool { return strings.Contains(lower, w) })
	}
	switch {
	case has("playstation", "xbox", "nintendo"):
		return "Console"
	case os == "tvOS", has("smart-tv", "smarttv", "hbbtv", "googletv", "appletv", " tv ", " tv;", " tv)",
		"web0s", "netcast", "bravia", "roku", "crkey", "; aft"):
		return "TV"
	case os == "watchOS":
		return "Wearable"
	case has("ipad", "kindle", "silk/", "playbook", "tablet;"):
		return "Tablet"
	case has("mobi", "iphone", "ipod", "windows phone", "opera mini", "midp"):
		return "Mobile"
	case os == "Android" && strings.HasPrefix(lower, "mozilla/"):
		// Android's browsers say "Mobile" on phones only. Its apps never do.
		return "Tablet"
	}
	switch os {
	case "Android", "iOS":
		return "Mobile"
	case "Windows", "macOS", "Linux", "ChromeOS", "FreeBSD", "OpenBSD", "NetBSD", "Solaris":
		return "Desktop"
	}
	return ""
}
