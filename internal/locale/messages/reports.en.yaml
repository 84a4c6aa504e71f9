nav.reports: Reports
picker.saved: Saved filters
picker.save: Save filter

report.new: New report
report.all: Saved reports
report.none: No saved reports yet
report.none_hint: Build a report and save it, to pin it to a board or read it through the API.
report.starters: Start from an example
report.start: What would you like to know?
report.start_hint: Add a metric above, or start from one of these.
report.builder: The question
report.metrics: Metrics
report.dimensions: Split by
report.where: Where
report.add_metric: Add metric
report.add_dimension: Add dimension
report.add: Add
report.built_in: Built in
report.calculate: Or calculate from any dimension
report.define: Define a custom metric…
report.no_match: Nothing matches.
report.earlier: Move {{.Name}} forward
report.remove: Remove {{.Name}}
report.cancel: Cancel
report.shape: Shape
report.whole_range: Whole range
report.time: Time
report.total: Total
report.fold: Rows under {{.Name}}
report.more: Show the top {{.N}}
report.left_out: Further rows are in the total, and in the report's download.
report.partial: Further values are not drawn.
report.split_hint: Add a dimension or choose a time unit to split these totals.
report.failed: This report could not be worked out
report.no_chart: This cannot be drawn yet
report.needs_number: A chart needs a metric that is a number.
report.needs_two: A heat map needs a dimension to split by. Add one.
report.needs_larger_unit: Choose a larger time unit or a shorter range.
report.engine: "Engine: {{.Name}}"
report.engine_chosen: "Engine: automatic ({{.Name}})"
report.automatic: automatic
report.sheet_rows: Rows
report.sheet_subtotals: Subtotals
report.save: Save
report.save_report: Save report
report.list: "{{.Others}} and {{.Last}}"
report.saved: The report is saved. You can now pin it to a board, or read it through the API.
report.copy: Save as a new report
report.keeps_filters: The filters at the top of the page become part of the report.
report.changed: Not saved
report.revert: Back to the saved report
report.viewer_hint: The page's address holds this report, so you can bookmark or send it.
report.delete: Delete report
report.delete_warning: It leaves all boards, and its API address stops answering.
report.api_hint: Add dimensions= or metrics= for only some of the report's, and a dimension's name, as in country=KR, to filter.
report.pin: Pin
report.pinned: Pinned
shape.table: Table
shape.line: Line
shape.bar: Bar
shape.heat: Heat map
scope.property: Properties
scope.event: Event
scope.session: Visit
scope.content: Content
scope.member: Member

board.all: Boards
board.size: { one: "{{.Count}} report", other: "{{.Count}} reports" }
board.new: New board
board.example: Weekly review
board.create: Create and pin
board.empty: Nothing is pinned here
board.empty_hint: Open a saved report and choose Pin.
board.edit: Rename or delete this board
board.delete: Delete board
board.delete_warning: Its reports stay saved.
board.arrange: Arrange {{.Name}}
board.earlier: Move earlier
board.later: Move later
board.widen: Full width
board.narrow: Half width
board.unpin: Unpin

filter.join: How the conditions combine
filter.all: All of these
filter.any: Any of these
filter.none: None of these
filter.add: Add condition
filter.add_group: Add group
filter.value: Choose or type a value
filter.remove_group: Remove this group
filter.remove_value: Remove this value
filter.and: and
filter.or: or
filter.not: not ({{.Filter}})
op.is: is
op.not_is: is not
op.contains: contains
op.not_contains: does not contain
op.starts_with: starts with
op.matches: matches pattern
op.gt: ">"
op.gte: ≥
op.lt: <
op.lte: ≤
op.known: has a value
op.unknown: has no value

catalogue.title: Catalogue
catalogue.metrics: Custom metrics
catalogue.metrics_hint: Your own numbers, such as revenue or comments. They work in reports, the API and the tables of content, over all past events too.
catalogue.new_metric: New metric
catalogue.edit_metric: Edit metric
catalogue.metric_hint: It is worked out from events when asked, so a change applies to the past too.
catalogue.where: "{{.Formula}}, where {{.Filter}}"
catalogue.is_column: In content tables
catalogue.explore: Explore
catalogue.edit: Edit
catalogue.label: Label
catalogue.label_of: Label of {{.Name}}
catalogue.label_example: Revenue
catalogue.function: Calculation
catalogue.of: Of
catalogue.dividend: Metric
catalogue.divisor: Divided by
catalogue.only_events: Only events where
catalogue.column: Show it in the tables of content, categories and creators
catalogue.percent: Show it as a percentage
catalogue.lower_is_better: Lower is better
catalogue.description: Description (optional)
catalogue.api_name: Name in the API (optional)
catalogue.api_name_hint: Made from the label unless you give one. It cannot be changed later.
catalogue.delete: Delete
catalogue.delete_warning: Links and API calls that name it will stop working. No event is deleted.
catalogue.dimensions: Properties and traits
catalogue.dimensions_hint: Whatever your events carry is a dimension, with no declaration. A label is what pages call it.
catalogue.no_dimensions: No properties yet
catalogue.no_dimensions_hint: Send an event with a field of your own, such as item or price.
catalogue.dimension: Dimension
catalogue.type: Type
catalogue.cardinality: Different values
catalogue.examples: Examples
catalogue.filters_hint: A saved filter is in the Filter menu of every page.
catalogue.new_filter: New filter
catalogue.edit_filter: Edit filter
catalogue.filter_example: Paying members on phones
value_type.number: Number
value_type.boolean: True or false
value_type.text: Text
value_type.mixed: Mixed

picker.saved_one: Saved filter
function.of: "{{.Function}} of {{.Name}}"
function.percentile: Percentile {{.N}}
function.p50: Median
function.sum: Sum
function.avg: Average
function.min: Minimum
function.max: Maximum
function.count: Count
function.distinct: Distinct count
function.first: First value
function.last: Last value
function.events: Number of events
function.quotient: One metric divided by another

audit.metric_saved: Saved a custom metric
audit.metric_deleted: Deleted a custom metric
audit.dimension_labelled: Labelled a dimension
audit.filter_saved: Saved a filter
audit.filter_deleted: Deleted a saved filter
audit.report_saved: Saved a report
audit.report_deleted: Deleted a report
audit.board_saved: Changed a board
audit.board_deleted: Deleted a board
