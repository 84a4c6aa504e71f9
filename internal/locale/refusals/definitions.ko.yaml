# The catalogue, reports, boards and categories.
no such definition: 그런 정의가 없습니다.
a saved filter needs at least one condition: 필터를 저장하려면 조건이 하나 이상 필요합니다.
only properties and traits can be labelled, not %s: '속성과 회원 특성에만 이름을 붙일 수 있습니다. 선택한 항목: {1}'
'filter %s is not a filter in JSON: %v': 'JSON 필터로 읽을 수 없습니다: {1} ({2})'
the filter takes %d bytes as JSON; the limit for one that is saved is %d: 필터가 JSON으로 {1}바이트입니다. {2}바이트까지만 저장할 수 있습니다.
the filter takes %d bytes as JSON; the limit is %d: 필터가 JSON으로 {1}바이트입니다. {2}바이트를 넘을 수 없습니다.
a %s is named with 1 to %d characters, which %s is not: '{1*} 이름은 1~{2}자여야 합니다. 입력한 값: {3}'
a project has at most %d %ss; delete one first: 한 프로젝트에 {2*} 항목은 {1}개까지 만들 수 있습니다. 먼저 하나를 삭제하세요.
another %s is called %s: '같은 이름의 {1*} 항목이 이미 있습니다: {2}'
metric: 지표
dimension: 측정기준
label: 표시 이름
filter: 필터
report: 보고서
board: 보드
'%s is defined by itself, or by quotients more than %d deep': '{1} 지표가 자기 자신을 참조하거나 나눗셈이 {2}단계 넘게 중첩되었습니다.'
a quotient takes a dividend and a divisor, and no dimension or filter of its own: 나눗셈에는 나눌 지표와 나누는 지표가 필요하며, 측정기준이나 필터는 따로 둘 수 없습니다.
'%s is not a number, so it cannot be part of a quotient': '{1} 지표는 숫자가 아니어서 나눗셈에 쓸 수 없습니다.'
only a quotient takes a dividend and a divisor: 나눌 지표와 나누는 지표는 나눗셈에만 쓸 수 있습니다.
the function %s takes %s dimension: '{1} 계산 방법에 맞는 측정기준({2})이 아닙니다.'
the function %s takes no dimension: '{1} 계산 방법에는 측정기준을 쓸 수 없습니다.'
the function %s takes a dimension: '{1} 계산 방법에는 측정기준이 필요합니다.'
a custom metric is a number, which the function %s does not give: 맞춤 지표는 숫자여야 하는데 {1} 계산 방법의 결과는 숫자가 아닙니다.
a metric's name is up to 64 of a-z, 0-9 and _, starting with a letter, which %s is not: '지표 이름은 영문 소문자로 시작하고 a-z, 0-9, _로 64자 이하여야 합니다. 입력한 값: {1}'
'%s is the name of a built-in metric or dimension': '기본 지표나 측정기준이 쓰는 이름입니다: {1}'
another metric has the name %s: '다른 지표가 쓰는 이름입니다: {1}'
a description has at most %d characters: 설명은 {1}자까지 쓸 수 있습니다.
the metric %s uses %s; change or delete that first: '{1} 지표가 {2} 항목을 쓰고 있습니다. 그 지표를 먼저 바꾸거나 삭제하세요.'
the report %s uses %s; change or delete that first: '{1} 보고서가 {2} 항목을 쓰고 있습니다. 그 보고서를 먼저 바꾸거나 삭제하세요.'
the tables of content take at most %d custom metrics: 콘텐츠 표에는 맞춤 지표를 {1}개까지 넣을 수 있습니다.
'that would break the metric %s: %v': 이렇게 바꾸면 {1} 지표를 쓸 수 없게 됩니다. {2*}
'that would break the report %s: %v': 이렇게 바꾸면 {1} 보고서를 쓸 수 없게 됩니다. {2*}
'%s counts members, so it cannot be a column of the tables of content': '{1} 지표는 회원 수를 세므로 콘텐츠 표의 열이 될 수 없습니다.'
unknown shape %s; use one of %v: '{1} 표시 형태는 없습니다. 다음 중에서 고르세요: {2}'
a report's time unit is one of %v, not %s: '보고서의 시간 단위는 {1} 가운데 하나여야 합니다. 입력한 값: {2}'
cannot chart %s, which is not among the report's metrics: '보고서에 없는 지표는 차트로 그릴 수 없습니다: {1}'
top %d is not from 1 to %d: '상위 항목 수는 1~{2}개여야 합니다. 입력한 값: {1}'
top %s is not a number: '상위 항목 수는 숫자여야 합니다. 입력한 값: {1}'
'the definitions cannot be read: %v': '정의를 읽을 수 없습니다: {1*}'
'the definitions cannot be saved: %v': '정의를 저장할 수 없습니다: {1*}'
a board holds at most %d reports: 보드에는 보고서를 {1}개까지 고정할 수 있습니다.
a report is downloaded as csv or xlsx, not %s: '보고서는 csv나 xlsx로만 내려받을 수 있습니다. 요청한 형식: {1}'
the report has more than %d rows; narrow it with a filter, fewer dimensions or a shorter range: 보고서가 {1}행을 넘습니다. 필터를 추가하거나 측정기준이나 기간을 줄이세요.
a report has at most %d metrics and %d dimensions: 보고서에는 지표 {1}개, 측정기준 {2}개까지 넣을 수 있습니다.
'%s is archived; restore it first': '{1} 카테고리는 보관 중입니다. 먼저 복원하세요.'
'%s has been merged into %s': '{1} 카테고리는 {2} 카테고리에 병합되었습니다.'
a category needs a name: 카테고리 이름을 입력하세요.
the name %s is longer than %d characters: '이름은 {2}자를 넘을 수 없습니다: {1}'
a category named %s already exists: '{1} 카테고리가 이미 있습니다.'
'%s is a former name of %s, which still catches events under it': '{2} 카테고리의 이전 이름이어서 지금도 그 이름의 이벤트를 받고 있습니다: {1}'
under %s, categories would nest more than %d deep: '{1} 아래에 두면 카테고리가 {2}단계보다 깊어집니다.'
'%s cannot go inside itself': '{1} 카테고리를 자기 자신 아래에 둘 수 없습니다.'
'%s cannot be merged into itself': '{1} 카테고리를 자기 자신에 병합할 수 없습니다.'
'%s has not been merged': '{1} 카테고리는 병합된 적이 없습니다.'
the category %s has the id %d; ids count from 1, in order: '{1} 카테고리의 ID가 {2}입니다. ID는 1부터 차례로 매겨야 합니다.'
two categories have the name %s: '이름이 같은 카테고리가 두 개 있습니다: {1}'
the parents and merges of %s do not lead to the top level: '{1} 카테고리의 상위·병합 관계가 최상위까지 이어지지 않습니다.'
a rule cannot test %s; use one of %s: '{1} 항목은 규칙에 쓸 수 없습니다. 다음 중에서 고르세요: {2}'
a rule has no op %s; use one of %s: '{1} 조건은 규칙에 쓸 수 없습니다. 다음 중에서 고르세요: {2}'
the rule on %s needs a value: '{1} 규칙에 값을 입력하세요.'
the value %s must be plain text of at most %d characters: '값은 {2}자 이하의 일반 텍스트여야 합니다. 입력한 값: {1}'
there are %d rules; the limit is %d: 규칙은 {2}개까지인데 {1}개가 있습니다.
there is already a rule for %s %s %s: '같은 규칙이 이미 있습니다: {1} {2} {3}'
there is no category with the id %d: ID가 {1}인 카테고리가 없습니다.
no event has named the content %s: '{1} 콘텐츠가 나온 이벤트가 없습니다.'
the moves of %s are out of order, or name no category: '{1} 콘텐츠의 이동 기록이 순서에 맞지 않거나 없는 카테고리를 가리킵니다.'
