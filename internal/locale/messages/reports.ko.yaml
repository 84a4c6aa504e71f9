nav.reports: 보고서
picker.saved: 저장한 필터
picker.save: 필터 저장

report.new: 새 보고서
report.all: 저장한 보고서
report.none: 저장한 보고서가 없습니다
report.none_hint: 보고서를 만들어 저장하면 보드에 고정하거나 API로 읽을 수 있습니다.
report.starters: 예시로 시작하기
report.start: 무엇이 궁금하신가요?
report.start_hint: 위에서 지표를 추가하거나 아래 예시로 시작하세요.
report.builder: 질문
report.metrics: 지표
report.dimensions: 나누기
report.where: 조건
report.add_metric: 지표 추가
report.add_dimension: 측정기준 추가
report.add: 추가
report.built_in: 기본 제공
report.calculate: 또는 측정기준으로 계산하기
report.define: 맞춤 지표 만들기…
report.no_match: 일치하는 항목이 없습니다.
report.earlier: "{{.Name}} 앞으로 옮기기"
report.remove: "{{.Name}} 빼기"
report.cancel: 취소
report.shape: 표시 형태
report.whole_range: 전체 기간
report.time: 시간
report.total: 합계
report.fold: "{{.Name}} 하위 행"
report.more: 상위 {{.N}}개 보기
report.left_out: 나머지 행은 합계와 내려받는 파일에 들어 있습니다.
report.partial: 나머지 값은 그리지 않았습니다.
report.split_hint: 측정기준을 추가하거나 시간 단위를 고르면 합계를 나누어 볼 수 있습니다.
report.failed: 보고서를 계산하지 못했습니다
report.no_chart: 아직 그릴 수 없습니다
report.needs_number: 차트에는 숫자로 된 지표가 필요합니다.
report.needs_two: 히트맵에는 측정기준이 필요합니다. 하나를 추가하세요.
report.needs_larger_unit: 더 큰 시간 단위나 더 짧은 기간을 고르세요.
report.engine: "엔진: {{.Name}}"
report.engine_chosen: "엔진: 자동({{.Name}})"
report.automatic: 자동
report.sheet_rows: 행
report.sheet_subtotals: 소계
report.save: 저장
report.save_report: 보고서 저장
report.list: "{{.Others}}, {{.Last}}"
report.saved: 보고서를 저장했습니다. 이제 보드에 고정하거나 API로 읽을 수 있습니다.
report.copy: 새 보고서로 저장
report.keeps_filters: 페이지 위쪽의 필터도 보고서에 함께 저장됩니다.
report.changed: 저장 안 됨
report.revert: 저장한 보고서로 되돌리기
report.viewer_hint: 페이지 주소에 보고서가 담겨 있어 즐겨찾기에 넣거나 보낼 수 있습니다.
report.delete: 보고서 삭제
report.delete_warning: 모든 보드에서 빠지고 API 주소도 더는 응답하지 않습니다.
report.api_hint: dimensions=나 metrics=로 보고서의 일부만 고르고, country=KR처럼 측정기준 이름으로 필터를 겁니다.
report.pin: 고정
report.pinned: 고정됨
shape.table: 표
shape.line: 선
shape.bar: 막대
shape.heat: 히트맵
scope.property: 속성
scope.event: 이벤트
scope.session: 방문
scope.content: 콘텐츠
scope.member: 회원

board.all: 보드
board.size: 보고서 {{.Count}}개
board.new: 새 보드
board.example: 주간 점검
board.create: 만들고 고정하기
board.empty: 고정한 보고서가 없습니다
board.empty_hint: 저장한 보고서를 열고 고정을 누르세요.
board.edit: 보드 이름 변경 또는 삭제
board.delete: 보드 삭제
board.delete_warning: 보고서는 그대로 남습니다.
board.arrange: "{{.Name}} 배치"
board.earlier: 앞으로 옮기기
board.later: 뒤로 옮기기
board.widen: 전체 너비
board.narrow: 절반 너비
board.unpin: 고정 해제

filter.join: 조건을 묶는 방법
filter.all: 모두 만족
filter.any: 하나라도 만족
filter.none: 모두 만족하지 않음
filter.add: 조건 추가
filter.add_group: 그룹 추가
filter.value: 값을 고르거나 입력하세요
filter.remove_group: 이 그룹 빼기
filter.remove_value: 이 값 빼기
filter.and: 그리고
filter.or: 또는
filter.not: ({{.Filter}}) 아님
op.is: 일치
op.not_is: 제외
op.contains: 포함
op.not_contains: 포함 안 함
op.starts_with: 시작 문자열
op.matches: 정규식 일치
op.gt: ">"
op.gte: ≥
op.lt: <
op.lte: ≤
op.known: 값 있음
op.unknown: 값 없음

catalogue.title: 카탈로그
catalogue.metrics: 맞춤 지표
catalogue.metrics_hint: 매출이나 댓글 수처럼 직접 정의하는 숫자입니다. 보고서, API, 콘텐츠 표에서 쓸 수 있고 지난 이벤트에도 적용됩니다.
catalogue.new_metric: 새 지표
catalogue.edit_metric: 지표 수정
catalogue.metric_hint: 물어볼 때마다 이벤트로 계산하므로 바꾸면 지난 기간에도 적용됩니다.
catalogue.where: "{{.Formula}} (조건: {{.Filter}})"
catalogue.is_column: 콘텐츠 표에 표시
catalogue.explore: 살펴보기
catalogue.edit: 수정
catalogue.label: 표시 이름
catalogue.label_of: "{{.Name}}의 표시 이름"
catalogue.label_example: 매출
catalogue.function: 계산 방법
catalogue.of: 대상
catalogue.dividend: 나눌 지표
catalogue.divisor: 나누는 지표
catalogue.only_events: 다음 조건의 이벤트만
catalogue.column: 콘텐츠, 카테고리, 크리에이터 표에 표시
catalogue.percent: 백분율로 표시
catalogue.lower_is_better: 낮을수록 좋음
catalogue.description: 설명(선택)
catalogue.api_name: API에서 쓰는 이름(선택)
catalogue.api_name_hint: 비워 두면 표시 이름으로 만듭니다. 나중에 바꿀 수 없습니다.
catalogue.delete: 삭제
catalogue.delete_warning: 이것을 쓰는 링크와 API 호출은 더는 동작하지 않습니다. 이벤트는 삭제되지 않습니다.
catalogue.dimensions: 속성과 회원 특성
catalogue.dimensions_hint: 이벤트에 담아 보낸 값은 선언하지 않아도 측정기준이 됩니다. 표시 이름은 페이지에 보이는 이름입니다.
catalogue.no_dimensions: 아직 속성이 없습니다
catalogue.no_dimensions_hint: item이나 price 같은 필드를 담아 이벤트를 보내세요.
catalogue.dimension: 측정기준
catalogue.type: 유형
catalogue.cardinality: 고유값 수
catalogue.examples: 예시
catalogue.filters_hint: 저장한 필터는 모든 페이지의 필터 메뉴에 나타납니다.
catalogue.new_filter: 새 필터
catalogue.edit_filter: 필터 수정
catalogue.filter_example: 모바일 유료 회원
value_type.number: 숫자
value_type.boolean: 참/거짓
value_type.text: 텍스트
value_type.mixed: 혼합

picker.saved_one: 저장한 필터
function.of: "{{.Name}} {{.Function}}"
function.percentile: "{{.N}} 백분위수"
function.p50: 중앙값
function.sum: 합계
function.avg: 평균
function.min: 최솟값
function.max: 최댓값
function.count: 개수
function.distinct: 고유값 수
function.first: 첫 값
function.last: 마지막 값
function.events: 이벤트 수
function.quotient: 두 지표의 나눗셈

audit.metric_saved: 맞춤 지표 저장
audit.metric_deleted: 맞춤 지표 삭제
audit.dimension_labelled: 측정기준의 표시 이름 변경
audit.filter_saved: 필터 저장
audit.filter_deleted: 저장한 필터 삭제
audit.report_saved: 보고서 저장
audit.report_deleted: 보고서 삭제
audit.board_saved: 보드 변경
audit.board_deleted: 보드 삭제
