nav.imports: Imports
audit.import_started: Started an import
audit.import_undone: Undid an import
imports.upload: Import a file
imports.upload_hint: CSV, TSV, Excel, JSON or a web server's log, gzipped or not, up to 1 GB. You see a preview before anything is imported.
imports.upload_button: Upload and preview
imports.file: File
imports.no_file: Choose a file to upload.
imports.too_large: The file is larger than 1 GB. Gzip it, or use the command turnout import.
imports.as: The rows are
imports.as_events: Events
imports.as_members: Members
imports.as_content: Content
imports.history: History
imports.none: Nothing has been imported yet
imports.none_hint: Start with your tables of members and content, then add past events or logs.
imports.all: All imports
imports.number: Import {{.ID}}
imports.started: Started ({{.Zone}})
imports.from: From
imports.from_command: Command
imports.from_upload: Upload
imports.from_folder: Watched folder
imports.state: State
imports.state_uploaded: Not started
imports.state_queued: Waiting
imports.state_running: Running
imports.state_interrupted: Interrupted
imports.state_done: Done
imports.state_failed: Failed
imports.state_undone: Undone
imports.hint_interrupted: An upload or a watched folder's batch goes on by itself. For a command, run it again and it goes on from here.
imports.hint_failed: Nothing was imported.
imports.hint_undone: All that this import added has been taken back.
imports.accepted: Accepted
imports.rejected: Rejected
imports.unchanged: Unchanged
imports.removed: Missing, so removed
imports.dropped: Dropped by rules
imports.line: Line
imports.reason: Why it is rejected
imports.more_rejected: And {{.More}} more.
imports.undo: Undo
imports.undo_hint: This deletes the import's events. Rows that another import also brought stay.
imports.undo_confirm: Undo this import
imports.update: Update preview
imports.start: Import
imports.discard: Discard
imports.reading: How to read it
imports.type: Default event type
imports.zone: Time zone
imports.encoding: Encoding
imports.sheet: Sheet
imports.automatic: Automatic
imports.date_order: Dates
imports.date_order_dmy: Day first
imports.date_order_mdy: Month first
imports.date_order_ymd: Year first
imports.decimal: Numbers
imports.decimal_point: "1,234.5"
imports.decimal_comma: "1.234,5"
imports.full_members: This is the whole table. Members who are missing from it have withdrawn.
imports.full_content: This is the whole table. Content that is missing from it has been deleted.
imports.preview: Preview
imports.preview_hint: Of the first 200 rows. Nothing has been imported yet.
imports.columns: Columns
imports.columns_hint: Choose the field that each column fills. Leave out what analytics has no need of, such as names and email addresses.
imports.column: Column
imports.read_as: Read as
imports.examples: Values as they are read
imports.by_name: By its name
imports.property: A property
imports.trait: A trait
imports.text: Exactly as written
imports.skip: Leave out
imports.fields: Fields
imports.mapped_twice: Two columns are chosen for {{.Field}}. A field takes one.
imports.choose_events: Give a default event type, or choose event_type for the column that holds it. Then update the preview.
imports.choose_members: Choose user for the column below that holds each member's id. Then update the preview.
imports.choose_content: Choose content for the column below that holds each piece's id. Then update the preview.
