export.title: 내보내기
export.download_title: 테이블 내려받기
export.hint: 이벤트와 팩트에는 개인 식별자가 들어 있으며, 내려받은 파일에는 개인정보 요청이 반영되지 않습니다.
export.table: 테이블
export.events: 원본 이벤트
export.events_hint: 저장된 그대로입니다. 어느 Turnout에서나 가져올 수 있습니다.
export.facts: 팩트
export.facts_hint: 집계되는 이벤트에 세션, 회원, 콘텐츠 열을 붙였습니다.
export.summary_days: 일별 합계
export.summary_days_hint: 조회수, 방문, 시청 시간 등입니다.
export.summary_quarters: 15분 단위 합계
export.summary_quarters_hint: 같은 값을 어느 시간대로든 더할 수 있습니다.
export.summary_contents: 콘텐츠별 합계
export.summary_contents_hint: 날짜별이며 제목, 카테고리, 크리에이터가 포함됩니다.
export.day_snapshots: 일별 스냅숏
export.day_snapshots_hint: 날짜별 방문자와 마감 시점의 회원 수입니다.
export.member_snapshots: 회원 스냅숏
export.member_snapshots_hint: 날짜별 요금제, 성별, 연령, 지역에 따른 회원 수입니다.
export.format: 형식
export.as_jsonl: JSON Lines
export.as_jsonl.gz: JSON Lines (gzip 압축)
export.as_csv: CSV
export.as_csv.gz: CSV (gzip 압축)
export.as_parquet: Parquet
export.begin: 시작일
export.end: 종료일
export.days_hint: 날짜를 비워 두면 전체 기간입니다. 날짜는 UTC 기준이며, 스냅숏은 프로젝트 시간대({{.Zone}}) 기준입니다.
export.download: 내려받기
export.folder: 전부 내보내기
export.folder_hint: 서버에서 실행하면 테이블과 날짜마다 파일을 만들고 프로젝트 설정과 카테고리도 함께 저장합니다. 이 폴더는 “turnout import”로 다시 가져올 수 있습니다.
export.replicate: 다른 Turnout에 복제본 두기
export.replicate_hint: 실행할 때마다 바뀐 부분만 보냅니다. 스테이징용이라면 원하는 필드를 해시하거나 뺄 수 있습니다.
imports.from_replica: 복제
audit.exported: 내보냄
audit.replica_begun: 이 프로젝트를 복제본으로 지정함
webhooks.title: 웹훅
webhooks.hint: UTC 기준 하루가 마감되어 준비되면 서명된 메시지를 보내고, 그 뒤에 바뀌면 다시 보냅니다.
webhooks.url: 새 웹훅 주소
webhooks.url_hint: 주소에 토큰이 들어 있을 수 있어 추가한 뒤에는 호스트만 표시됩니다.
webhooks.add: 웹훅 추가
webhooks.added: "#{{.Number}} · {{.Time}} 추가"
webhooks.bad_url: https:// 또는 http://로 시작하는 주소를 입력하세요.
webhooks.private: 사설 주소입니다. 서버 운영자가 --webhook-networks로 허용할 수 있습니다.
webhooks.too_many: 웹훅은 프로젝트마다 {{.Most}}개까지 둘 수 있습니다. 먼저 하나를 삭제하세요.
webhooks.made: 서명 비밀 키를 지금 복사하세요
webhooks.made_hint: 다시 표시되지 않습니다. Standard Webhooks 라이브러리에서 이 키로 메시지를 검증할 수 있습니다.
webhooks.test: 테스트
webhooks.delete: 삭제
webhooks.delete_warning: 더 이상 메시지를 보내지 않으며 전송 기록도 사라집니다.
webhooks.sent: 메시지를 전달했습니다({{.Outcome}}).
webhooks.not_sent: "메시지를 전달하지 못했습니다: {{.Outcome}}"
webhooks.deliveries: 전송 기록
webhooks.deliveries_hint: 최근 50건입니다. 실패하면 이틀 동안 다시 시도합니다.
webhooks.none: 아직 보낸 메시지가 없습니다
webhooks.none_hint: 웹훅을 추가하고 테스트를 보내 보세요. 하루는 00:30 UTC에 마감됩니다.
webhooks.a_test: 테스트 메시지
webhooks.day.closed: "{{.Date}} 마감"
webhooks.day.changed: "{{.Date}} 변경"
webhooks.day.closed_many: "{{.First}} ~ {{.Last}} 중 {{.Count}}일치 마감"
webhooks.day.changed_many: "{{.First}} ~ {{.Last}} 중 {{.Count}}일치 변경"
webhooks.delivered: 전달됨
webhooks.failed: 실패
webhooks.due: 다음 시도 {{.Time}}
webhooks.attempt: "{{.Number}}번째 시도: {{.Outcome}}"
webhooks.again: 다시 보내기
audit.webhook_added: 웹훅 추가
audit.webhook_deleted: 웹훅 삭제
audit.webhook_sent: 웹훅 메시지 수동 전송
