nav.imports: 가져오기
audit.import_started: 가져오기 시작
audit.import_undone: 가져오기 되돌림
imports.upload: 파일 가져오기
imports.upload_hint: CSV, TSV, Excel, JSON 또는 웹 서버 로그를 1 GB까지 올릴 수 있습니다. gzip 파일도 됩니다. 가져오기 전에 미리 보기를 보여 드립니다.
imports.upload_button: 올리고 미리 보기
imports.file: 파일
imports.no_file: 올릴 파일을 선택하세요.
imports.too_large: 파일이 1 GB를 넘습니다. gzip으로 압축하거나 turnout import 명령을 쓰세요.
imports.as: 행의 종류
imports.as_events: 이벤트
imports.as_members: 회원
imports.as_content: 콘텐츠
imports.history: 기록
imports.none: 아직 가져온 파일이 없습니다
imports.none_hint: 회원과 콘텐츠 표부터 가져온 다음 지난 이벤트나 로그를 더하세요.
imports.all: 모든 가져오기
imports.number: 가져오기 {{.ID}}
imports.started: 시작 ({{.Zone}})
imports.from: 출처
imports.from_command: 명령
imports.from_upload: 업로드
imports.from_folder: 감시 폴더
imports.state: 상태
imports.state_uploaded: 시작 전
imports.state_queued: 대기 중
imports.state_running: 진행 중
imports.state_interrupted: 중단됨
imports.state_done: 완료
imports.state_failed: 실패
imports.state_undone: 되돌림
imports.hint_interrupted: 업로드와 감시 폴더의 배치는 저절로 이어집니다. 명령은 다시 실행하면 여기서부터 이어집니다.
imports.hint_failed: 아무것도 가져오지 않았습니다.
imports.hint_undone: 이 가져오기로 추가된 내용을 모두 되돌렸습니다.
imports.accepted: 받은 행
imports.rejected: 거부된 행
imports.unchanged: 변경 없음
imports.removed: 빠져서 제거됨
imports.dropped: 규칙으로 제외됨
imports.line: 줄
imports.reason: 거부된 이유
imports.more_rejected: 그 밖에 {{.More}}개.
imports.undo: 되돌리기
imports.undo_hint: 이 가져오기의 이벤트를 삭제합니다. 다른 가져오기에도 있던 행은 남습니다.
imports.undo_confirm: 이 가져오기 되돌리기
imports.update: 미리 보기 갱신
imports.start: 가져오기
imports.discard: 버리기
imports.reading: 읽는 방법
imports.type: 기본 이벤트 유형
imports.zone: 시간대
imports.encoding: 인코딩
imports.sheet: 시트
imports.automatic: 자동
imports.date_order: 날짜 순서
imports.date_order_dmy: 일/월/연
imports.date_order_mdy: 월/일/연
imports.date_order_ymd: 연/월/일
imports.decimal: 숫자 표기
imports.decimal_point: "1,234.5"
imports.decimal_comma: "1.234,5"
imports.full_members: 전체 표입니다. 여기에 없는 회원은 탈퇴한 것으로 봅니다.
imports.full_content: 전체 표입니다. 여기에 없는 콘텐츠는 삭제된 것으로 봅니다.
imports.preview: 미리 보기
imports.preview_hint: 처음 200행의 결과입니다. 아직 아무것도 가져오지 않았습니다.
imports.columns: 열
imports.columns_hint: 각 열이 채울 필드를 고르세요. 이름이나 이메일 주소처럼 분석에 필요 없는 열은 빼세요.
imports.column: 열
imports.read_as: 읽을 필드
imports.examples: 읽은 값
imports.by_name: 열 이름대로
imports.property: 속성
imports.trait: 회원 특성
imports.text: 적힌 그대로
imports.skip: 빼기
imports.fields: 필드
imports.mapped_twice: "{{.Field}} 필드에 열이 두 개 선택되었습니다. 하나만 고르세요."
imports.choose_events: 기본 이벤트 유형을 입력하거나, 유형이 담긴 열에 event_type을 고른 뒤 미리 보기를 갱신하세요.
imports.choose_members: 아래에서 회원 ID가 담긴 열에 user를 고른 뒤 미리 보기를 갱신하세요.
imports.choose_content: 아래에서 콘텐츠 ID가 담긴 열에 content를 고른 뒤 미리 보기를 갱신하세요.
