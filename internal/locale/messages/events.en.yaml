nav.events: Events
nav.funnels: Funnels
dimension.text: Any text
dimension.member.birth_year: Year of birth
metric.first_seen: First seen
metric.last_seen: Last seen
panel.histogram: Events over time
point.histogram: "{{.Total}} in all. {{.Name}} had the most, with {{.Value}}."
events.search: Page, title, member or property
events.counts: How often and how lately, by
events.others: Others
events.each: Each event
events.timeline: Timeline
events.order: Order
events.newest: Newest first
events.oldest: Oldest first
events.columns: Columns
events.time: Time
events.details: Details
events.visitor: Visitor
events.duration_ms: Watched
events.position_ms: From
events.length_ms: Length
# A layout of Go's package time.
events.clock: "15:04:05"

panel.funnel: the funnel
point.funnel: "Of the {{.People}} who began, {{.Share}} took every step."
point.funnel_loss: "The steepest drop is from step {{.From}} to step {{.To}}, where {{.Share}} stopped."
funnel.title: How far people got
funnel.people: People
funnel.everyone: Everyone
funnel.any_event: Any event
funnel.lost: "{{.People}} stopped before this step ({{.Share}})"
funnel.nobody: Nobody took the first step
funnel.nobody_hint: Change the first step below, remove a filter, or try a longer range.
funnel.steps: Steps
funnel.steps_hint: People must take these in order, and may do other things in between. Each person counts once, by their best attempt.
funnel.step: Step {{.N}}
funnel.drop: Remove step {{.N}}
funnel.add: Add step
funnel.window: All within
funnel.per: Unit of the window
funnel.minute: minutes
funnel.hour: hours
funnel.day: days
funnel.by: Break down by
funnel.by_nothing: Nothing
funnel.by_hint: By the value at the first step. Shares are of those who began.
funnel.more: These are the largest {{.N}}; the download has them all.
funnel.show: Show funnel
