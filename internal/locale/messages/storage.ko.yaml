storage.title: 저장소
storage.bad_date: "{{.Date}}은(는) 2026-05-01 같은 1990년 이후의 날짜가 아닙니다."
storage.none: 아직 저장된 것이 없습니다
storage.none_hint: 이벤트가 도착하면 날짜마다 세그먼트가 만들어집니다.
storage.no_segment: 이 날 시작된 세션이 없습니다.
storage.segments: 세그먼트
storage.segments_hint: 답은 원본 이벤트로 만든 UTC 날짜별 세그먼트에서 나옵니다. 날짜를 열면 열을 볼 수 있습니다.
storage.day: 날짜
storage.all_days: 전체 {{.Count}}일
storage.building: 만드는 중
storage.version: 버전
storage.raw_events: 원본 이벤트
storage.packed: 그중 압축됨
storage.pack_size: 압축 크기
storage.parts: 파트
storage.segment_rows: 세그먼트 행
storage.segment_size: 세그먼트 크기
storage.partitions: 파티션
storage.partitions_hint: 압축 전의 원본 이벤트는 도착한 주별로, 다른 테이블은 연도별로 나뉩니다. 행과 크기는 이 프로젝트의 것이며 인덱스는 뺀 값입니다.
storage.partition: 파티션
storage.rows: 행
storage.size: 크기
storage.disk: 전체 디스크
storage.jobs: 작업
storage.jobs_hint: 작업별 최근 실행입니다({{.Zone}} 기준). 정기 작업은 모든 프로젝트를 함께 처리합니다.
storage.job: 작업
storage.last_run: 최근 실행
storage.took: 소요
storage.state: 상태
storage.job_done: 완료
storage.job_running: 실행 중
storage.job_retrying: 재시도 예정
storage.job_failed: 실패
storage.job_waiting: 대기 중
storage.failures: 최근 실패
storage.no_failures: 최근에 실패한 작업이 없습니다.
storage.withheld: 모든 프로젝트를 처리하는 작업이라 사유는 운영자만 볼 수 있습니다.
storage.segment_of: "{{.Date}}의 세그먼트"
storage.parts_hint: 이 UTC 날짜에 시작된 세션을 통째로 담습니다. 이벤트가 많은 날에는 이어진 세션을 뒤의 파트가 대체합니다.
storage.part: 파트
storage.events: 이벤트
storage.sessions: 세션
storage.visits: 방문
storage.superseded: 대체된 세션
storage.columns: 열
storage.columns_hint: 큰 것부터 나옵니다. @가 붙은 것은 Turnout 내부용입니다. 값의 종류가 많은 속성이 공간을 가장 많이 쓰며, 수집 규칙으로 뺄 수 있습니다.
storage.column: 열
storage.values: 값
storage.distinct: 값의 종류
job.builder: 빌더
job.partitions: 파티션 준비
job.snapshots: 스냅숏
job.sweep collecting: 지난 솔트 정리
job.inspection: 품질 검사
job.compaction: 압축
job.expiry: 만료
job.purge: 삭제된 프로젝트 정리
storage.rebuild: 다시 만들기
storage.rebuild_hint: 선택한 UTC 날짜의 세그먼트와 요약을 원본 이벤트로 다시 만듭니다. 잃는 것은 없고 대시보드도 계속 쓸 수 있습니다. 날짜를 비우면 그쪽 끝까지 포함합니다.
storage.rebuild_started: 다시 만들기를 시작했습니다.
storage.first_day: 첫날
storage.last_day: 마지막 날
storage.reason: 사유
storage.every_day: 전체 기간
storage.bad_range: "{{.First}}부터 {{.Last}}까지는 올바른 기간이 아닙니다. 앞선 날짜를 먼저 적으세요."
job.webhooks: 웹훅
job.sweep runs: 지난 실행 기록 정리
