package rowfile_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/turnout-analytics/turnout/internal/rowfile"
)

const firefox = "Mozilla/5.0 (X11; Linux x86_64; rv:128.0) Gecko/20100101 Firefox/128.0"

func logLine(front, request string, status int, agent string) string {
	return fmt.Sprintf("%s - - [01/May/2026:23:30:00 +0900] \"%s\" %d 512 \"-\" \"%s\"\n", front, request, status, agent)
}

func TestOddLogLines(t *testing.T) {
	t.Parallel()
	const home = "GET / HTTP/1.1"
	whole := logLine("203.0.113.7", home, 200, firefox)
	for line, want := range map[string]string{
		whole: "page-view|203.0.113.7|/|at 203.0.113.7",
		logLine("example.com:443 203.0.113.7", home, 304, firefox):                "page-view|203.0.113.7|//example.com:443/|at 203.0.113.7",
		logLine("203.0.113.7:5100", home, 200, firefox):                           "page-view|203.0.113.7|/|at 203.0.113.7",
		logLine("[2001:db8::1]:443", home, 200, firefox):                          "page-view|2001:db8::1|/|at 2001:db8::1",
		logLine("example.com unknown, 203.0.113.7, 10.0.0.2", home, 200, firefox): "page-view|203.0.113.7|//example.com/|at 203.0.113.7",
		logLine("10.0.0.2", home, 200, firefox+`" "203.0.113.7`):                  "page-view|203.0.113.7|/|at 203.0.113.7",
		logLine("host.example.net", `GET //a "b" c HTTP/1.0`, 200, firefox):       `page-view||/a "b" c|at host.example.net`,
		logLine("::1", `GET /\xEA\xB9\x80/jo.kim?x=a.js HTTP/2.0`, 200, firefox):  "page-view|::1|/김/jo.kim?x=a.js|at ::1",
		strings.Replace(whole, "- -", "- Jo Kim", 1):                              "page-view|203.0.113.7|/|at 203.0.113.7",

		logLine("::1", `\x16\x03\x01 \x02`, 400, "-"):                        "http-request|::1||",
		logLine("::1", "GET /app.CSS?v=1 HTTP/1.1", 200, firefox):            "http-request|::1|/app.CSS?v=1|",
		logLine("::1", "POST / HTTP/1.1", 200, firefox):                      "http-request|::1|/|",
		logLine("::1", "GET /video HTTP/1.1", 206, firefox):                  "http-request|::1|/video|",
		logLine("::1", home, 200, "Mozilla/5.0 (compatible; Googlebot/2.1)"): "http-request|::1|/|",
		logLine("::1", home, 200, "curl/8.5.0"):                              "http-request|::1|/|",
		whole[:30]:                                                           `line 2: "203.0.113.7 - - [01/May/2026:2" is not a whole line`,
		whole[:55]:                                                           "line 2: the line is cut off",
		whole[:68]:                                                           "line 2: the last line is cut off",
		whole[:len(whole)-10]:                                                "line 2: the last line is cut off",
		logLine("::1", "\x16\x03\xfc", 400, "-"):                             "line 2: the text is not UTF-8",
		strings.Replace(whole, "May", "Foo", 1):                              `line 2: the time "01/Foo/2026`,
	} {
		read(whole+line, rowfile.Hints{}, "event_type", "ip", "url", "visitor").expect(t, line, "page-view|203.0.113.7|/|at 203.0.113.7", want)
	}
	read(logLine("::1", home, 200, `a \"b\" c\\`), rowfile.Hints{}, "user_agent").expect(t, "escaped quotes", `a "b" c\`)
}

func TestLogFormats(t *testing.T) {
	t.Parallel()
	for line, want := range map[string]string{
		`203.0.113.7 - - [01/May/2026:23:30:00 +0900] "GET /a" 304 -`: "0|page-view|203.0.113.7|GET||304|2026-05-01T23:30:00+09:00|/a||at 203.0.113.7",
		`{"time_local":"01/May/2026:23:30:00 +0900","remote_addr":"203.0.113.7","request":"GET /a HTTP/1.1","status":"404","body_bytes_sent":"7",` +
			`"http_referer":"https://b.example/","http_user_agent":"x"}`: "7|http-request|203.0.113.7|GET|https://b.example/|404|2026-05-01T23:30:00+09:00|/a|x|",
		`{"level":"info","ts":1777645800.25,"request":{"remote_ip":"203.0.113.7","method":"GET","host":"a.example","uri":"/a",` +
			`"headers":{"User-Agent":["` + firefox + `"]}},"size":7,"status":200}`: "7|page-view|203.0.113.7|GET||200|1777645800.25|//a.example/a|" + firefox + "|at 203.0.113.7",
	} {
		read(line, rowfile.Hints{}).expect(t, line, want)
	}
}
