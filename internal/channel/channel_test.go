package channel_test

import (
	"testing"

	"github.com/turnout-analytics/turnout/internal/channel"
)

func TestOf(t *testing.T) {
	for _, c := range []struct {
		host, source, medium string
		paid                 bool
		want                 string
	}{
		{want: "direct"},
		{source: "(direct)", medium: "(none)", want: "direct"},
		{host: "google.com", want: "search"},
		{host: "google.co.kr", want: "search"},
		{host: "google.de", want: "search"},
		{host: "cn.bing.com", want: "search"},
		{host: "uk.search.yahoo.com", want: "search"},
		{host: "naver.com", want: "search"},
		{host: "m.search.naver.com", want: "search"},
		{host: "search.daum.net", want: "search"},
		{host: "blog.naver.com", want: "social"},
		{host: "m.cafe.naver.com", want: "social"},
		{host: "news.naver.com", want: "referral"},
		{host: "docs.google.com", want: "referral"},
		{host: "google.example.com", want: "referral"},
		{host: "notfacebook.com", want: "referral"},
		{host: "l.facebook.com", want: "social"},
		{host: "mail.google.com", want: "email"},
		{host: "webmail.example.org", want: "email"},
		{host: "gemini.google.com", want: "ai"},
		{host: "ad.search.naver.com", want: "paid"},
		{source: "chatgpt.com", want: "ai"},
		{source: " Naver ", want: "search"},
		{source: "partner", want: "referral"},
		{host: "google.com", paid: true, want: "paid"},
		{host: "google.com", source: "google", medium: "CPC", want: "paid"},
		{host: "facebook.com", medium: "paid_social", want: "paid"},
		{host: "t.co", source: "newsletter", want: "email"},
		{host: "t.co", source: "spring", medium: "post", want: "social"},
	} {
		if got := channel.Of(c.host, c.source, c.medium, c.paid); got != c.want {
			t.Errorf("Of(%q, %q, %q, %v) = %q, want %q", c.host, c.source, c.medium, c.paid, got, c.want)
		}
	}
}
