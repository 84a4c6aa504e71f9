quality.title: Data quality
quality.days: "{{.Days}} days"
quality.earlier: Earlier
quality.later: Later
quality.clean: Nothing found in this range.
quality.examples: Examples
quality.point: "{{.Name}}: {{.Number}}, with the most on {{.Day}}."
quality.point_standing: "{{.Name}}: {{.Number}} at the end of the range."
quality.lag: Answers lag by {{.Time}}
quality.no_lag: Answers are up to date
quality.footnote: Days and times are UTC, and under Validity {{.Zone}}. A busy day's latest events are checked within minutes, or hours if it has millions.
quality.accuracy: Accuracy
quality.accuracy_question: Are the values plausible?
quality.validity: Validity
quality.validity_question: What was refused?
quality.timeliness: Timeliness
quality.timeliness_question: Do events come on time?
quality.completeness: Completeness
quality.completeness_question: What is missing?
quality.uniqueness: Uniqueness
quality.uniqueness_question: What came twice?
quality.consistency: Consistency
quality.consistency_question: Does it all agree?
quality.placeholder: Ids such as “undefined”
quality.placeholder_hint: A program wrote this where it had no id, so everyone and everything with it counts as one. Leave the field out instead.
quality.placeholder_example: "{{.Subject}} with {{.Value}}"
quality.ahead: Dated in the future
quality.ahead_hint: The timestamp was more than 5 minutes ahead when the event arrived. Check the sender's clock and time zone.
quality.ahead_example: "{{.Subject}}, {{.Time}} ahead"
quality.long: Durations over 4 hours
quality.long_hint: One such event can outweigh a day's others. Check that duration_ms stops while paused or hidden, and is not a running total.
quality.long_example: "{{.Subject}}{{with .Value}} ({{.}}){{end}} of {{.Time}}"
quality.fast: Watched impossibly fast
quality.fast_hint: The stretch covered is more than 5 times the time spent. End a content-watch at each seek.
quality.fast_example: "{{.Subject}}{{with .Value}} ({{.}}){{end}} that covered {{.Time}}"
quality.birth_year: Implausible years of birth
quality.birth_year_hint: birth_year is not a number, lies in the future, or gives an age over 120. Send four digits.
quality.birth_year_example: "{{.Subject}} with birth_year {{.Value}}"
quality.invalid_hint: These events broke a rule of the format and were not stored. The latest reasons are kept for a day.
quality.needs-secret_hint: A browser or app sent what only your back end may, with the secret key.
quality.unsigned_hint: The project requires signed users, and the signature was missing or wrong.
quality.wrong-origin_hint: These came from a site that the project does not list.
quality.rate-limited_hint: One address sent more than the limit. Behind a proxy, check that it is trusted.
quality.too-large_hint: The request was over a limit. Send smaller batches.
quality.unavailable_hint: These could not be stored at the time, and their senders were told to try again.
quality.rejected_rows: Rows rejected by imports
quality.rejected_rows_hint: Each import lists its rejected rows with line and reason.
quality.rejected_rows_example:
  one: "{{.Subject}}: {{.Count}} row"
  other: "{{.Subject}}: {{.Count}} rows"
quality.late: Over an hour late
quality.late_hint: These arrived 1 to 24 hours after they happened, and count at their own time. A delay that is always the same suggests a wrong time zone. Imports are never late.
quality.late_example: "{{.Subject}}, {{.Time}} late"
quality.very_late: Over a day late
quality.very_late_hint: These changed days that had already closed, so what was read or exported before is out of date.
quality.very_late_example: "{{.Subject}}, {{.Time}} late"
quality.missing_traits: Members who lack a trait
quality.missing_traits_hint: They lack a plan, gender, year of birth or region that other members have. Send a profile-update, or import your table of members.
quality.missing_traits_example:
  one: "{{.Subject}}: unknown for {{.Count}} member"
  other: "{{.Subject}}: unknown for {{.Count}} members"
quality.missing_category: Views with no category
quality.missing_category_hint: File the content, or add a rule, and its history follows.
quality.missing_category_example:
  one: "{{or .Subject \"No content id\"}}{{with .Value}} ({{.}}){{end}}: {{.Count}} view"
  other: "{{or .Subject \"No content id\"}}{{with .Value}} ({{.}}){{end}}: {{.Count}} views"
quality.silent_hours: Silent hours
quality.silent_hours_hint: No event at all came, in hours that would usually have brought 10 visitors or more. Import your logs to fill the gap.
quality.silent_hours_example: Nothing for {{.Time}}
quality.repeat: Sent again
quality.repeat_hint: The event_id had come in the 24 hours before, so these count nowhere. Retries are harmless, but different events with one id are lost.
quality.repeat_example: "{{.Subject}} {{.Value}}{{if ne .Count \"0\"}}, dated {{.Time}} after the last{{end}}"
quality.reimported: Repeats in imports
quality.reimported_hint: These rows were already there, or twice in their file. They count nowhere.
quality.reimported_example: "{{.Subject}} {{.Value}}"
quality.after_withdrawal: Sessions after withdrawal
quality.after_withdrawal_hint: These users were active while withdrawn. Send a sign-up when someone comes back, and reset the tracker when they leave.
quality.after_withdrawal_example: User {{.Subject}}
quality.unknown_content: Views of unknown content
quality.unknown_content_hint: Nothing has given this content a title, a category or an uploader. Send a content-upload, or import your table of content.
quality.unknown_content_example:
  one: "{{or .Subject \"No content id\"}}: {{.Count}} view"
  other: "{{or .Subject \"No content id\"}}: {{.Count}} views"
quality.mismatch: Summaries against raw events
quality.mismatch_hint: Each settled day's summaries and segments should count its raw events, less repeats. This is by how many events they are off; rebuild any day that is.
quality.mismatch_example: "{{.Count}} counted, of {{.Value}} raw"
