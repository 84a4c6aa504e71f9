account.sign_in: 로그인
account.sign_out: 로그아웃
account.email: 이메일
account.password: 비밀번호
account.password_hint: "{{.Least}}자 이상 입력하세요."
account.wrong: 이메일 또는 비밀번호가 맞지 않습니다.
account.bad_email: you@example.com 형식의 이메일 주소를 입력하세요.
account.bad_password: 비밀번호는 {{.Least}}자 이상 {{.Most}}자 이하여야 합니다.
account.none_yet: 아직 계정이 없습니다. 서버를 시작할 때 출력된 설정 링크를 여세요.
account.setup: Turnout에 오신 것을 환영합니다
account.setup_lead: 첫 계정을 만드세요. 이 계정으로 Turnout 전체를 관리합니다.
account.create: 계정 만들기
account.link_expired: 만료되었거나 이미 사용한 링크입니다. Turnout을 다시 시작해 새 링크를 받거나 로그인하세요.
account.throttled: 비밀번호를 너무 여러 번 틀렸습니다. {{.Minutes}}분 뒤에 다시 시도하세요.
account.title: 계정
account.change: 비밀번호 변경
account.change_hint: 변경하면 다른 모든 브라우저에서 로그아웃됩니다.
account.changed: 비밀번호를 변경했습니다.
account.current_password: 현재 비밀번호
account.new_password: 새 비밀번호
account.wrong_password: 현재 비밀번호가 맞지 않습니다.
account.logins: 로그인한 브라우저
account.since: "{{.Time}}에 로그인"
account.this_browser: 현재 브라우저
account.unknown_device: 알 수 없는 브라우저
account.delete: 계정 삭제
account.delete_hint: 모든 프로젝트에서 나가게 됩니다. 프로젝트의 데이터는 그대로 남습니다.
account.delete_for_good: 계정을 영구 삭제
account.last_operator: 이 서버의 유일한 운영자입니다. 먼저 “turnout account operator” 명령으로 다른 운영자를 지정하세요.
