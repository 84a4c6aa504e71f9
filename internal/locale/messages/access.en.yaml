access.needs_admin: Only the project's admins and owners may do this.
access.needs_owner: Only the project's owners may do this.
access.needs_operator: Only those who run this installation may do this.
access.no_project: You have no project yet
access.no_project_hint: Ask a project's owner for an invitation.
error.429: Please wait a while

nav.settings: Settings
settings.general: General
settings.project: Project
settings.slug: In links and in the API it is always “{{.Slug}}”.
settings.dormancy: Days until a member is dormant
settings.dormancy_hint: A member with no activity for this long counts as dormant. A change applies to all history.
settings.save: Save
settings.saved: Saved.
settings.revoke: Revoke
settings.until: Until {{.Time}}
settings.bad_name: A name has from 1 to {{.Most}} characters.
settings.bad_zone: "{{.Zone}} is not a time zone. Choose one such as Asia/Seoul."
settings.bad_dormancy: The days until a member is dormant must be a whole number from 1 to {{.Most}}.

team.title: Team
team.hint: The people who may open this project.
team.role: Role
team.viewer: Viewer
team.admin: Admin
team.owner: Owner
team.viewer_hint: Reads and exports all reports.
team.admin_hint: Also manages data, categories, keys, links and settings.
team.owner_hint: Also manages the team, and may delete the project.
team.operator: Runs this installation, and has an owner's rights in every project.
team.invite: Invite someone
team.invite_hint: You get a link to pass on. Turnout sends no email.
team.create: Create invitation
team.invited: Send this link to {{.Email}}
team.invited_hint: It works once, within seven days. Copy it now, as it is shown only once.
team.pending: Invited
team.remove: Remove
team.remove_warning: They lose access at once. Keys and share links that they made keep working until you revoke them.
team.bad_role: Choose viewer, admin or owner.
team.last_owner: A project's last owner cannot leave or step down. Make someone else an owner first.
team.join: Join {{.Name}}
team.join_lead: "This invitation is for {{.Email}}. Role: {{.Role}}."
team.sign_in: Sign in with that email
team.choose_password: Choose a password
team.accept: Accept invitation
team.link_expired: This invitation has expired, or has been used or revoked. Ask for a new one.

keys.title: API keys
keys.hint: Secret keys are for your back end. Never put one in a page or an app.
keys.new: New key
keys.example: Such as “Web server”
keys.scope: Scope
keys.send: Send
keys.read: Read
keys.admin: Admin
keys.send_hint: Sends events, and reads nothing.
keys.read_hint: Asks questions, and makes links to creators' studios.
keys.admin_hint: Does both, changes categories, and exports or erases people.
keys.create: Create key
keys.made: Your new key
keys.made_hint: Keep it somewhere safe now, as it is shown only once.
keys.bad_scope: Choose send, read or admin.
keys.revoke_warning: The key stops working at once, as do the studio links made with it.

audit_log.title: Audit log
audit_log.hint: Who changed what. Times are in {{.Zone}}.
audit_log.none: Nothing has been changed yet
audit_log.none_hint: Changes to settings, team, keys, links and data appear here.
audit_log.by_key: API key “{{.Name}}”
audit_log.older: Older changes
audit.project_created: Created the project
audit.project_renamed: Renamed the project
audit.zone_changed: Changed the time zone
audit.dormancy_changed: Changed the days until dormant
audit.collecting_changed: Saved the settings for collecting
audit.signing_secret_renewed: Renewed the signing secret
audit.ingest_rules_changed: Saved the ingest rules
audit.invited_viewer: Invited a viewer
audit.invited_admin: Invited an admin
audit.invited_owner: Invited an owner
audit.invitation_revoked: Revoked an invitation
audit.joined_as_viewer: Joined as a viewer
audit.joined_as_admin: Joined as an admin
audit.joined_as_owner: Joined as an owner
audit.made_viewer: Gave the role of viewer to
audit.made_admin: Gave the role of admin to
audit.made_owner: Gave the role of owner to
audit.teammate_removed: Removed from the team
audit.send_key_created: Created a send key
audit.read_key_created: Created a read key
audit.admin_key_created: Created an admin key
audit.key_revoked: Revoked a key
