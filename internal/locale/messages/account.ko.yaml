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
