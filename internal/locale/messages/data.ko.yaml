nav.data: 데이터
outcome.expired: 보관 기간 지남
data.privacy: 개인정보 요청
data.privacy_hint: 한 사람의 기록을 내보내거나 익명화하거나 삭제합니다. 로그인하기 전의 활동도 포함됩니다.
data.user: 사용자 ID
data.find: 찾기
data.bad_user: 사용자 ID는 1~256바이트의 텍스트입니다.
data.found: "“{{.User}}”: {{.First}}부터 {{.Last}}까지 이벤트 {{.Count}}건을 찾았습니다."
data.found_none: “{{.User}}”의 이벤트가 없습니다. 철자를 확인하세요. 그래도 삭제하면 나중에 가져오는 데이터에서 이 사람의 과거 기록이 빠집니다.
data.export: 내보내기
data.export_hint: 이 사람의 모든 이벤트와 회원 속성을 JSON 파일로 받습니다.
data.export_button: 내려받기
data.forget: 익명화
data.forget_hint: 집계는 그대로 둡니다. ID를 무작위 값으로 바꾸고 이벤트 속성, 도시, 사용자 정의 회원 속성을 지웁니다.
data.forget_button: 이 사람 익명화
data.erase: 삭제
data.erase_hint: 이벤트와 회원 속성을 지우고 모든 수치에서 뺍니다. 올린 콘텐츠는 업로더 없이 남습니다.
data.erase_button: 이 사람 삭제
data.final: 되돌릴 수 없음을 확인했습니다.
data.unconfirmed: 아무것도 바뀌지 않았습니다. 확인란을 선택하세요.
data.done.erase: 삭제했습니다. 곧 보고서에 반영됩니다.
data.done.forget: 익명화했습니다. 곧 보고서에 반영됩니다.
data.done.keep: 저장했습니다. 보관 기간이 지난 이벤트는 한 시간 안에 삭제됩니다.
data.keep: 이벤트 보관 기간
data.keep_hint: 기간이 지난 이벤트는 삭제하고, 나중에 보내도 받지 않습니다. 회원과 회원 속성, 콘텐츠, 각 사람의 첫 방문 시점은 계속 보관합니다.
data.kept_for_ever: 이벤트를 영구 보관하고 있습니다.
data.kept_for: 이벤트를 {{.Days}}일 동안 보관하고 있습니다.
data.owners_only: 소유자가 바꿀 수 있습니다.
data.days: 일수
data.days_hint: "{{.Least}}일 이상이어야 합니다. 비워 두면 영구 보관합니다."
data.bad_days: "{{.Least}}부터 {{.Most}}까지의 정수를 입력하거나 비워 두세요."
data.keep_final: 기간이 지난 이벤트는 되살릴 수 없음을 확인했습니다.
data.save: 저장
data.delete: 프로젝트 삭제
data.delete_hint: 키와 링크가 즉시 막히고 모든 데이터가 삭제됩니다. 되돌릴 수 없습니다.
data.type_slug: "확인을 위해 “{{.Slug}}” 입력"
data.wrong_slug: "삭제하지 않았습니다. 다음을 정확히 입력하세요: {{.Slug}}"
data.delete_button: 프로젝트 삭제
audit.person_exported: 한 사람의 기록을 내보냄
audit.person_forgotten: 한 사람을 익명화함
audit.person_erased: 한 사람을 삭제함
audit.keep_days_set: 이벤트 보관 일수를 설정함
audit.kept_for_ever: 이벤트를 영구 보관하도록 설정함
