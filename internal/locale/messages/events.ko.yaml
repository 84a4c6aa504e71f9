nav.events: 이벤트
nav.funnels: 퍼널
dimension.text: 모든 텍스트
dimension.member.birth_year: 출생 연도
metric.first_seen: 처음 발생
metric.last_seen: 마지막 발생
panel.histogram: 시간별 이벤트
point.histogram: "모두 {{.Total}}건입니다. {{.Name}}에 {{.Value}}건으로 가장 많았습니다."
events.search: 페이지, 제목, 회원, 속성
events.counts: 항목별 횟수와 최근 발생
events.others: 그 밖의 항목
events.each: 개별 이벤트
events.timeline: 타임라인
events.order: 순서
events.newest: 최신순
events.oldest: 오래된 순
events.columns: 열
events.time: 시각
events.details: 세부 정보
events.visitor: 방문자
events.duration_ms: 시청
events.position_ms: 시작 위치
events.length_ms: 길이
events.clock: "15:04:05"

panel.funnel: 퍼널
point.funnel: "시작한 {{.People}}명 중 {{.Share}}가 모든 단계를 거쳤습니다."
point.funnel_loss: "{{.From}}단계에서 {{.To}}단계로 갈 때 이탈률이 {{.Share}}로 가장 높습니다."
funnel.title: 단계별 도달 인원
funnel.people: 사람
funnel.everyone: 전체
funnel.any_event: 모든 이벤트
funnel.lost: "이 단계 전에 {{.People}}명 이탈 ({{.Share}})"
funnel.nobody: 첫 단계를 거친 사람이 없습니다
funnel.nobody_hint: 아래에서 첫 단계를 바꾸거나, 필터를 지우거나, 기간을 늘려 보세요.
funnel.steps: 단계
funnel.steps_hint: 순서대로 거쳐야 하며, 사이에 다른 행동이 있어도 됩니다. 한 사람은 가장 멀리 간 시도로 한 번만 셉니다.
funnel.step: "{{.N}}단계"
funnel.drop: "{{.N}}단계 빼기"
funnel.add: 단계 추가
funnel.window: 제한 시간
funnel.per: 제한 시간의 단위
funnel.minute: 분
funnel.hour: 시간
funnel.day: 일
funnel.by: 나누어 볼 기준
funnel.by_nothing: 없음
funnel.by_hint: 첫 단계의 값으로 나눕니다. 비율은 시작한 사람 대비입니다.
funnel.more: 가장 큰 {{.N}}개만 보여 줍니다. 내려받으면 모두 볼 수 있습니다.
funnel.show: 퍼널 보기
