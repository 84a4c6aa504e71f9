share.title: Share links
share.hint: A link opens a read-only dashboard with no account. It shows no members or creators by name, and no properties.
share.new: New link
share.example: Such as “Partners”
share.password_hint: Optional. At least {{.Least}} characters.
share.last_day: Last day
share.last_day_hint: Optional. The link ends with this day, in {{.Zone}}.
share.locks: Locked filter
share.locks_hint: Optional. Visitors can narrow it, but never widen it. Write values as the API gives them, such as KR for Korea. Rows with the same test match either value.
share.no_lock: No filter
share.value: Value
share.op_is: is
share.op_not: is not
share.op_starts_with: starts with
share.op_contains: contains
share.or: " or "
share.create: Create link
share.made: The link is ready.
share.expired: Expired
share.revoke_warning: The link stops working at once, for everyone.
share.bad_last_day: The last day must be a date, today or later.
share.bad_lock: Each row of the locked filter needs a dimension, a test and a value.
share.only: "This link shows only: {{.Locks}}"
share.locked: This dashboard needs a password
share.open: Open the dashboard
share.wrong: That is not the password.
share.ended_title: This link no longer works
share.ended: It has expired or has been revoked. Ask whoever shared it for a new one.
nav.studio: Your studio
studio.ended: Reload the page that it came from for a new one.
studio.note: Your own content only. To protect viewers, lists leave out groups of fewer than {{.Least}} people, and any group that would give one away.
empty.small_groups: Too few people have watched to show this. Try a longer range.
audit.share_link_created: Created a share link
audit.share_link_revoked: Revoked a share link
