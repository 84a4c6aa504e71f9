nav.overview: Overview
nav.audience: Audience
nav.members: Members
nav.retention: Retention
nav.content: Content
nav.categories: Categories
nav.creators: Creators
nav.live: Live

range.today: Today
range.yesterday: Yesterday
range.7d: Last 7 days
range.30d: Last 30 days
range.90d: Last 90 days
range.month: This month
range.last_month: Last month
range.year: This year
range.365d: Last 365 days
range.oldest: From the first event
range.begin: From
range.end: To
range.limit: Up to a year.
range.apply: Apply
range.earlier: Earlier period
range.later: Later period
range.zone: Time zone
range.project_zone: Project's zone
range.live: Last 5 minutes

unit.label: Time unit
unit.hour: Hour
unit.day: Day
unit.week: Week
unit.month: Month
step.day: Day {{.N}}
step.week: Week {{.N}}
step.month: Month {{.N}}
active.day: Daily
active.week: Weekly
active.month: Monthly

picker.open: Filter
picker.dimension: Filter by
picker.op: Condition
picker.containing: Anything containing “{{.Text}}”
picker.none: Nothing matches in this period.
picker.remove: Remove this filter
picker.clear: Clear filters
picker.only: Filter by {{.Name}}
chip.is: is
chip.not: is not
chip.has: contains

card.movers: What moved most
card.top: Most watched
card.sources: Sources
card.audience: Audience
card.pages: Pages
card.places: Places
card.devices: Devices
card.members: Who they are
card.who: Who watched
card.whence: Where they came from
card.here: Who is here

panel.totals: Headline numbers
panel.trend: Over time
panel.page: Top pages
panel.top.content: Top content
panel.top.category: Top categories
panel.top.uploader: Top creators
panel.map: World map
panel.hours: Page views by weekday and hour
panel.actives: Daily, weekly and monthly active users
panel.plans: Members by plan
panel.moves: Moves between plans
panel.pyramid: Age and gender
panel.returns: How many come back
panel.cohorts: Cohorts by first activity
panel.curve: Audience curve
panel.watching: Watching now

point.rose: "{{.Metric}} rose {{.Change}} to {{.Value}}."
point.fell: "{{.Metric}} fell {{.Change}} to {{.Value}}."
point.steady: "{{.Metric}} held steady at {{.Value}}."
point.first: "{{.Metric}} came to {{.Value}}, with none in the period before."
point.live: "{{.Value}} in the last {{.Minutes}} minutes. The chart shows each minute of the last half hour."
point.cause_rose: "{{.Name}} gained the most."
point.cause_rose_mostly: "{{.Name}} brought most of the gain."
point.cause_fell: "{{.Name}} lost the most."
point.cause_fell_mostly: "{{.Name}} accounts for most of the loss."
point.highest: "{{.Name}} is the highest of these, at {{.Value}}."
point.leads: "{{.Name}} leads, with {{.Share}} of {{.Metric}}."
point.moved: "{{.Name}} went from {{.From}} to {{.To}} {{.Metric}}."
point.actives: On average {{.Day}} a day, {{.Week}} a calendar week and {{.Month}} a calendar month.
point.moves: "{{.Count}} in all; {{.Name}} is the most common."
point.pyramid: The largest group is aged {{.Name}}, with {{.Share}} of members.
point.hours: The busiest hour starts {{.Day}} {{.Hour}}, with {{.Value}} in all.
point.cohorts: "{{.Step}} was best for the newcomers of {{.Name}}: {{.Share}} came back."
point.returns: "{{.Step}}: {{.Share}} of newcomers came back."
point.returns_later: "{{.Step}}: {{.Share}}."
point.curve: "Completion rate: {{.Share}} of plays ({{.Count}} in all) covered at least 90% of it."
point.curve_half: Fewer than half are watching at {{.At}}.

dashboard.unknown: Unknown
dashboard.deleted: Deleted
dashboard.name: Name
dashboard.metric: Metric
dashboard.current: This period
dashboard.previous: Previous period
dashboard.before: Previous
dashboard.change: Change
dashboard.total: All time
dashboard.share: Share
dashboard.moves: Moves
dashboard.rest: Rest
dashboard.trend: Trend
dashboard.fewer: Fewer
dashboard.more: More
dashboard.compared: "{{.Metric}} by {{.Thing}}"
dashboard.compare: Compare
dashboard.cohort: Cohort
dashboard.cohort_size: People
dashboard.cohort_hint: Outlined cells are still running, and blank ones have not been reached.
dashboard.returned: Came back
dashboard.position: Position (% of length)
dashboard.covered: Share of plays
dashboard.time_in: Time ({{.Zone}})
dashboard.in_seconds: "{{.Label}} (seconds)"
dashboard.uploaded: Uploaded {{.Date}}
dashboard.download: Download {{.Name}} as CSV
dashboard.see_all: See all
dashboard.open: Open the page of {{.Name}}
dashboard.search: Search
dashboard.page: Page {{.N}}
dashboard.page_before: Previous
dashboard.page_after: Next
dashboard.failed: This panel failed to load
dashboard.retry: Try again
dashboard.members_only: Not available with these filters
dashboard.members_only_hint: Counts of members take only filters on plan, gender, age and home region.
dashboard.lag: "These numbers are behind: some events have waited {{.Lag}} to be counted."
dashboard.no_events: No events have arrived yet.
dashboard.install: Install the tracker

empty.title: Nothing to show
empty.range: Try a longer or an earlier range.
empty.filtered: Remove a filter, or try a longer range.
empty.searched: Try another search.
empty.live: This fills by itself as people arrive.
empty.utm_campaign: Add utm_campaign to the links that you share.
empty.utm_source: Add utm_source to the links that you share.
empty.utm_medium: Add utm_medium to the links that you share.
empty.content: Plays appear here once the media add-on or your back end reports them.
empty.curve: The curve needs plays in this period, and the content's length_ms.
empty.plans: Send a plan among the traits of each sign-up.
empty.moves: Send a profile-update when a member's plan changes.
empty.pyramid: Send birth_year and gender among the traits of each sign-up.
empty.actives: Call turnout.identify when someone signs in.
