nav.syncs: 동기화
imports.from_sync: 동기화
audit.rebuild_started: 재구축 시작
audit.rebuilds_scheduled: 재구축 일정 설정
audit.sync_added: 동기화 추가
audit.sync_changed: 동기화 변경
audit.sync_paused: 동기화 일시 중지
audit.sync_resumed: 동기화 재개
audit.sync_removed: 동기화 삭제
audit.sync_started: 동기화 실행
audit.sync_confirmed: 동기화의 대량 제거 승인
audit.sync_restored: 동기화의 이전 버전 복원
syncs.add: 동기화 추가
syncs.all: 모든 동기화
syncs.none: 아직 동기화하는 데이터베이스가 없습니다
syncs.none_hint: 동기화를 추가하면 PostgreSQL이나 MySQL 테이블의 회원, 콘텐츠, 이벤트가 계속 반영됩니다.
syncs.stuck: "{{.Server}}에 복제 슬롯이 남아 있습니다"
syncs.stuck_hint: 슬롯을 삭제할 때까지 서버가 로그를 보관하므로 디스크가 가득 찰 수 있습니다. Turnout이 계속 시도하며, 해당 서버에서 직접 실행해도 됩니다.
syncs.rebuilds: 예약 재구축
syncs.rebuilds_hint: 재구축은 원본 이벤트로 날짜별 데이터를 다시 만듭니다. 늦게 온 이벤트나 가져오기에는 필요하지 않습니다.
syncs.never: 안 함
syncs.days: 최근 일수
syncs.all_days: 전체
syncs.reason: 사유
syncs.optional: 선택 사항
syncs.schedule: 일정
syncs.schedule_hint: "@every 15m 또는 cron 식"
syncs.on_request: 요청할 때만
syncs.table: 테이블
syncs.mode: 방식
syncs.mode_full: 전체
syncs.mode_full_hint: 테이블 전체를 읽습니다. 사라진 행은 탈퇴 또는 삭제로 처리합니다.
syncs.mode_incremental: 증분
syncs.mode_incremental_hint: updated_at 같은 열을 기준으로 바뀐 행만 읽습니다.
syncs.mode_cdc: 변경 데이터 캡처
syncs.mode_cdc_hint: 논리 복제로 모든 변경을 몇 초 안에 반영합니다.
syncs.lag: 지연
syncs.last_run: 마지막 실행
syncs.next_run: 다음 실행
syncs.state_draft: 설정 중
syncs.state_active: 사용 중
syncs.state_paused: 일시 중지
syncs.state_following: 반영 중
syncs.state_queued: 대기 중
syncs.state_running: 실행 중
syncs.state_done: 완료
syncs.state_failed: 실패
syncs.state_unconfirmed: 승인 필요
syncs.state_stopped: 중지됨
syncs.state_restored: 되돌림
syncs.edit: 편집
syncs.pause: 일시 중지
syncs.resume: 재개
syncs.run: 지금 실행
syncs.remove: 삭제
syncs.remove_warning: 비밀번호와 복제 슬롯을 삭제합니다. 이미 가져온 데이터는 남으며, 가져오기에서 되돌릴 수 있습니다.
syncs.restore: 이전 버전 복원
syncs.restore_warning: 실행 {{.Run}}의 변경을 되돌리고, 재개할 때까지 동기화를 일시 중지합니다.
syncs.confirm: 제거 승인
syncs.unconfirmed_members: 회원 대부분인 {{.Count}}명이 탈퇴 처리됩니다. 아직 아무것도 바뀌지 않았습니다. 테이블을 고치거나 승인하세요.
syncs.unconfirmed_content: 콘텐츠 대부분인 {{.Count}}개가 삭제 처리됩니다. 아직 아무것도 바뀌지 않았습니다. 테이블을 고치거나 승인하세요.
syncs.paused_slot: 일시 중지된 동안 원본 서버가 슬롯 {{.Slot}}의 로그를 보관하므로 디스크가 가득 찰 수 있습니다. 곧 재개하거나 동기화를 삭제하세요.
syncs.backfill_begin: 다시 읽을 {{.Column}} 시작 값
syncs.backfill_end: 끝 값
syncs.runs: 실행 기록
syncs.no_runs: 아직 실행한 적이 없습니다
syncs.no_runs_hint: turnout serve가 실행 중이면 곧 첫 실행이 시작됩니다.
syncs.why: 실행 주체
syncs.by_schedule: 일정
syncs.by_api: 키 {{.Actor}}
syncs.by_page: "{{.Actor}}"
syncs.by_command: 명령
syncs.changed: 변경
syncs.removed: 제거
syncs.connection: 연결
syncs.connection_hint: 읽기 권한만 있는 사용자를 쓰세요. 비밀번호는 암호화해 저장하고 다시 보여 주지 않으므로, 여기를 바꿀 때마다 다시 입력해야 합니다.
syncs.driver: 서버
syncs.host: 호스트
syncs.port: 포트
syncs.database: 데이터베이스
syncs.user: 사용자
syncs.password: 비밀번호
syncs.tls_verify: TLS 검증
syncs.tls_verify_hint: 인증서가 호스트에 유효해야 합니다.
syncs.tls_encrypt: TLS 검증 안 함
syncs.tls_encrypt_hint: 인증서를 확인하지 않고 암호화합니다.
syncs.tls_off: TLS 없음
syncs.tls_off_hint: 같은 머신이나 사설 네트워크에서만 쓰세요.
syncs.ca: 자체 인증 기관
syncs.connect: 연결
syncs.cancel: 취소
syncs.continue: 계속
syncs.start: 동기화 시작
syncs.choose: 선택…
syncs.what: 읽을 대상
syncs.how: 시기와 방법
syncs.zone_hint: 시간대가 없는 시각에 적용합니다.
syncs.delta: 증분 기준 열
syncs.delta_hint: 변경할 때마다 커지는 열. 인덱스를 만드세요.
syncs.overlap: 겹침
syncs.overlap_hint: 늦게 커밋되는 행을 위해 다시 읽는 초 또는 ID 수
syncs.window: 구간 크기
syncs.window_hint: 한 번에 읽고 커밋하는 행 수
syncs.publication: 발행(publication)
syncs.publish: 매핑한 열을 발행하세요
syncs.publish_hint: Turnout은 데이터베이스에 쓰지 않습니다. 아래 열을 정한 뒤 테이블 소유자로 이 문장을 실행하세요.
syncs.columns_hint_members: 이름을 지정한 열만 읽습니다. user는 필수이고, deleted는 소프트 삭제 표시이며, 그 밖의 이름은 회원 속성이 됩니다.
syncs.columns_hint_content: 이름을 지정한 열만 읽습니다. content는 필수이고, deleted는 소프트 삭제 표시이며, 그 밖의 이름은 속성이 됩니다.
syncs.columns_hint_events: 이름을 지정한 열만 읽습니다. timestamp는 필수이고, event_id는 값이 같은 행을 구별하며, 그 밖의 이름은 속성이 됩니다.
syncs.not_read: 읽지 않음
syncs.preview_hint: 처음 100행의 결과입니다. 미리 보기는 아무것도 가져오지 않습니다.
