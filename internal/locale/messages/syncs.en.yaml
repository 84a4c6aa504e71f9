nav.syncs: Syncs
imports.from_sync: Sync
audit.rebuild_started: Started a rebuild
audit.rebuilds_scheduled: Set the schedule of rebuilds
audit.sync_added: Added a sync
audit.sync_changed: Changed a sync
audit.sync_paused: Paused a sync
audit.sync_resumed: Resumed a sync
audit.sync_removed: Removed a sync
audit.sync_started: Ran a sync
audit.sync_confirmed: Confirmed the removals of a sync
audit.sync_restored: Restored the previous version of a sync
syncs.add: Add a sync
syncs.all: All syncs
syncs.none: No database is synced yet
syncs.none_hint: Add a sync to keep members, content or events in step with a table in your PostgreSQL or MySQL.
syncs.stuck: A replication slot is left in {{.Server}}
syncs.stuck_hint: The server keeps its log until the slot is dropped, which can fill its disk. Turnout keeps trying; you can also run this there.
syncs.rebuilds: Scheduled rebuilds
syncs.rebuilds_hint: A rebuild derives days again from raw events. Late events and imports need none.
syncs.never: Never
syncs.days: Latest days
syncs.all_days: All
syncs.reason: Reason
syncs.optional: Optional
syncs.schedule: Schedule
syncs.schedule_hint: Such as @every 15m, or cron.
syncs.on_request: Only on request
syncs.table: Table
syncs.mode: Mode
syncs.mode_full: Full
syncs.mode_full_hint: Reads the whole table. Rows that have vanished are withdrawn or deleted.
syncs.mode_incremental: Incremental
syncs.mode_incremental_hint: Reads what has changed, by a column such as updated_at.
syncs.mode_cdc: Change data capture
syncs.mode_cdc_hint: Follows every change within seconds, by logical replication.
syncs.lag: Lag
syncs.last_run: Last run
syncs.next_run: Next run
syncs.state_draft: Not set up
syncs.state_active: Active
syncs.state_paused: Paused
syncs.state_following: Following
syncs.state_queued: Waiting
syncs.state_running: Running
syncs.state_done: Done
syncs.state_failed: Failed
syncs.state_unconfirmed: Needs confirmation
syncs.state_stopped: Stopped
syncs.state_restored: Taken back
syncs.edit: Edit
syncs.pause: Pause
syncs.resume: Resume
syncs.run: Run now
syncs.remove: Remove
syncs.remove_warning: Its password is deleted, and its replication slot dropped. What it has imported stays, and can be undone under Imports.
syncs.restore: Restore the previous version
syncs.restore_warning: This takes back what run {{.Run}} changed, and pauses the sync until you resume it.
syncs.confirm: Remove them
syncs.unconfirmed_members: This load would mark {{.Count}} members as withdrawn, which is most of them. Nothing has been changed. Mend the table, or confirm.
syncs.unconfirmed_content: This load would mark {{.Count}} pieces of content as deleted, which is most of them. Nothing has been changed. Mend the table, or confirm.
syncs.paused_slot: While this is paused, the source keeps its log for the slot {{.Slot}}, which can fill its disk. Resume soon, or remove the sync.
syncs.backfill_begin: Read again from {{.Column}}
syncs.backfill_end: Up to
syncs.runs: Runs
syncs.no_runs: No run yet
syncs.no_runs_hint: The first begins in a moment, once turnout serve is running.
syncs.why: Started by
syncs.by_schedule: Schedule
syncs.by_api: Key {{.Actor}}
syncs.by_page: "{{.Actor}}"
syncs.by_command: Command
syncs.changed: Changed
syncs.removed: Removed
syncs.connection: Connection
syncs.connection_hint: Use a user who can only read. The password is stored encrypted and never shown again, so any change here asks for it.
syncs.driver: Server
syncs.host: Host
syncs.port: Port
syncs.database: Database
syncs.user: User
syncs.password: Password
syncs.tls_verify: Verified TLS
syncs.tls_verify_hint: The certificate must be valid for the host.
syncs.tls_encrypt: Unverified TLS
syncs.tls_encrypt_hint: Encrypted, with any certificate.
syncs.tls_off: No TLS
syncs.tls_off_hint: Only on the same machine or a private network.
syncs.ca: Certificate authority of your own
syncs.connect: Connect
syncs.cancel: Cancel
syncs.continue: Continue
syncs.start: Start syncing
syncs.choose: Choose…
syncs.what: What to read
syncs.how: When and how
syncs.zone_hint: For times that have none.
syncs.delta: Delta column
syncs.delta_hint: Grows with each change. Index it.
syncs.overlap: Overlap
syncs.overlap_hint: Seconds or ids read again, for rows that commit late.
syncs.window: Window
syncs.window_hint: Rows read and committed at a time.
syncs.publication: Publication
syncs.publish: Publish the mapped columns
syncs.publish_hint: Turnout never writes to your database. Once the columns below are as you want them, run this there as the table's owner.
syncs.columns_hint_members: Only the columns that you name are read. user is required, deleted marks a soft delete, and any other name is a trait.
syncs.columns_hint_content: Only the columns that you name are read. content is required, deleted marks a soft delete, and any other name is a property.
syncs.columns_hint_events: Only the columns that you name are read. timestamp is required, event_id tells equal rows apart, and any other name is a property.
syncs.not_read: Not read
syncs.preview_hint: Of the first 100 rows. Nothing has been imported by this.
