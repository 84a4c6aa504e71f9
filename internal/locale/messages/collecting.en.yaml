nav.collecting: Collecting
collecting.save: Save
collecting.saved: Saved.
collecting.too_many: A list may have at most {{.Most}} entries.
collecting.origins: Allowed origins
collecting.origins_hint: One on each line, such as https://example.com or https://*.example.com. Only these sites may send events. Leave it empty to allow any.
collecting.origins_problem: "{{.Entry}} is not an origin. Write it as https://example.com, with no path."
collecting.domains: Your own domains
collecting.domains_hint: Such as example.com. They and their subdomains never count as a referrer. A change applies to the past too.
collecting.domains_problem: "{{.Entry}} is not a domain. Write it as example.com."
collecting.parameters: Page parameters
collecting.parameters_hint: Such as v, if /watch?v=1 and /watch?v=2 are different pages. Others are never stored. After a change, copy the snippet again.
collecting.parameters_problem: "{{.Entry}} is not the name of a parameter. For /watch?v=1, write v."
collecting.passive: Passive event types
collecting.passive_hint: Such as renewal. They happen without the person, so they never make someone a visitor. A change applies to the past too.
collecting.passive_problem: "{{.Entry}} is too long for an event type."
collecting.signed: Signed users
collecting.signed_hint: Anyone can read the public key and send events in a member's name. To prevent that, have your server sign each user id first, then turn this on.
collecting.signed_require: Refuse events from browsers and apps whose user is not signed
collecting.secret: Show the signing secret
collecting.renew: Make a new secret
collecting.renew_hint: Void all signatures made so far
collecting.one_address: All recent traffic comes from one private address.
collecting.one_address_hint: If Turnout is behind a proxy, put the proxy's address in TURNOUT_TRUSTED_PROXIES. Until then places can be wrong, cookieless visitors merge, and everyone shares one rate limit.
rules.title: Rules
rules.hint: One on each line, applied in order to every new event, however it comes in.
rules.none: No rules yet. There are examples below.
rules.try: Try on the sample
rules.unsaved: These rules are not saved yet.
rules.unreadable: "Nothing was saved: {{.Problem}}"
rules.sample: Sample event
rules.sample_hint: As a back end would send it. It is never stored.
rules.would_store: This event would be stored.
rules.would_drop: This event would be dropped.
rules.would_refuse: "This event would be refused: {{.Reason}}"
rules.line: Line {{.Number}}
rules.never_stored: read, but never stored
rules.help: What a rule can do
rules.help_hint: Any rule can end in a condition, such as “if price gt 100 and not user exists”. The tests are “is”, “contains”, “starts_with”, “matches”, “in”, “gt”, “gte”, “lt”, “lte” and “exists”.
rules.example_drop: Leave out events that match.
rules.example_range: Leave out a range of addresses, such as your office.
rules.example_age: Leave out old events.
rules.example_rename: Give a field another name.
rules.example_set: Give a field a value.
rules.example_remove: Take fields away. A * stands for any ending.
rules.example_hash: Replace a value with a keyed hash, which can still be counted.
rules.example_truncate: Keep only the first characters.
rules.example_pattern: Make fields from a pattern's named groups.
rules.example_json: Make fields from JSON text.
rules.example_pairs: Make fields from text such as a=1 b=2.
rules.example_throttle: Drop what is past a rate.
