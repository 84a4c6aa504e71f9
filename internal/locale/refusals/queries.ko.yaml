# Queries, filters, funnels and the dashboard.
the table has more than %d rows; narrow it with a search, a filter or a shorter range: 표가 {1}행을 넘습니다. 검색이나 필터를 쓰거나 기간을 줄이세요.
single events are not available through this link: 이 링크로는 개별 이벤트를 볼 수 없습니다.
a download holds at most %d events and %d MB; narrow them with a search, a filter or a shorter range: 한 번에 이벤트 {1}개, {2} MB까지 내려받을 수 있습니다. 검색이나 필터를 쓰거나 기간을 줄이세요.
the window %s is not a whole number of minutes, hours or days: '제한 시간은 분, 시간 또는 일 단위의 정수여야 합니다. 입력한 값: {1}'
these pages cannot be filtered by %s: 이 페이지에서는 {1} 필터를 쓸 수 없습니다.
cannot order by %s, which is not among the table's columns: '표에 없는 열로는 정렬할 수 없습니다: {1}'
unknown range %s; use one of %v, or begin and end: '{1} 기간은 없습니다. {2} 중에서 고르거나 시작일과 종료일을 지정하세요.'
begin and end must be dates, such as 2026-08-01: 시작일과 종료일은 2026-08-01과 같은 날짜여야 합니다.
the unit %s does not suit this page and range; use one of %v: '{1} 단위는 이 페이지와 기간에 맞지 않습니다. 다음 중에서 고르세요: {2}'
there is no saved filter %s, or no longer: '없거나 삭제된 필터입니다: {1}'
this page has no panel %s: 이 페이지에는 {1} 패널이 없습니다.
unknown granularity %s; use minute, hour, day, week or month: '{1} 단위는 없습니다. minute, hour, day, week, month 중에서 고르세요.'
unknown dimension %s; a property is written prop.NAME and a trait member.NAME: '{1} 측정기준은 없습니다. 속성은 prop.이름, 회원 특성은 member.이름으로 적습니다.'
offset %d is negative: 'offset은 음수일 수 없습니다: {1}'
limit %d is negative: 'limit은 음수일 수 없습니다: {1}'
'%d columns were asked for; the limit is %d': 열은 {2}개까지 고를 수 있는데 {1}개를 골랐습니다.
the filter has %d tests; the limit is %d: 필터의 조건은 {2}개까지인데 {1}개가 있습니다.
the filter nests more than %d deep: 필터는 {1}단계까지만 중첩할 수 있습니다.
'each part of a filter must be exactly one of: and, or, not, or a dimension with op and values': 필터의 각 부분은 and, or, not 또는 op와 values가 있는 dimension 가운데 하나여야 합니다.
unknown op %s; use one of %s: '{1} 조건은 없습니다. 다음 중에서 고르세요: {2}'
a filter on %s takes only the op contains, not %s: '{1} 필터에는 contains 조건만 쓸 수 있습니다. 입력한 조건: {2}'
the filter on %s has no values: '{1} 필터에 값이 없습니다.'
the filter on %s has %d values; the limit for %s is %d: '{1} 필터에 값이 {2}개 있습니다. {3} 조건에는 {4}개까지 쓸 수 있습니다.'
'%s is not a regular expression: %v': '올바른 정규식이 아닙니다: {1} ({2})'
'%s needs a number, not %s': '{1} 조건에는 숫자를 입력하세요. 입력한 값: {2}'
a funnel has from %d to %d steps, not %d: 퍼널은 {1}~{2}단계여야 하는데 {3}단계입니다.
a funnel's window must be longer than 0 and at most %d days: 퍼널의 제한 시간은 0보다 길고 {1}일 이하여야 합니다.
the range is longer than one year (%d days): 기간은 1년({1}일)을 넘을 수 없습니다.
limit %d is not from 1 to %d: 'limit은 1~{2} 사이여야 합니다. 입력한 값: {1}'
offset %d is not from 0 to %d: 'offset은 0~{2} 사이여야 합니다. 입력한 값: {1}'
'step %d: %v': '{1}단계: {2*}'
unknown metric %s: '{1} 지표는 없습니다.'
unknown time zone %s; use a name such as Asia/Seoul or UTC: '{1} 시간대는 없습니다. Asia/Seoul이나 UTC 같은 이름을 입력하세요.'
end %s is before begin %s: 종료일({1})이 시작일({2})보다 앞섭니다.
the range from %s to %s is longer than one year (%d days): '{1}부터 {2}까지는 1년({3}일)을 넘습니다.'
'%s %s is not a date such as 2026-08-01 or an instant such as 2026-08-01T09:00:00Z': '{1} 값은 2026-08-01 같은 날짜나 2026-08-01T09:00:00Z 같은 시각이어야 합니다. 입력한 값: {2}'
the query needs more than its %d MB of memory; use fewer dimensions, a larger time unit, a filter or a shorter range: 쿼리가 메모리 한도({1} MB)를 넘습니다. 측정기준이나 기간을 줄이거나, 시간 단위를 키우거나, 필터를 추가하세요.
metrics is empty; name at least one, such as "visitors": 지표가 없습니다. "visitors" 같은 지표를 하나 이상 지정하세요.
'%d metrics were asked for; the limit is %d': 지표는 {2}개까지 고를 수 있는데 {1}개를 골랐습니다.
'%d dimensions were asked for; the limit is %d': 측정기준은 {2}개까지 고를 수 있는데 {1}개를 골랐습니다.
unknown engine %s; use postgresql, segments, summary, snapshot or clickhouse: '{1} 엔진은 없습니다. postgresql, segments, summary, snapshot, clickhouse 중에서 고르세요.'
'%s is asked for twice': '{1} 항목을 두 번 골랐습니다.'
cannot order by %s, which is not among the query's metrics and dimensions: '쿼리에 없는 지표나 측정기준으로는 정렬할 수 없습니다: {1}'
'%s takes only member.* dimensions and filters, not %s': '{1} 지표에는 회원 특성(member.*) 측정기준과 필터만 쓸 수 있습니다. 쓸 수 없는 항목: {2}'
moves take only member.* filters, not %s: '변경 내역에는 회원 특성(member.*) 필터만 쓸 수 있습니다. 쓸 수 없는 항목: {1}'
the clickhouse engine is not set up; start Turnout with --clickhouse-url: ClickHouse 엔진이 설정되지 않았습니다. --clickhouse-url을 지정해 Turnout을 시작하세요.
filed_by is admin, event, rule or none, not %s: '분류 방식은 admin, event, rule, none 가운데 하나여야 합니다. 입력한 값: {1}'
'the %s engine cannot answer this exactly: %s': '{1} 엔진으로는 정확히 계산할 수 없습니다. {2*}'
its only dimensions are content, title, category, category_tree and uploader: 측정기준은 콘텐츠, 제목, 카테고리, 크리에이터만 쓸 수 있습니다.
it holds only counts and sums, and by content only views, watch time, likes, shares and uploads: 개수와 합계만 담고 있으며, 콘텐츠별로는 조회수, 시청 시간, 좋아요, 공유, 업로드만 있습니다.
its rows are whole quarter hours, and by content whole UTC days: 15분 단위로, 콘텐츠별로는 UTC 하루 단위로만 집계합니다.
it holds only members and dormant members by plan, gender, age and region, and each day's visitors and active users: 요금제·성별·연령·지역별 회원과 휴면 회원, 일별 방문자와 활성 사용자만 담고 있습니다.
its days are those of the project's zone, %s: 프로젝트 시간대({1})의 날짜로만 집계합니다.
its rows are whole days, and visitors of several days cannot be added up: 하루 단위로 집계하며, 여러 날의 방문자는 합산할 수 없습니다.
it has not caught up with this range: 이 기간은 아직 집계하지 않았습니다.
retention by %s over this range has %d cohorts; the limit is %d: 이 기간을 {1} 단위로 나누면 코호트가 {2}개입니다. {3}개까지만 볼 수 있습니다.
'%s is not available through this link': 이 링크로는 {1} 항목을 볼 수 없습니다.
this link shows no individuals, and these filters leave fewer than %d people: 이 링크는 개인을 드러내지 않습니다. 필터에 해당하는 사람이 {1}명 미만입니다.
an audience is divided by one dimension at a time, over the whole range, and only by how much it watched: 시청자는 기간 전체의 시청량을 한 번에 한 측정기준으로만 나누어 볼 수 있습니다.
