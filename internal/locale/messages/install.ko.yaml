install.snippet: 트래커 추가
install.snippet_hint: 모든 페이지의 <head> 안에 넣으세요.
install.waiting: 첫 이벤트를 기다리는 중…
install.arrived: 이벤트가 들어오고 있습니다.
install.open: 대시보드 열기
