install.snippet: 이벤트 보내기
install.html: HTML
install.html_hint: 모든 페이지의 <head> 안에 넣으세요. 두 번째 스크립트는 data-turnout-content="ID"가 있는 <video>와 <audio>의 시청 시간을 잽니다. 필요 없으면 빼도 됩니다.
install.react: React
install.react_hint: 앱 최상위에서 한 번만 렌더링하세요. 경로가 바뀌면 자동으로 집계됩니다. 로그아웃할 때는 turnout.reset()을 호출하세요.
install.curl: curl
install.curl_hint: 이벤트 하나를 직접 보내 봅니다. 먼저 TURNOUT_SECRET_KEY에 프로젝트의 비밀 키를 넣으세요.
install.back_end: 백엔드
install.back_end_hint: 가입과 업로드는 서버에서 비밀 키로 보내야 합니다. 예시는 Node.js지만 어떤 HTTP 클라이언트든 됩니다. 호출이 실패하면 같은 이벤트 ID로 다시 보내세요.
install.segment: Segment
install.segment_hint: Segment 계정 없이도 Segment의 오픈 소스 라이브러리로 보낼 수 있습니다. 앱은 공개 키를 쓰며 HTTPS가 필요합니다.
install.live: 방금 들어온 이벤트
install.live_hint: 지난 하루 동안 들어온 최근 이벤트와 제외된 이벤트입니다. 시각은 {{.Zone}} 기준입니다.
install.waiting: 이벤트를 기다리는 중…
install.arrived: 이벤트가 들어오고 있습니다.
install.open: 대시보드 열기
install.way_beacon: 브라우저에서
install.way_keyed: 백엔드에서
install.way_app: 앱에서
outcome.stored: 저장됨
outcome.dropped: 규칙으로 제외
outcome.bot: 봇
outcome.invalid: 형식 오류
outcome.needs-secret: 비밀 키 필요
outcome.unsigned: 서명 오류
outcome.wrong-origin: 허용되지 않은 오리진
outcome.rate-limited: 한도 초과
outcome.too-large: 크기 초과
outcome.unavailable: 재전송 필요
