# Events, beacons and ingest rules.
'%s %s is longer than %d bytes': '{1} 값이 {3}바이트를 넘습니다: {2}'
'%s %s is not a number from 0 to %d (%.0f hours)': '{1} 값은 0~{3}({4}시간) 사이의 숫자여야 합니다: {2}'
passive %s is not true or false: 'passive 값은 true나 false여야 합니다: {1}'
traits %s is not an object: 'traits 값은 객체여야 합니다: {1}'
the name %s is longer than %d bytes: '이름이 {2}바이트를 넘습니다: {1}'
more than %d %s: '{2*} 수가 {1}개를 넘습니다.'
properties: 속성
traits: 회원 특성
event_type is required: event_type이 필요합니다.
user is required on %s: '{1} 이벤트에는 user가 필요합니다.'
content is required on %s: '{1} 이벤트에는 content가 필요합니다.'
end_position_ms %d is before position_ms %d: end_position_ms({1})가 position_ms({2})보다 앞섭니다.
a request may hold at most %d events: 요청 하나에 이벤트를 {1}개까지 담을 수 있습니다.
a request may hold at most %d bytes, unzipped: 요청은 압축을 풀었을 때 {1}바이트를 넘을 수 없습니다.
the body is empty; send a JSON object, an array, or JSON Lines: 본문이 비어 있습니다. JSON 객체나 배열 또는 JSON Lines를 보내세요.
'the body is not a JSON array: %w': '본문이 JSON 배열이 아닙니다: {1*}'
'the body cannot be read: %w': '본문을 읽을 수 없습니다: {1*}'
more text follows its end: 끝난 뒤에 텍스트가 더 있습니다.
the event has %d bytes; the limit is %d: 이벤트가 {1}바이트입니다. {2}바이트를 넘을 수 없습니다.
'%s is not a JSON object': 'JSON 객체가 아닙니다: {1}'
'unreadable JSON: %w': 'JSON을 읽을 수 없습니다: {1*}'
objects nest more than %d deep: 객체는 {1}단계까지만 중첩할 수 있습니다.
timestamp %s is not ISO 8601, or Unix seconds or milliseconds: 'timestamp는 ISO 8601이나 Unix 초 또는 밀리초여야 합니다: {1}'
timestamp %s is before 1990: 'timestamp가 1990년 이전입니다: {1}'
timestamp %s is older than the %d days for which this project keeps events: 'timestamp가 이 프로젝트의 보관 기간({2}일)보다 오래되었습니다: {1}'
timestamp %s is more than 24 hours ahead: 'timestamp가 24시간 넘게 미래입니다: {1}'
timestamp %s is more than 30 days old, which needs the secret key: '30일 넘게 지난 timestamp에는 비밀 키가 필요합니다: {1}'
'the project''s ingest rules cannot be read: %w': 프로젝트의 수집 규칙을 읽을 수 없습니다. {1*}
the request has no Origin header, and the project takes beacons only from the origins that it lists: 요청에 Origin 헤더가 없습니다. 이 프로젝트는 등록된 출처의 비콘만 받습니다.
the origin %s is not among those that the project lists: '프로젝트에 등록되지 않은 출처입니다: {1}'
user needs a user_signature from the project's back end: user에는 백엔드에서 만든 user_signature가 필요합니다.
user_signature is not the signature of this user: user_signature가 이 사용자의 서명이 아닙니다.
this address has sent more than %d events a minute: 이 주소에서 1분에 {1}개가 넘는 이벤트를 보냈습니다.
the user agent is a bot's: 봇의 사용자 에이전트입니다.
'%s needs the secret key': '{1} 이벤트에는 비밀 키가 필요합니다.'
traits need the secret key: traits에는 비밀 키가 필요합니다.
ip needs the secret key: ip에는 비밀 키가 필요합니다.
the events could not be stored: 이벤트를 저장하지 못했습니다.
'the events could not be stored: %w': '이벤트를 저장하지 못했습니다: {1*}'
too many are waiting: 대기 중인 요청이 너무 많습니다.
'%w: too many are waiting': '{1*} 대기 중인 요청이 너무 많습니다.'
a project was deleted or a person erased during the commit: 저장하는 도중에 프로젝트나 사용자가 삭제되었습니다.
ip is never stored, so it cannot be copied to another field: ip는 저장하지 않으므로 다른 필드로 복사할 수 없습니다.
'write it as: %s': '이렇게 적으세요: {1}'
a rule begins with one of %s: '규칙은 다음 가운데 하나로 시작해야 합니다: {1}'
a condition is FIELD OPERATOR VALUE, FIELD exists, or older_than TIME: 조건은 “필드 연산자 값”, “필드 exists”, “older_than 시간” 가운데 하나로 적습니다.
'"not" goes before the field, as in: not %s is VALUE': '"not"은 필드 앞에 적습니다. 예: not {1} is 값'
'%s is not a number': '숫자가 아닙니다: {1}'
'%s is not one of is, contains, starts_with, matches, in, gt, gte, lt, lte and exists': '{1} 연산자는 없습니다. is, contains, starts_with, matches, in, gt, gte, lt, lte, exists 중에서 고르세요.'
the pattern names no field; write a group as (?<name>\w+): 패턴에 필드 이름이 없습니다. 그룹을 (?<name>\w+)처럼 적으세요.
the rules have %d bytes; the limit is %d: 규칙이 {1}바이트입니다. {2}바이트를 넘을 수 없습니다.
the rules hold a NUL, or bytes that are not UTF-8: 규칙에 NUL 문자나 UTF-8이 아닌 바이트가 있습니다.
a project may have at most %d rules: 규칙은 프로젝트마다 {1}개까지 만들 수 있습니다.
'line %d, %s: %w': '{1}행 {2}: {3*}'
'%w by the rule on line %d': '{2}행의 규칙으로 {1*}'
dropped: 제외되었습니다.
'"if" stands twice; join conditions with "and" or "or"': '"if"가 두 번 나옵니다. 조건은 "and"나 "or"로 이으세요.'
'drop needs a condition, as in: drop if page starts_with /admin': 'drop에는 조건이 필요합니다. 예: drop if page starts_with /admin'
a %s is not closed: 따옴표({1*})가 닫히지 않았습니다.
'%s is not a whole number above 0': '1 이상의 정수가 아닙니다: {1}'
'%s is not a length of time such as 30s, 5m, 12h or 90d': '30s, 5m, 12h, 90d와 같은 시간이 아닙니다: {1}'
