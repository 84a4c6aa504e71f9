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
