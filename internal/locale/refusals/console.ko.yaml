# The query console, with Druid's queries.
'the query is not JSON: on line %d, %v': '쿼리가 JSON이 아닙니다. {1}행: {2}'
'the query is not JSON: %s': '쿼리가 JSON이 아닙니다: {1}'
the query must be one JSON object: 쿼리는 JSON 객체 하나여야 합니다.
there is no field %s: '{1} 필드는 없습니다.'
the value of %s has the wrong type: '{1} 값의 형식이 맞지 않습니다.'
the output name %s is used twice: '출력 이름이 두 번 쓰였습니다: {1}'
a query may have %d dimensions, %d aggregations and %d postAggregations: dimensions는 {1}개, aggregations는 {2}개, postAggregations는 {3}개까지 쓸 수 있습니다.
'%s needs from 1 to %d fields': '{1}에는 필드가 1~{2}개 필요합니다.'
the aggregator %s is beyond 2^53, where it would not be exact; use a double one: '{1} 집계가 2^53을 넘어 정확하지 않습니다. double 집계를 쓰세요.'
'%s needs lower or upper': '{1}에는 lower나 upper가 필요합니다.'
'%s %s is not supported': '지원하지 않는 {1} 값입니다: {2}'
'%s %s is not supported: %s': '지원하지 않는 {1} 값입니다: {2}. {3*}'
the field %s is not supported: '{1} 필드는 지원하지 않습니다.'
its bounds need a numeric ordering: 범위에는 numeric 정렬이 필요합니다.
it is not text: 텍스트가 아닙니다.
it cannot be used as a dimension: 측정기준으로 쓸 수 없습니다.
an interval filter takes only %s: interval 필터에는 {1}만 쓸 수 있습니다.
character classes cannot be intersected: 문자 클래스의 교집합은 쓸 수 없습니다.
it mixes units whose ratio varies: 비율이 일정하지 않은 단위가 섞여 있습니다.
use %s: '다음 중에서 고르세요: {1}'
'%s is not a column''s name': '{1} 값은 열 이름이 아닙니다.'
'%d rows of %d columns are more than the %d values that an answer may hold': '{1}행 {2}열은 응답의 한도(값 {3}개)를 넘습니다.'
the query has more than %d groups; use a filter, a coarser granularity, or a limit under an aggregator's descending order: 그룹이 {1}개를 넘습니다. 필터를 추가하거나, granularity를 키우거나, 집계의 내림차순에 limit을 지정하세요.
dataSource %s is not open to this key; use %s: '{1} dataSource는 열 수 없습니다. 쓸 수 있는 값: {2}'
'%s has %d tests; the limit is %d': '{1}의 조건은 {3}개까지인데 {2}개가 있습니다.'
having has %d tests; the limit is %d: having의 조건은 {2}개까지인데 {1}개가 있습니다.
'%s is wrong: %v': '{1} 값이 잘못되었습니다. {2*}'
'%s is too long': '{1} 값이 너무 깁니다.'
'%s must be one character': '{1} 값은 한 글자여야 합니다.'
the query has more than %d buckets; use a coarser granularity or a shorter interval: 시간 구간이 {1}개를 넘습니다. granularity를 키우거나 기간을 줄이세요.
'%s %s is not a period such as P1D or PT15M': '{1} 값이 P1D나 PT15M 같은 기간이 아닙니다: {2}'
'%s %s is not an instant such as 2026-08-01T00:00:00Z': '{1} 값이 2026-08-01T00:00:00Z 같은 시각이 아닙니다: {2}'
'%s must be an object': '{1} 값은 객체여야 합니다.'
the query nests more than %d deep: 쿼리는 {1}단계까지만 중첩할 수 있습니다.
'%s must be a single value': '{1}에는 값을 하나만 쓸 수 있습니다.'
'%s %s is not true or false': '{1} 값은 true나 false여야 합니다: {2}'
'%s %s is not a number': '{1} 값이 숫자가 아닙니다: {2}'
'%s %s is not a whole number from %d up': '{1} 값은 {3} 이상의 정수여야 합니다: {2}'
the query has more than %d post-aggregators: postAggregations가 {1}개를 넘습니다.
'%s is a dimension, not a number': '{1} 값은 숫자가 아니라 측정기준입니다.'
'%s needs at least %d': '{1}에는 항목이 {2}개 이상 필요합니다.'
'%s %s is not among the query''s dimensions, aggregations and earlier postAggregations': '{1} 값이 쿼리의 dimensions, aggregations나 앞선 postAggregations에 없습니다: {2}'
a granularity other than all is not supported in scan and select: scan과 select의 granularity는 all만 지원합니다.
the answer has more than %d events; page through them with a lower limit: 응답의 이벤트가 {1}개를 넘습니다. limit을 낮춰 나누어 받으세요.
columns has more than %d names: columns의 이름이 {1}개를 넘습니다.
the search has more than %d hits; narrow it: 검색 결과가 {1}개를 넘습니다. 범위를 좁히세요.
'%s is from a page in the other order': '{1} 값은 정렬 순서가 반대인 페이지의 것입니다.'
dimensions and metrics have more than %d names: dimensions와 metrics의 이름이 {1}개를 넘습니다.
'%s %s is not an interval such as 2026-08-01/2026-09-01 or 2026-08-01T00:00+09:00/P1M': '{1} 값이 2026-08-01/2026-09-01이나 2026-08-01T00:00+09:00/P1M 같은 기간이 아닙니다: {2}'
'%s has %d intervals; the limit is %d': '{1}의 기간은 {3}개까지인데 {2}개가 있습니다.'
'%s is required': '{1} 값이 필요합니다.'
