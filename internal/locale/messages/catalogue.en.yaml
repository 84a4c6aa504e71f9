metric.events: Events
meaning.events: All events, repeats left out.
metric.page_views: Page views
meaning.page_views: Times a page was shown.
metric.views: Views
meaning.views: Times a playback or reading started.
metric.shares: Shares
meaning.shares: Times content was shared.
metric.uploads: Uploads
meaning.uploads: Pieces of content uploaded.
metric.likes: Likes
meaning.likes: Likes given, less likes taken back.
metric.visitors: Unique visitors
meaning.visitors: Different people who were active, signed in or not.
metric.active_users: Active users
meaning.active_users: Different signed-in people who were active.
metric.viewers: Viewers
meaning.viewers: Different people who played content.
metric.new_visitors: New visitors
meaning.new_visitors: Visitors whose first activity ever lies in the period.
metric.returning_visitors: Returning visitors
meaning.returning_visitors: Visitors who were active after their first session ever. One can be new and returning in the same period.
metric.return_rate: Return rate
meaning.return_rate: Returning visitors as a share of visitors.
metric.new_members: New members
meaning.new_members: Different users who signed up.
metric.withdrawn_members: Withdrawn members
meaning.withdrawn_members: Different users who withdrew.
metric.watch_time: Watch time
meaning.watch_time: Clock time spent playing content.
metric.avg_watch_time: Avg. watch time
meaning.avg_watch_time: Watch time for each view.
metric.time_on_page: Time on page
meaning.time_on_page: Mean time that a page was visible, or else until the next page.
metric.visits: Visits
meaning.visits: Sessions with a page view or a play. A session ends after 30 idle minutes.
metric.pages_per_visit: Pages per visit
meaning.pages_per_visit: Mean page views in a visit.
metric.bounce_rate: Bounce rate
meaning.bounce_rate: Share of visits with one page view and nothing else.
metric.visit_duration: Visit duration
meaning.visit_duration: Mean time from a visit's first event to its last.
metric.members: Members
meaning.members: Users who had joined and not withdrawn at the end of the period.
metric.dormant_members: Dormant members
meaning.dormant_members: Members with no recent activity at the end of the period.
dimension.event_type: Event type
dimension.page: Page
dimension.content: Content
dimension.play_source: Page before the play
dimension.days_since_debut: Days since first activity
dimension.session_minutes: Minutes into the session
dimension.user: Member
dimension.country: Country
dimension.region: Region
dimension.city: City
dimension.device: Device
dimension.browser: Browser
dimension.os: System
dimension.language: Language
dimension.entry_page: Entry page
dimension.exit_page: Exit page
dimension.referrer: Referrer
dimension.channel: Channel
dimension.utm_source: UTM source
dimension.utm_medium: UTM medium
dimension.utm_campaign: Campaign
dimension.title: Title
dimension.category: Category
dimension.category_tree: Category with subcategories
dimension.category_then: Category at the time
dimension.uploader: Creator
dimension.member.plan: Plan
dimension.member.gender: Gender
dimension.member.age: Age
dimension.member.region: Home region
value.channel.direct: Direct
value.channel.search: Search
value.channel.social: Social
value.channel.email: Email
value.channel.paid: Paid
value.channel.ai: AI assistants
value.channel.referral: Other sites
value.device.Desktop: Desktop
value.device.Mobile: Mobile
value.device.Tablet: Tablet
value.member.plan.trial: Trial
value.member.plan.free: Free
value.member.plan.paid: Paid
value.member.gender.female: Female
value.member.gender.male: Male
value.member.gender.other: Other
value.member.age.0-9: "0–9"
value.member.age.70+: "70+"
value.member.age.10-19: "10–19"
value.member.age.20-29: "20–29"
value.member.age.30-39: "30–39"
value.member.age.40-49: "40–49"
value.member.age.50-59: "50–59"
value.member.age.60-69: "60–69"
unknown.referrer: No referrer
unknown.category: No category
unknown.category_tree: No category
unknown.category_then: No category
unknown.play_source: No earlier page
