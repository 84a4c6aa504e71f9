quality.title: 데이터 품질
quality.days: "{{.Days}}일"
quality.earlier: 이전
quality.later: 이후
quality.clean: 이 기간에는 발견된 문제가 없습니다.
quality.examples: 예시
quality.point: "{{.Name}}: {{.Number}}건, {{.Day}}에 가장 많았습니다."
quality.point_standing: "{{.Name}}: 기간 말 기준 {{.Number}}명입니다."
quality.lag: 집계가 {{.Time}} 늦습니다
quality.no_lag: 집계가 최신입니다
quality.footnote: 날짜와 시각은 UTC 기준이며, 유효성만 {{.Zone}} 기준입니다. 이벤트가 많은 날의 최근 이벤트는 몇 분 안에, 수백만 건이면 몇 시간 안에 검사됩니다.
quality.accuracy: 정확성
quality.accuracy_question: 값이 그럴듯한가요?
quality.validity: 유효성
quality.validity_question: 무엇이 거부되었나요?
quality.timeliness: 적시성
quality.timeliness_question: 제때 도착하나요?
quality.completeness: 완전성
quality.completeness_question: 무엇이 빠졌나요?
quality.uniqueness: 유일성
quality.uniqueness_question: 무엇이 두 번 왔나요?
quality.consistency: 일관성
quality.consistency_question: 서로 맞나요?
quality.placeholder: “undefined” 같은 ID
quality.placeholder_hint: ID가 없을 때 프로그램이 채운 값이라서, 이 값을 가진 사람이나 콘텐츠가 모두 하나로 집계됩니다. 값이 없으면 필드를 빼고 보내세요.
quality.placeholder_example: "{{.Subject}}, {{.Value}}"
quality.ahead: 미래 시각
quality.ahead_hint: 도착했을 때 시각이 5분 넘게 앞서 있었습니다. 보내는 쪽의 시계와 시간대를 확인하세요.
quality.ahead_example: "{{.Subject}}, {{.Time}} 앞섬"
quality.long: 4시간이 넘는 지속 시간
quality.long_hint: 이런 이벤트 하나가 하루치 시간을 좌우할 수 있습니다. duration_ms가 일시정지나 숨김 상태에서 멈추는지, 누적값은 아닌지 확인하세요.
quality.long_example: "{{.Subject}}{{with .Value}} ({{.}}){{end}}, {{.Time}}"
quality.fast: 불가능한 재생 속도
quality.fast_hint: 재생 구간이 걸린 시간의 5배를 넘습니다. 재생 위치를 옮길 때마다 content-watch를 끊어서 보내세요.
quality.fast_example: "{{.Subject}}{{with .Value}} ({{.}}){{end}}, 구간 {{.Time}}"
quality.birth_year: 있을 수 없는 출생 연도
quality.birth_year_hint: birth_year가 숫자가 아니거나, 미래이거나, 120세를 넘습니다. 네 자리 숫자로 보내세요.
quality.birth_year_example: "{{.Subject}}, birth_year {{.Value}}"
quality.invalid_hint: 형식에 맞지 않아 저장되지 않은 이벤트입니다. 최근 사유만 하루 동안 보관됩니다.
quality.needs-secret_hint: 비밀 키를 가진 백엔드만 보낼 수 있는 내용을 브라우저나 앱이 보냈습니다.
quality.unsigned_hint: 사용자 서명이 필요한 프로젝트인데 서명이 없거나 틀렸습니다.
quality.wrong-origin_hint: 프로젝트에 등록되지 않은 사이트에서 왔습니다.
quality.rate-limited_hint: 한 주소에서 한도보다 많이 보냈습니다. 프록시 뒤라면 신뢰하는 프록시로 등록했는지 확인하세요.
quality.too-large_hint: 요청이 한도를 넘었습니다. 더 작게 나누어 보내세요.
quality.unavailable_hint: 당시에 저장할 수 없어서 다시 보내도록 응답한 이벤트입니다.
quality.rejected_rows: 가져오기에서 거부된 행
quality.rejected_rows_hint: 가져오기마다 거부된 행의 줄 번호와 사유가 있습니다.
quality.rejected_rows_example: "{{.Subject}}: {{.Count}}행"
quality.late: 1시간 넘게 지연
quality.late_hint: 발생하고 1~24시간 뒤에 도착했으며, 발생 시각 기준으로 집계됩니다. 지연이 늘 같다면 시간대가 틀렸을 수 있습니다. 가져오기는 지연으로 보지 않습니다.
quality.late_example: "{{.Subject}}, {{.Time}} 지연"
quality.very_late: 하루 넘게 지연
quality.very_late_hint: 이미 마감된 날짜의 수치를 바꾼 이벤트입니다. 그 전에 보거나 내보낸 수치는 최신이 아닙니다.
quality.very_late_example: "{{.Subject}}, {{.Time}} 지연"
quality.missing_traits: 속성이 빠진 회원
quality.missing_traits_hint: 다른 회원에게는 있는 요금제, 성별, 출생 연도, 지역이 없습니다. profile-update를 보내거나 회원 표를 가져오세요.
quality.missing_traits_example: "{{.Subject}}: {{.Count}}명 알 수 없음"
quality.missing_category: 카테고리 없는 조회
quality.missing_category_hint: 콘텐츠를 분류하거나 규칙을 추가하면 지난 기록에도 적용됩니다.
quality.missing_category_example: "{{or .Subject \"콘텐츠 ID 없음\"}}{{with .Value}} ({{.}}){{end}}: 조회 {{.Count}}회"
quality.silent_hours: 이벤트가 끊긴 시간
quality.silent_hours_hint: 평소라면 방문자가 10명 이상 왔을 시간대에 이벤트가 하나도 없었습니다. 로그를 가져오면 빈 구간을 채울 수 있습니다.
quality.silent_hours_example: "{{.Time}} 동안 없음"
quality.repeat: 다시 보낸 이벤트
quality.repeat_hint: 같은 event_id가 24시간 안에 이미 있어서 집계되지 않습니다. 재시도는 문제없지만, 서로 다른 이벤트가 같은 ID를 쓰면 누락됩니다.
quality.repeat_example: "{{.Subject}} {{.Value}}{{if ne .Count \"0\"}}, 앞의 것보다 {{.Time}} 뒤{{end}}"
quality.reimported: 가져오기의 중복
quality.reimported_hint: 이미 있었거나 파일 안에 두 번 있던 행입니다. 집계되지 않습니다.
quality.reimported_example: "{{.Subject}} {{.Value}}"
quality.after_withdrawal: 탈퇴 후의 세션
quality.after_withdrawal_hint: 탈퇴한 상태에서 활동한 사용자입니다. 다시 가입하면 sign-up을 보내고, 탈퇴할 때는 트래커를 reset 하세요.
quality.after_withdrawal_example: 사용자 {{.Subject}}
quality.unknown_content: 알 수 없는 콘텐츠의 조회
quality.unknown_content_hint: 제목, 카테고리, 업로더가 모두 없는 콘텐츠입니다. content-upload를 보내거나 콘텐츠 표를 가져오세요.
quality.unknown_content_example: "{{or .Subject \"콘텐츠 ID 없음\"}}: 조회 {{.Count}}회"
quality.mismatch: 요약과 원본 이벤트의 차이
quality.mismatch_hint: 집계가 끝난 날의 요약과 세그먼트는 원본 이벤트에서 중복을 뺀 수와 같아야 합니다. 어긋난 이벤트 수이며, 어긋난 날은 다시 만드세요.
quality.mismatch_example: 원본 {{.Value}}건 중 {{.Count}}건 집계
