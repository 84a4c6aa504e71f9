project.all: 프로젝트
project.new: 새 프로젝트
project.none: 아직 프로젝트가 없습니다
project.none_hint: 프로젝트 하나에 사이트나 앱 하나의 통계를 담습니다.
project.name: 이름
project.slug: 짧은 이름
project.slug_hint: 링크와 API에 쓰입니다. 영문 소문자, 숫자, -, _만 쓸 수 있습니다.
project.zone: 시간대
project.zone_hint: 프로젝트의 하루를 나누는 기준입니다. 보는 사람마다 다른 시간대를 고를 수 있습니다.
project.create: 프로젝트 만들기
project.created: "{{.Name}} 프로젝트를 만들었습니다"
project.secret_key: 비밀 키
project.secret_key_hint: 백엔드에서 이벤트를 보내고 조회할 때 씁니다. 한 번만 표시되니 지금 안전한 곳에 보관하세요.
project.continue: 설치 계속하기
