nav.collecting: 수집
collecting.save: 저장
collecting.saved: 저장했습니다.
collecting.too_many: 목록에는 최대 {{.Most}}개까지 넣을 수 있습니다.
collecting.origins: 허용할 오리진
collecting.origins_hint: https://example.com이나 https://*.example.com처럼 한 줄에 하나씩 적으세요. 이 사이트에서만 이벤트를 보낼 수 있습니다. 비워 두면 모두 허용합니다.
collecting.origins_problem: "올바른 오리진이 아닙니다: {{.Entry}}. 경로 없이 https://example.com처럼 적으세요."
collecting.domains: 자체 도메인
collecting.domains_hint: "예: example.com. 이 도메인과 하위 도메인은 유입 경로로 세지 않습니다. 바꾸면 과거 데이터에도 적용됩니다."
collecting.domains_problem: "올바른 도메인이 아닙니다: {{.Entry}}. example.com처럼 적으세요."
collecting.parameters: 페이지 매개변수
collecting.parameters_hint: /watch?v=1과 /watch?v=2가 서로 다른 페이지라면 v를 적으세요. 나머지 매개변수는 저장하지 않습니다. 바꾼 뒤에는 설치 코드를 다시 복사하세요.
collecting.parameters_problem: "올바른 매개변수 이름이 아닙니다: {{.Entry}}. /watch?v=1이라면 v만 적으세요."
collecting.passive: 활동으로 세지 않는 이벤트 유형
collecting.passive_hint: "예: renewal. 자동 갱신처럼 사용자가 직접 하지 않은 일이어서 방문자로 세지 않습니다. 바꾸면 과거 데이터에도 적용됩니다."
collecting.passive_problem: "이벤트 유형이 너무 깁니다: {{.Entry}}"
collecting.signed: 사용자 서명
collecting.signed_hint: 공개 키는 누구나 볼 수 있어 다른 회원의 이름으로 이벤트를 보낼 수 있습니다. 이를 막으려면 먼저 서버에서 사용자 ID에 서명한 뒤 이 설정을 켜세요.
collecting.signed_require: 브라우저와 앱에서 온 이벤트의 사용자에 서명이 없으면 거부
collecting.secret: 서명용 비밀 값 보기
collecting.renew: 비밀 값 새로 만들기
collecting.renew_hint: 지금까지 만든 서명을 모두 무효화
collecting.one_address: 최근 트래픽이 모두 사설 주소 하나에서 들어오고 있습니다.
collecting.one_address_hint: Turnout이 프록시 뒤에 있다면 프록시 주소를 TURNOUT_TRUSTED_PROXIES에 넣으세요. 그 전까지는 지역이 부정확하고, 쿠키 없는 방문자가 하나로 합쳐지며, 모두가 전송 한도 하나를 나눠 씁니다.
rules.title: 규칙
rules.hint: 한 줄에 하나씩 적으세요. 어느 경로로 들어오든 새 이벤트마다 순서대로 적용됩니다.
rules.none: 아직 규칙이 없습니다. 아래 예시를 참고하세요.
rules.try: 샘플로 시험
rules.unsaved: 아직 저장하지 않은 규칙입니다.
rules.unreadable: "저장하지 않았습니다: {{.Problem}}"
rules.sample: 샘플 이벤트
rules.sample_hint: 백엔드에서 보내는 형식입니다. 샘플은 저장되지 않습니다.
rules.would_store: 이 이벤트는 저장됩니다.
rules.would_drop: 이 이벤트는 제외됩니다.
rules.would_refuse: "이 이벤트는 거부됩니다: {{.Reason}}"
rules.line: "{{.Number}}행"
rules.never_stored: 읽기만 하고 저장하지 않음
rules.help: 규칙으로 할 수 있는 일
rules.help_hint: 어느 규칙이든 끝에 “if price gt 100 and not user exists” 같은 조건을 붙일 수 있습니다. 쓸 수 있는 비교는 is, contains, starts_with, matches, in, gt, gte, lt, lte, exists입니다.
rules.example_drop: 조건에 맞는 이벤트를 제외합니다.
rules.example_range: 사무실 같은 특정 주소 대역을 제외합니다.
rules.example_age: 오래된 이벤트를 제외합니다.
rules.example_rename: 필드 이름을 바꿉니다.
rules.example_set: 필드에 값을 넣습니다.
rules.example_remove: 필드를 지웁니다. 끝에 *를 붙이면 그렇게 시작하는 필드가 모두 해당됩니다.
rules.example_hash: 값을 키 기반 해시로 바꿉니다. 집계는 그대로 할 수 있습니다.
rules.example_truncate: 앞부분 글자만 남깁니다.
rules.example_pattern: 정규식의 이름 있는 그룹을 필드로 만듭니다.
rules.example_json: JSON 텍스트를 필드로 만듭니다.
rules.example_pairs: a=1 b=2 같은 텍스트를 필드로 만듭니다.
rules.example_throttle: 정해진 빈도를 넘는 이벤트를 제외합니다.
