nav.overview: 개요
nav.audience: 방문자
nav.members: 회원
nav.retention: 리텐션
nav.content: 콘텐츠
nav.categories: 카테고리
nav.creators: 크리에이터
nav.live: 실시간

range.today: 오늘
range.yesterday: 어제
range.7d: 최근 7일
range.30d: 최근 30일
range.90d: 최근 90일
range.month: 이번 달
range.last_month: 지난달
range.year: 올해
range.365d: 최근 365일
range.oldest: 첫 이벤트부터
range.begin: 시작일
range.end: 종료일
range.limit: 최대 1년까지 고를 수 있습니다.
range.apply: 적용
range.earlier: 이전 기간
range.later: 다음 기간
range.zone: 시간대
range.project_zone: 프로젝트 시간대
range.live: 최근 5분

unit.label: 시간 단위
unit.hour: 시간
unit.day: 일
unit.week: 주
unit.month: 월
step.day: "{{.N}}일 차"
step.week: "{{.N}}주 차"
step.month: "{{.N}}개월 차"
active.day: 일간
active.week: 주간
active.month: 월간

picker.open: 필터
picker.dimension: 필터 기준
picker.op: 조건
picker.containing: “{{.Text}}” 포함하는 모든 항목
picker.none: 이 기간에는 일치하는 항목이 없습니다.
picker.remove: 이 필터 지우기
picker.clear: 필터 모두 지우기
picker.only: "{{.Name}}만 보기"
chip.is: 일치
chip.not: 제외
chip.has: 포함

card.movers: 가장 큰 변화
card.top: 많이 본 콘텐츠
card.sources: 유입 경로
card.audience: 방문자
card.pages: 페이지
card.places: 위치
card.devices: 기기
card.members: 회원 구성
card.who: 시청자 구성
card.whence: 유입 경로
card.here: 접속 중인 사람

panel.totals: 주요 지표
panel.trend: 추이
panel.page: 인기 페이지
panel.top.content: 인기 콘텐츠
panel.top.category: 인기 카테고리
panel.top.uploader: 인기 크리에이터
panel.map: 세계 지도
panel.hours: 요일·시간대별 페이지뷰
panel.actives: 일간·주간·월간 활성 사용자
panel.plans: 요금제별 회원
panel.moves: 요금제 변경
panel.pyramid: 연령과 성별
panel.returns: 다시 찾아온 비율
panel.cohorts: 첫 활동 시기별 코호트
panel.curve: 구간별 시청 유지율
panel.watching: 지금 보는 콘텐츠

point.rose: "{{.Metric}} {{.Value}}, 이전 기간보다 {{.Change}} 늘었습니다."
point.fell: "{{.Metric}} {{.Value}}, 이전 기간보다 {{.Change}} 줄었습니다."
point.steady: "{{.Metric}} {{.Value}}, 이전 기간과 같은 수준입니다."
point.first: "{{.Metric}} {{.Value}}, 이전 기간에는 없었습니다."
point.live: 최근 {{.Minutes}}분 동안 {{.Value}}입니다. 차트는 최근 30분을 1분 단위로 보여 줍니다.
point.cause_rose: 가장 많이 늘어난 항목은 {{.Name}}입니다.
point.cause_rose_mostly: 증가분의 대부분은 {{.Name}}에서 나왔습니다.
point.cause_fell: 가장 많이 줄어든 항목은 {{.Name}}입니다.
point.cause_fell_mostly: 감소분의 대부분은 {{.Name}}에서 나왔습니다.
point.highest: 이 가운데 1위는 {{.Name}}({{.Value}})입니다.
point.leads: "{{.Metric}}의 {{.Share}}를 차지한 1위는 {{.Name}}입니다."
point.moved: "{{.Metric}} {{.From}} → {{.To}}, 가장 크게 변한 항목은 {{.Name}}입니다."
point.actives: 평균적으로 하루 {{.Day}}명, 한 주 {{.Week}}명, 한 달 {{.Month}}명이 활동했습니다.
point.moves: 모두 {{.Count}}건이며, {{.Name}} 변경이 가장 많습니다.
point.pyramid: "{{.Name}} 회원이 {{.Share}}로 가장 많습니다."
point.hours: "{{.Day}}요일 {{.Hour}}부터 한 시간이 {{.Value}}회로 가장 붐빕니다."
point.cohorts: "{{.Step}} 재방문율은 {{.Name}} 코호트가 {{.Share}}로 가장 높습니다."
point.returns: 처음 온 사람의 {{.Share}}가 {{.Step}}에 다시 찾아왔습니다.
point.returns_later: "{{.Step}}에는 {{.Share}}입니다."
point.curve: "완주율 {{.Share}}: 재생 {{.Count}}회 가운데 90% 이상을 본 비율입니다."
point.curve_half: "{{.At}} 지점에서 절반 아래로 떨어집니다."

dashboard.unknown: 알 수 없음
dashboard.deleted: 삭제됨
dashboard.name: 이름
dashboard.metric: 지표
dashboard.current: 이번 기간
dashboard.previous: 이전 기간
dashboard.before: 이전
dashboard.change: 변화
dashboard.total: 전체 기간
dashboard.share: 비율
dashboard.moves: 변경 수
dashboard.rest: 그 외
dashboard.trend: 추이
dashboard.fewer: 적음
dashboard.more: 많음
dashboard.compared: "{{.Thing}}별 {{.Metric}}"
dashboard.compare: 비교
dashboard.cohort: 코호트
dashboard.cohort_size: 인원
dashboard.cohort_hint: 테두리가 있는 칸은 아직 진행 중이고, 빈칸은 아직 오지 않은 기간입니다.
dashboard.returned: 재방문율
dashboard.position: 위치(전체 길이의 %)
dashboard.covered: 시청한 재생 비율
dashboard.time_in: 시간({{.Zone}})
dashboard.in_seconds: "{{.Label}}(초)"
dashboard.uploaded: "{{.Date}} 업로드"
dashboard.download: "{{.Name}} CSV 다운로드"
dashboard.see_all: 전체 보기
dashboard.open: "{{.Name}} 페이지 열기"
dashboard.search: 검색
dashboard.page: "{{.N}}페이지"
dashboard.page_before: 이전
dashboard.page_after: 다음
dashboard.failed: 이 패널을 불러오지 못했습니다
dashboard.retry: 다시 시도
dashboard.members_only: 이 필터로는 볼 수 없습니다
dashboard.members_only_hint: 회원 수에는 요금제, 성별, 연령, 거주 지역 필터만 적용할 수 있습니다.
dashboard.lag: 집계가 늦어지고 있습니다. 일부 이벤트가 {{.Lag}} 동안 반영되지 않았습니다.
dashboard.no_events: 아직 들어온 이벤트가 없습니다.
dashboard.install: 트래커 설치하기

empty.title: 표시할 데이터가 없습니다
empty.range: 기간을 늘리거나 이전 기간을 골라 보세요.
empty.filtered: 필터를 지우거나 기간을 늘려 보세요.
empty.searched: 다른 검색어를 입력해 보세요.
empty.live: 방문자가 들어오면 자동으로 채워집니다.
empty.utm_campaign: 공유하는 링크에 utm_campaign을 붙여 보세요.
empty.utm_source: 공유하는 링크에 utm_source를 붙여 보세요.
empty.utm_medium: 공유하는 링크에 utm_medium을 붙여 보세요.
empty.content: 미디어 애드온이나 백엔드에서 재생 이벤트를 보내면 여기에 표시됩니다.
empty.curve: 이 기간의 재생 기록과 콘텐츠의 length_ms가 있어야 합니다.
empty.plans: 가입 이벤트의 traits에 plan을 담아 보내세요.
empty.moves: 요금제가 바뀔 때 profile-update 이벤트를 보내세요.
empty.pyramid: 가입 이벤트의 traits에 birth_year와 gender를 담아 보내세요.
empty.actives: 로그인할 때 turnout.identify를 호출하세요.
