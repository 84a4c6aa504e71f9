nav.console: Query console
console.query: Query
console.hint: JSON for Turnout's query API, or with a queryType, for Druid's.
console.examples: Examples for {{.API}}
console.example_daily: Visitors by day
console.example_content: Top content
console.example_filter: With a filter
console.example_members: Members by plan
console.run: Run
console.curl: Send it with curl
console.curl_hint: Set KEY to a secret key that may read. Admins make keys in Settings.
console.answer: Answer
console.engine: "Engine: {{.Name}}"
console.took: "{{.Millis}} ms"
console.cut: This is only the start of the answer. Lower the limit, or send the query with curl for all of it.
console.not_run: Nothing has been run yet
console.not_run_hint: Pick an example or write a query, then press Run.
console.no_events: This project has no events yet
console.no_events_hint: Queries run, but find nothing until the tracker is installed or a file is imported.
reference.title: API reference
reference.operations: Operations
reference.hint: "Paths with no leading slash lie under {{.Prefix}}. Send a secret key as Authorization: Bearer KEY."
reference.parameters: Parameters
reference.body: Body
reference.reply: Reply {{.Status}}
reference.refusal: "On an error:"
reference.objects: Objects
reference.required: required
reference.one_of: "One of:"
reference.example: "Example:"
