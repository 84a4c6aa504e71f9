# Requests as a whole.
'%s: %w': '{1}: {2*}'
'line %d: %w': '{1}행: {2*}'
there is no such thing, or no longer: 없거나 이미 삭제된 항목입니다.
the events could not be stored; send them again with the same event ids: 이벤트를 저장하지 못했습니다. 같은 이벤트 ID로 다시 보내세요.
some stored numbers were found damaged, and are being worked out again; try again shortly: 저장된 수치 일부가 손상되어 다시 계산하고 있습니다. 잠시 후 다시 시도하세요.
the answer took too long; try a shorter range or fewer dimensions: 응답이 너무 오래 걸렸습니다. 기간이나 측정기준을 줄여 보세요.
the database is not available; try again shortly: 데이터베이스를 사용할 수 없습니다. 잠시 후 다시 시도하세요.
the database is not available: 데이터베이스를 사용할 수 없습니다.
something went wrong; the server's log has the cause: 문제가 발생했습니다. 원인은 서버 로그에서 확인할 수 있습니다.
sign in first: 먼저 로그인하세요.
this form was sent from another site: 다른 사이트에서 보낸 양식입니다.
this link needs its password: 이 링크를 열려면 비밀번호가 필요합니다.
this page cannot do %s: '이 페이지에서 할 수 없는 작업입니다: {1}'
this server does not have the role %s; send the request to one that has: 이 서버에는 {1} 역할이 없습니다. 그 역할을 맡은 서버로 요청하세요.
too many wrong passwords: 비밀번호를 너무 많이 틀렸습니다.
that would leave the installation with no operator; make someone else one first: 운영자가 한 명도 남지 않게 됩니다. 먼저 다른 사람을 운영자로 지정하세요.
that would leave a project with no owner; make someone else its owner first: 소유자가 없는 프로젝트가 생깁니다. 먼저 다른 사람을 소유자로 지정하세요.
the project is being built elsewhere: 다른 프로세스가 이 프로젝트를 집계하고 있습니다.
'the project has been deleted: %w': '프로젝트가 삭제되었습니다: {1*}'
the slug %s must be 1 to 63 lower-case letters, digits, - or _, starting with a letter or digit: '짧은 이름은 영문 소문자, 숫자, -, _로 1~63자여야 하고 영문자나 숫자로 시작해야 합니다. 입력한 값: {1}'
a project named %s already exists: '{1} 프로젝트가 이미 있습니다.'
events are kept for ever, or for %d to %d days, not %d: '이벤트는 무기한 또는 {1}~{2}일 동안 보관할 수 있습니다. 입력한 값: {3}'
dormancy_days is %d, and not from 1 to %d: '휴면 기준은 1~{2}일이어야 합니다. 입력한 값: {1}'
a user's id is 1 to %d bytes of text, which %s is not: '사용자 ID는 1~{1}바이트의 텍스트여야 합니다. 입력한 값: {2}'
'%s is not a date such as 2026-08-01': '2026-08-01과 같은 날짜가 아닙니다: {1}'
the last day, %s, is before the first, %s: 마지막 날({1})이 첫날({2})보다 앞섭니다.
part %d has format %d, not %d; run turnout rebuild: 파트 {1}의 형식({2})이 현재 형식({3})과 다릅니다. turnout rebuild를 실행하세요.
'%s is not plain text of 1 to %d characters': '1~{2}자의 일반 텍스트가 아닙니다: {1}'
uploader must be a user's id of 1 to %d bytes, not %s: 'uploader는 1~{1}바이트의 사용자 ID여야 합니다. 입력한 값: {2}'
origin must be such as https://example.com, not %s: 'origin은 https://example.com과 같은 형식이어야 합니다. 입력한 값: {1}'
other exports are being downloaded; try again when they have ended: 다른 내보내기 파일을 내려받는 중입니다. 끝난 뒤에 다시 시도하세요.
there is no format %s; use one of %v: '{1} 형식은 없습니다. 다음 중에서 고르세요: {2}'
'%s is not a date such as 2026-08-31': '2026-08-31과 같은 날짜가 아닙니다: {1}'
begin %s is after end %s: 시작일({1})이 종료일({2})보다 늦습니다.
there is no table %s; use one of %s: '{1} 테이블은 없습니다. 다음 중에서 고르세요: {2}'
the address is not an http or https URL: http나 https URL이 아닙니다.
the address is private; the operator can allow it with --webhook-networks: 사설 네트워크 주소입니다. 운영자가 --webhook-networks로 허용할 수 있습니다.
