metric.events: 이벤트
meaning.events: 중복을 뺀 모든 이벤트입니다.
metric.page_views: 페이지뷰
meaning.page_views: 페이지가 표시된 횟수입니다.
metric.views: 조회수
meaning.views: 재생이나 읽기가 시작된 횟수입니다.
metric.shares: 공유
meaning.shares: 콘텐츠가 공유된 횟수입니다.
metric.uploads: 업로드
meaning.uploads: 업로드된 콘텐츠 수입니다.
metric.likes: 좋아요
meaning.likes: 받은 좋아요에서 취소된 좋아요를 뺀 수입니다.
metric.visitors: 순 방문자
meaning.visitors: 로그인 여부와 관계없이 활동한 사람 수입니다.
metric.active_users: 활성 사용자
meaning.active_users: 로그인한 상태로 활동한 사람 수입니다.
metric.viewers: 시청자
meaning.viewers: 콘텐츠를 재생한 사람 수입니다.
metric.new_visitors: 신규 방문자
meaning.new_visitors: 이 기간에 처음으로 활동한 방문자입니다.
metric.returning_visitors: 재방문자
meaning.returning_visitors: 첫 세션이 끝난 뒤 다시 활동한 방문자입니다. 같은 기간에 신규 방문자이면서 재방문자일 수 있습니다.
metric.return_rate: 재방문율
meaning.return_rate: 방문자 가운데 재방문자의 비율입니다.
metric.new_members: 신규 회원
meaning.new_members: 가입한 사용자 수입니다.
metric.withdrawn_members: 탈퇴 회원
meaning.withdrawn_members: 탈퇴한 사용자 수입니다.
metric.watch_time: 시청 시간
meaning.watch_time: 콘텐츠를 실제로 재생한 시간의 합입니다.
metric.avg_watch_time: 평균 시청 시간
meaning.avg_watch_time: 조회 한 번당 시청 시간입니다.
metric.time_on_page: 페이지 체류 시간
meaning.time_on_page: 페이지가 화면에 보인 시간의 평균입니다. 알 수 없으면 다음 페이지까지의 시간을 씁니다.
metric.visits: 방문
meaning.visits: 페이지뷰나 재생이 있는 세션 수입니다. 30분 동안 활동이 없으면 세션이 끝납니다.
metric.pages_per_visit: 방문당 페이지
meaning.pages_per_visit: 방문 한 번의 평균 페이지뷰입니다.
metric.bounce_rate: 이탈률
meaning.bounce_rate: 페이지 하나만 보고 끝난 방문의 비율입니다.
metric.visit_duration: 방문 시간
meaning.visit_duration: 방문의 첫 이벤트부터 마지막 이벤트까지 걸린 평균 시간입니다.
metric.members: 회원
meaning.members: 기간이 끝나는 시점에 탈퇴하지 않은 가입자 수입니다.
metric.dormant_members: 휴면 회원
meaning.dormant_members: 기간이 끝나는 시점에 한동안 활동이 없던 회원 수입니다.
dimension.event_type: 이벤트 유형
dimension.page: 페이지
dimension.content: 콘텐츠
dimension.play_source: 재생 직전 페이지
dimension.days_since_debut: 첫 활동 후 일수
dimension.session_minutes: 세션 시작 후 분
dimension.user: 회원
dimension.country: 국가
dimension.region: 지역
dimension.city: 도시
dimension.device: 기기
dimension.browser: 브라우저
dimension.os: 운영체제
dimension.language: 언어
dimension.entry_page: 시작 페이지
dimension.exit_page: 종료 페이지
dimension.referrer: 유입 사이트
dimension.channel: 채널
dimension.utm_source: UTM 소스
dimension.utm_medium: UTM 매체
dimension.utm_campaign: 캠페인
dimension.title: 제목
dimension.category: 카테고리
dimension.category_tree: 카테고리(하위 포함)
dimension.category_then: 당시 카테고리
dimension.uploader: 크리에이터
dimension.member.plan: 요금제
dimension.member.gender: 성별
dimension.member.age: 연령
dimension.member.region: 거주 지역
value.channel.direct: 직접 방문
value.channel.search: 검색
value.channel.social: 소셜
value.channel.email: 이메일
value.channel.paid: 광고
value.channel.ai: AI 어시스턴트
value.channel.referral: 다른 사이트
value.device.Desktop: 데스크톱
value.device.Mobile: 모바일
value.device.Tablet: 태블릿
value.member.plan.trial: 체험
value.member.plan.free: 무료
value.member.plan.paid: 유료
value.member.gender.female: 여성
value.member.gender.male: 남성
value.member.gender.other: 기타
value.member.age.0-9: "10세 미만"
value.member.age.70+: "70대 이상"
value.member.age.10-19: "10대"
value.member.age.20-29: "20대"
value.member.age.30-39: "30대"
value.member.age.40-49: "40대"
value.member.age.50-59: "50대"
value.member.age.60-69: "60대"
unknown.referrer: 유입 사이트 없음
unknown.category: 카테고리 없음
unknown.category_tree: 카테고리 없음
unknown.category_then: 카테고리 없음
unknown.play_source: 이전 페이지 없음
