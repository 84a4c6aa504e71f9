nav.data: Data
outcome.expired: Older than is kept
data.privacy: Privacy requests
data.privacy_hint: Export, forget or erase one person, together with what they did before signing in.
data.user: User id
data.find: Find
data.bad_user: A user id is 1 to 256 bytes of text.
data.found: "Events of “{{.User}}”: {{.Count}}, from {{.First}} to {{.Last}}."
data.found_none: No event has the id “{{.User}}”, so check its spelling. Erasing it still keeps their past out of later imports.
data.export: Export
data.export_hint: All of their events and traits, as a JSON file.
data.export_button: Download
data.forget: Forget
data.forget_hint: Counts stay as they are. The person gets random ids, and their properties, city and custom traits are removed.
data.forget_button: Forget this person
data.erase: Erase
data.erase_hint: Their events and traits are deleted, and every number drops to match. Their content stays, with no uploader.
data.erase_button: Erase this person
data.final: I understand that this cannot be undone.
data.unconfirmed: Nothing was changed. Tick the box to confirm.
data.done.erase: The person has been erased. Reports will follow shortly.
data.done.forget: The person has been forgotten. Reports will follow shortly.
data.done.keep: Saved. Any events older than this go within the hour.
data.keep: How long events are kept
data.keep_hint: Older events are deleted, and refused if they are sent later. Members, their traits, content and when each person was first seen are always kept.
data.kept_for_ever: Events are kept for ever.
data.kept_for: Events are kept for {{.Days}} days.
data.owners_only: An owner can change this.
data.days: Days
data.days_hint: At least {{.Least}}. Leave it empty to keep events for ever.
data.bad_days: Enter a whole number of days from {{.Least}} to {{.Most}}, or leave it empty.
data.keep_final: I understand that older events cannot be brought back.
data.save: Save
data.delete: Delete this project
data.delete_hint: Its keys and links stop working at once, and all of its data is deleted. This cannot be undone.
data.type_slug: Type “{{.Slug}}” to confirm
data.wrong_slug: Nothing was deleted. Type “{{.Slug}}” exactly.
data.delete_button: Delete project
audit.person_exported: Exported a person
audit.person_forgotten: Forgot a person
audit.person_erased: Erased a person
audit.keep_days_set: Set the days for which events are kept
audit.kept_for_ever: Set events to be kept for ever
