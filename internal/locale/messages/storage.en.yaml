storage.title: Storage
storage.bad_date: "{{.Date}} is not a date from 1990 on, such as 2026-05-01."
storage.none: Nothing is stored yet
storage.none_hint: Each day gets a segment as its events arrive.
storage.no_segment: No session began on this day.
storage.segments: Segments
storage.segments_hint: Answers come from segments, one for each UTC day, which are made from its raw events. Open a day to see its columns.
storage.day: Day
storage.all_days:
  one: "{{.Count}} day"
  other: All {{.Count}} days
storage.building: Being built
storage.version: Version
storage.raw_events: Raw events
storage.packed: Of them packed
storage.pack_size: Size of packs
storage.parts: Parts
storage.segment_rows: Rows in segment
storage.segment_size: Size of segment
storage.partitions: Partitions
storage.partitions_hint: Raw events by week of arrival, until they are packed, and other tables by year. Rows and size are this project's, without indexes.
storage.partition: Partition
storage.rows: Rows
storage.size: Size
storage.disk: All on disk
storage.jobs: Jobs
storage.jobs_hint: The latest run of each, in {{.Zone}}. Those on a schedule work for all projects.
storage.job: Job
storage.last_run: Last run
storage.took: Took
storage.state: State
storage.job_done: Done
storage.job_running: Running
storage.job_retrying: To be retried
storage.job_failed: Failed
storage.job_waiting: Waiting
storage.failures: Latest failures
storage.no_failures: No job has failed lately.
storage.withheld: This job works for all projects, so only an operator sees why.
storage.segment_of: Segment of {{.Date}}
storage.parts_hint: It holds the sessions that began on this UTC day, whole. On a busy day, later parts supersede the sessions that went on.
storage.part: Part
storage.events: Events
storage.sessions: Sessions
storage.visits: Visits
storage.superseded: Superseded sessions
storage.columns: Columns
storage.columns_hint: The largest come first. Names with @ are Turnout's own. A property with many different values costs most; an ingest rule can drop it.
storage.column: Column
storage.values: Values
storage.distinct: Different values
job.builder: Builder
job.partitions: New partitions
job.snapshots: Snapshots
job.sweep collecting: Old salts and marks
job.inspection: Quality checks
job.compaction: Compaction
job.expiry: Expiry
job.purge: Deleted projects
storage.rebuild: Rebuild
storage.rebuild_hint: Makes the segments and summaries of some UTC days again from raw events. Nothing is lost, and the dashboard goes on answering. An empty date is no bound.
storage.rebuild_started: The rebuild has started.
storage.first_day: First day
storage.last_day: Last day
storage.reason: Reason
storage.every_day: All days
storage.bad_range: "{{.First}} to {{.Last}} is not a range of dates, with the earlier first."
job.webhooks: Webhooks
job.sweep runs: Old runs
