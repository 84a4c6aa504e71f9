format.magnitude: "1000"
format.magnitudes: K M B T
format.seconds: "{{.S}}s"
format.minutes: "{{.M}}m {{.S}}s"
format.hours: "{{.H}}h {{.M}}m"
format.many_hours: "{{.H}} h"
format.weekdays: Sun Mon Tue Wed Thu Fri Sat
format.range: "{{.First}} – {{.Last}}"
# Layouts of Go's package time, with @ for the weekday.
format.clock: "15:04"
format.day: Jan 2
format.date: Jan 2, 2006
format.full_date: "@, Jan 2, 2006"
format.month: Jan 2006
format.day_clock: Jan 2, 15:04
format.range_first: Jan 2
format.range_last: Jan 2, 2006
