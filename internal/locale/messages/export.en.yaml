export.title: Export
export.download_title: Download a table
export.hint: Events and facts name people, and a privacy request does not reach a file once you have it.
export.table: Table
export.events: Raw events
export.events_hint: As they were stored. Any Turnout can import them.
export.facts: Facts
export.facts_hint: Events as they count, with session, member and content columns.
export.summary_days: Totals by day
export.summary_days_hint: Views, visits, watch time and the like.
export.summary_quarters: Totals by quarter hour
export.summary_quarters_hint: The same, to add up in any time zone.
export.summary_contents: Totals by content
export.summary_contents_hint: For each day, with title, category and creator.
export.day_snapshots: Daily snapshots
export.day_snapshots_hint: Each day’s visitors and closing member counts.
export.member_snapshots: Member snapshots
export.member_snapshots_hint: Each day’s members by plan, gender, age and region.
export.format: Format
export.as_jsonl: JSON Lines
export.as_jsonl.gz: JSON Lines, gzipped
export.as_csv: CSV
export.as_csv.gz: CSV, gzipped
export.as_parquet: Parquet
export.begin: First day
export.end: Last day
export.days_hint: Leave the days empty for all time. They are UTC days; those of snapshots are in the project’s zone ({{.Zone}}).
export.download: Download
export.folder: Take everything
export.folder_hint: On the server, this writes a file for each table and day, with the project’s settings and categories. “turnout import” reads the folder back.
export.replicate: Keep a copy in another Turnout
export.replicate_hint: Each run sends what has changed. For staging, it can hash or drop the fields that you choose.
imports.from_replica: Replication
audit.exported: Exported
audit.replica_begun: Made this project a copy of
webhooks.title: Webhooks
webhooks.hint: Turnout posts a signed message when a UTC day has closed and is ready, and again if it changes later.
webhooks.url: Address of a new webhook
webhooks.url_hint: Only its host is shown afterwards, since the rest may hold a token.
webhooks.add: Add webhook
webhooks.added: "#{{.Number}} · added {{.Time}}"
webhooks.bad_url: Enter an address that starts with https:// or http://.
webhooks.private: That address is private. Whoever runs this server can allow it with --webhook-networks.
webhooks.too_many: A project can have {{.Most}} webhooks. Delete one first.
webhooks.made: Copy the signing secret now
webhooks.made_hint: It is not shown again. Any Standard Webhooks library can check messages with it.
webhooks.test: Send a test
webhooks.delete: Delete
webhooks.delete_warning: It gets no more messages, and its deliveries leave the list.
webhooks.sent: The message was delivered ({{.Outcome}}).
webhooks.not_sent: "The message was not delivered: {{.Outcome}}"
webhooks.deliveries: Deliveries
webhooks.deliveries_hint: The latest 50. One that fails is tried again for two days.
webhooks.none: Nothing has been sent yet
webhooks.none_hint: Add a webhook and send it a test. Each day closes at 00:30 UTC.
webhooks.a_test: Test message
webhooks.day.closed: "{{.Date}} closed"
webhooks.day.changed: "{{.Date}} changed"
webhooks.day.closed_many: "{{.Count}} days closed, {{.First}} to {{.Last}}"
webhooks.day.changed_many: "{{.Count}} days changed, {{.First}} to {{.Last}}"
webhooks.delivered: Delivered
webhooks.failed: Failed
webhooks.due: Next try {{.Time}}
webhooks.attempt: "try {{.Number}}: {{.Outcome}}"
webhooks.again: Send again
audit.webhook_added: Added a webhook to
audit.webhook_deleted: Deleted the webhook to
audit.webhook_sent: Sent a webhook message by hand to
