nav.console: 쿼리 콘솔
console.query: 쿼리
console.hint: Turnout 쿼리 API의 JSON을 입력하세요. queryType이 있으면 Druid 쿼리로 실행합니다.
console.examples: "{{.API}} 예제"
console.example_daily: 일별 방문자
console.example_content: 인기 콘텐츠
console.example_filter: 필터 사용
console.example_members: 요금제별 회원
console.run: 실행
console.curl: curl로 보내기
console.curl_hint: KEY에 읽기 권한이 있는 비밀 키를 넣으세요. 키는 관리자가 설정에서 만듭니다.
console.answer: 응답
console.engine: "엔진: {{.Name}}"
console.took: "{{.Millis}}ms"
console.cut: 응답의 앞부분만 표시했습니다. limit을 줄이거나, 전체를 보려면 curl로 보내세요.
console.not_run: 아직 실행한 쿼리가 없습니다
console.not_run_hint: 예제를 고르거나 쿼리를 작성한 뒤 실행을 누르세요.
console.no_events: 이 프로젝트에는 아직 이벤트가 없습니다
console.no_events_hint: 쿼리는 실행되지만, 트래커를 설치하거나 파일을 가져오기 전에는 결과가 없습니다.
reference.title: API 레퍼런스
reference.operations: 엔드포인트
reference.hint: "슬래시로 시작하지 않는 경로는 {{.Prefix}} 아래에 있습니다. 비밀 키는 Authorization: Bearer KEY로 보내세요."
reference.parameters: 매개변수
reference.body: 본문
reference.reply: 응답 {{.Status}}
reference.refusal: "오류 응답:"
reference.objects: 객체
reference.required: 필수
reference.one_of: "허용 값:"
reference.example: "예:"
