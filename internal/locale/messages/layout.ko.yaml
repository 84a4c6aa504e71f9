layout.language_name: 한국어
layout.language: 언어
layout.skip: 본문으로 건너뛰기
layout.navigation: 주 메뉴
layout.copy: 복사
layout.copied: 복사됨
nav.install: 설치
error.home: 처음 화면으로
error.400: 처리할 수 없는 요청입니다
error.401: 로그인해야 볼 수 있습니다
error.403: 권한이 없습니다
error.404: 페이지를 찾을 수 없습니다
error.500: 문제가 발생했습니다
error.503: 지금은 Turnout을 사용할 수 없습니다
error.504: 시간이 너무 오래 걸렸습니다
