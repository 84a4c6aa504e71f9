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
