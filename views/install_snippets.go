package views

import "strings"

// Snippet is one way to send events.
type Snippet struct{ Name, Code string }

const htmlSnippet = `<script defer src="{url}/turnout.js" data-key="{key}"{attribute}></script>
<script defer src="{url}/turnout-media.js"></script>`

const reactSnippet = `import { useEffect } from "react";

export function Turnout({ userId }) {
  useEffect(() => {
    for (const file of ["turnout.js", "turnout-media.js"]) {
      const script = document.createElement("script");
      script.src = "{url}/" + file;
      script.dataset.key = "{key}";{dataset}
      document.head.append(script);
    }
  }, []);
  useEffect(() => {
    if (userId) (window.turnout ||= { q: [] }).q.push(["identify", userId]);
  }, [userId]);
  return null;
}`

const curlSnippet = `curl {url}/api/v1/projects/{slug}/events \
  -H "Authorization: Bearer $TURNOUT_SECRET_KEY" \
  -d '{"event_type": "page-view", "visitor": "test", "url": "/hello"}'`

const backEndSnippet = `async function send(events) {
  const reply = await fetch("{url}/api/v1/projects/{slug}/events", {
    method: "POST",
    headers: { Authorization: "Bearer " + process.env.TURNOUT_SECRET_KEY },
    body: JSON.stringify(events),
  });
  if (!reply.ok) throw new Error(await reply.text());
  return reply.json();
}

await send([
  { event_type: "sign-up", event_id: "sign-up-u1", user: "u1", traits: { plan: "free" } },
  { event_type: "content-upload", event_id: "upload-v42", user: "u1", content: "v42",
    title: "My first video", category: "Music", length_ms: 212000 },
]);`

const segmentSnippet = `// Node.js
new Analytics({ writeKey: process.env.TURNOUT_SECRET_KEY, host: "{url}" });

// Swift
Analytics(configuration: Configuration(writeKey: "{key}")
    .apiHost("{host}/v1").cdnHost("{host}/v1"))

// Kotlin
Analytics("{key}", applicationContext) {
    apiHost = "{host}/v1"
    cdnHost = "{host}/v1"
}`

// Snippets gives the ways to send events to the frame's project. Origin is the scheme and host that Turnout is reached at.
func Snippets(f *Frame, origin string) []Snippet {
	_, host, _ := strings.Cut(origin+f.Root, "://")
	var attribute, dataset string
	if parameters := strings.Join(f.Project.PageParameters, ","); parameters != "" {
		attribute, dataset = ` data-params="`+parameters+`"`, "\n      script.dataset.params = \""+parameters+`";`
	}
	fill := strings.NewReplacer("{url}", origin+f.Root, "{host}", host, "{slug}", f.Project.Slug, "{key}", f.Project.PublicKey,
		"{attribute}", attribute, "{dataset}", dataset).Replace
	return []Snippet{
		{"html", fill(htmlSnippet)}, {"react", fill(reactSnippet)}, {"curl", fill(curlSnippet)},
		{"back_end", fill(backEndSnippet)}, {"segment", fill(segmentSnippet)},
	}
}
