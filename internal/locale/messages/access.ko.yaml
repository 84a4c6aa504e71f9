access.needs_admin: 프로젝트의 관리자와 소유자만 할 수 있습니다.
access.needs_owner: 프로젝트의 소유자만 할 수 있습니다.
access.needs_operator: 이 서버의 운영자만 할 수 있습니다.
access.no_project: 참여 중인 프로젝트가 없습니다
access.no_project_hint: 프로젝트 소유자에게 초대를 요청하세요.
error.429: 잠시 기다려 주세요

nav.settings: 설정
settings.general: 일반
settings.project: 프로젝트
settings.slug: 링크와 API에서는 항상 “{{.Slug}}”입니다.
settings.dormancy: 휴면 전환 일수
settings.dormancy_hint: 이 기간 동안 활동이 없는 회원을 휴면 회원으로 셉니다. 변경하면 지난 기록에도 모두 적용됩니다.
settings.save: 저장
settings.saved: 저장했습니다.
settings.revoke: 폐기
settings.until: "{{.Time}}까지"
settings.bad_name: 이름은 1자 이상 {{.Most}}자 이하여야 합니다.
settings.bad_zone: "알 수 없는 시간대입니다: {{.Zone}}. Asia/Seoul과 같이 입력하세요."
settings.bad_dormancy: 휴면 전환 일수는 1 이상 {{.Most}} 이하의 정수여야 합니다.

team.title: 팀
team.hint: 이 프로젝트를 열 수 있는 사람들입니다.
team.role: 역할
team.viewer: 열람자
team.admin: 관리자
team.owner: 소유자
team.viewer_hint: 모든 보고서를 보고 내보냅니다.
team.admin_hint: 데이터, 카테고리, 키, 링크, 설정도 관리합니다.
team.owner_hint: 팀도 관리하고 프로젝트를 삭제할 수 있습니다.
team.operator: 이 서버의 운영자로, 모든 프로젝트에서 소유자 권한을 가집니다.
team.invite: 초대하기
team.invite_hint: 직접 전달할 링크가 만들어집니다. Turnout은 이메일을 보내지 않습니다.
team.create: 초대 링크 만들기
team.invited: "{{.Email}} 님에게 이 링크를 보내세요"
team.invited_hint: 7일 안에 한 번만 쓸 수 있습니다. 다시 볼 수 없으니 지금 복사하세요.
team.pending: 초대함
team.remove: 제외
team.remove_warning: 즉시 접근할 수 없게 됩니다. 이 사람이 만든 키와 공유 링크는 폐기할 때까지 계속 동작합니다.
team.bad_role: 열람자, 관리자, 소유자 중에서 고르세요.
team.last_owner: 프로젝트의 마지막 소유자는 나가거나 역할을 바꿀 수 없습니다. 먼저 다른 사람을 소유자로 지정하세요.
team.join: "{{.Name}}에 참여하기"
team.join_lead: "{{.Email}} 님을 {{.Role}} 역할로 초대합니다."
team.sign_in: 이 이메일로 로그인
team.choose_password: 사용할 비밀번호
team.accept: 초대 수락
team.link_expired: 만료되었거나 이미 사용 또는 폐기된 초대입니다. 새 초대를 요청하세요.

keys.title: API 키
keys.hint: 비밀 키는 백엔드용입니다. 페이지나 앱에는 절대 넣지 마세요.
keys.new: 새 키
keys.example: "예: 웹 서버"
keys.scope: 권한
keys.send: 전송
keys.read: 조회
keys.admin: 관리
keys.send_hint: 이벤트를 보내기만 합니다.
keys.read_hint: 통계를 조회하고 크리에이터 스튜디오 링크를 만듭니다.
keys.admin_hint: 전송과 조회는 물론 카테고리 변경, 개인 데이터 내보내기와 삭제도 합니다.
keys.create: 키 만들기
keys.made: 새 키
keys.made_hint: 다시 볼 수 없으니 지금 안전한 곳에 보관하세요.
keys.bad_scope: 전송, 조회, 관리 중에서 고르세요.
keys.revoke_warning: 이 키와 이 키로 만든 스튜디오 링크를 즉시 쓸 수 없게 됩니다.

audit_log.title: 감사 로그
audit_log.hint: 누가 무엇을 바꿨는지 보여 줍니다. 시각은 {{.Zone}} 기준입니다.
audit_log.none: 아직 변경 내역이 없습니다
audit_log.none_hint: 설정, 팀, 키, 링크, 데이터의 변경 내역이 여기에 표시됩니다.
audit_log.by_key: API 키 “{{.Name}}”
audit_log.older: 이전 내역
audit.project_created: 프로젝트 생성
audit.project_renamed: 프로젝트 이름 변경
audit.zone_changed: 시간대 변경
audit.dormancy_changed: 휴면 전환 일수 변경
audit.collecting_changed: 수집 설정 저장
audit.signing_secret_renewed: 서명 비밀 값 갱신
audit.ingest_rules_changed: 수집 규칙 저장
audit.invited_viewer: 열람자 초대
audit.invited_admin: 관리자 초대
audit.invited_owner: 소유자 초대
audit.invitation_revoked: 초대 폐기
audit.joined_as_viewer: 열람자로 참여
audit.joined_as_admin: 관리자로 참여
audit.joined_as_owner: 소유자로 참여
audit.made_viewer: 열람자로 변경
audit.made_admin: 관리자로 변경
audit.made_owner: 소유자로 변경
audit.teammate_removed: 팀에서 제외
audit.send_key_created: 전송 키 생성
audit.read_key_created: 조회 키 생성
audit.admin_key_created: 관리 키 생성
audit.key_revoked: 키 폐기
