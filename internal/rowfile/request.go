package rowfile

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/turnout-analytics/turnout/internal/enrich"
	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/spelling"
)

// request is what a web server logs of one request.
type request struct {
	time, host, clients, forwarded string
	method, target, status, bytes  string
	referrer, agent                string
	// combined is set where the line reaches its agent, and unclosed where it ends inside a quote.
	combined, unclosed bool
}

// setRequest takes a request line apart. Junk, such as TLS spoken to a plain port, gives neither method nor target.
func (r *request) setRequest(line string) {
	method, target, found := strings.Cut(line, " ")
	if !found || strings.ContainsFunc(method, func(c rune) bool { return c < 'A' || c > 'Z' }) {
		return
	}
	if protocol := strings.LastIndex(target, " HTTP/"); protocol >= 0 {
		target = target[:protocol]
	}
	r.method, r.target = method, strings.TrimSpace(target)
}

// client gives the first public address, which proxies leave in front of their own, or else whatever stands first.
func (r *request) client() (name string, isAddress bool) {
	for _, list := range [...]string{r.clients, r.forwarded} {
		for entry := range strings.SplitSeq(list, ",") {
			if address := enrich.ParseAddress(entry); address.IsGlobalUnicast() && !address.IsPrivate() {
				return address.String(), true
			}
		}
	}
	name, _, _ = strings.Cut(r.clients, ",")
	if address := enrich.ParseAddress(name); address.IsValid() {
		return address.String(), true
	}
	return name, false
}

// assetExtensions are those of what pages load or people download. Any other path, such as /users/jo.kim, is a page.
var assetExtensions = slices.Sorted(strings.FieldsSeq(`.css .js .mjs .map .json .xml .txt .rss .atom .webmanifest .wasm .swf
	.png .jpg .jpeg .gif .webp .avif .svg .ico .bmp .xbm .tif .tiff .heic .woff .woff2 .ttf .otf .eot
	.mp4 .m4v .m4s .m4a .webm .mov .avi .mkv .flv .mpg .mpeg .ts .m3u8 .mpd .vtt .srt .mp3 .ogg .opus .wav .flac .aac
	.pdf .zip .gz .tgz .bz2 .xz .tar .7z .rar .exe .msi .dmg .apk .deb .rpm .jar .iso .csv .doc .docx .xls .xlsx .ppt .pptx`))

// requests turns requests into events' fields.
type requests struct {
	*Options
	fields event.Fields
	// Neighbouring lines mostly share their second.
	lastTime, lastISO string
}

func (rs *requests) row(r request) Row {
	if r.time == "" {
		return Row{Err: errors.New("the request has no time")}
	}
	if r.time != rs.lastTime {
		rs.lastTime, rs.lastISO = r.time, logTime(r.time)
	}
	if rs.lastISO == "" {
		return Row{Err: fmt.Errorf("the time %s is not a date", event.Quote(r.time))}
	}
	for _, field := range [...]*string{&r.host, &r.bytes, &r.referrer, &r.agent} {
		if *field == "-" {
			*field = ""
		}
	}
	size, err := strconv.ParseUint(cmp.Or(r.bytes, "0"), 10, 64)
	if err != nil {
		return Row{Err: fmt.Errorf("the size %s is not a number", event.Quote(r.bytes))}
	}
	url := r.target
	if strings.HasPrefix(url, "/") {
		url = url[len(url)-len(strings.TrimLeft(url, "/"))-1:] // two slashes would begin a host
		if r.host != "" && r.host != "_" {
			url = "//" + r.host + url
		}
	}
	url, r.agent = event.Clean(url), event.Clean(r.agent)
	kind, visitor, ip := "http-request", "", ""
	client, isAddress := r.client()
	if isAddress {
		ip = client
	}
	if rs.isPageView(&r, url) {
		kind, visitor = event.PageView.String(), rs.Visitor(client, r.agent)
	}
	rs.fields = append(rs.fields[:0], event.Fields{
		{Name: "bytes", Value: strconv.FormatUint(size, 10)}, {Name: "event_type", Value: kind}, {Name: "ip", Value: ip},
		{Name: "method", Value: r.method}, {Name: "referrer", Value: event.Clean(r.referrer)}, {Name: "status", Value: r.status},
		{Name: "timestamp", Value: rs.lastISO}, {Name: "url", Value: url}, {Name: "user_agent", Value: r.agent}, {Name: "visitor", Value: visitor},
	}...)
	return Row{Fields: rs.fields}
}

func (rs *requests) isPageView(r *request, url string) bool {
	if r.method != http.MethodGet || r.status != "200" && r.status != "304" {
		return false
	}
	if _, isAsset := slices.BinarySearch(assetExtensions, strings.ToLower(path.Ext(event.SplitURL(url).Path))); isAsset {
		return false
	}
	agent := rs.Agent(r.agent)
	return !agent.Bot && !agent.Library
}

// logTime gives ISO 8601 or a Unix time, or "".
func logTime(text string) string {
	if t, err := time.Parse("02/Jan/2006:15:04:05 -0700", text); err == nil {
		return t.Format(time.RFC3339Nano)
	}
	if date := spelling.ReadDate(text); date[spelling.DayFirst] == date[spelling.YearFirst] {
		return date[spelling.YearFirst]
	}
	return ""
}
