format.magnitude: "10000"
format.magnitudes: 만 억 조
format.seconds: "{{.S}}초"
format.minutes: "{{.M}}분 {{.S}}초"
format.hours: "{{.H}}시간 {{.M}}분"
format.many_hours: "{{.H}}시간"
format.weekdays: 일 월 화 수 목 금 토
format.range: "{{.First}} ~ {{.Last}}"
# Layouts of Go's package time, with @ for the weekday.
format.clock: "15:04"
format.day: "1월 2일"
format.date: "2006년 1월 2일"
format.full_date: "2006년 1월 2일 (@)"
format.month: "2006년 1월"
format.day_clock: "1월 2일 15:04"
format.range_first: "2006년 1월 2일"
format.range_last: "1월 2일"
