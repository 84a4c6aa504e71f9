share.title: 공유 링크
share.hint: 링크가 있으면 계정 없이 읽기 전용 대시보드를 볼 수 있습니다. 개별 회원과 크리에이터, 속성은 표시되지 않습니다.
share.new: 새 링크
share.example: "예: 파트너사"
share.password_hint: 선택 사항입니다. {{.Least}}자 이상 입력하세요.
share.last_day: 마지막 날
share.last_day_hint: 선택 사항입니다. {{.Zone}} 기준으로 이 날이 지나면 만료됩니다.
share.locks: 고정 필터
share.locks_hint: 선택 사항입니다. 보는 사람은 범위를 좁힐 수만 있습니다. 값은 API와 같은 표기로 입력하세요(한국은 KR). 조건이 같은 행은 둘 중 하나만 맞아도 됩니다.
share.no_lock: 필터 없음
share.value: 값
share.op_is: 일치
share.op_not: 제외
share.op_starts_with: 시작
share.op_contains: 포함
share.or: " 또는 "
share.create: 링크 만들기
share.made: 링크를 만들었습니다.
share.expired: 만료됨
share.revoke_warning: 누구도 이 링크를 더는 열 수 없게 됩니다.
share.bad_last_day: 마지막 날은 오늘 이후의 날짜여야 합니다.
share.bad_lock: 고정 필터의 각 행에는 항목, 조건, 값이 모두 필요합니다.
share.only: "이 링크의 고정 필터: {{.Locks}}"
share.locked: 비밀번호가 필요한 대시보드입니다
share.open: 대시보드 열기
share.wrong: 비밀번호가 맞지 않습니다.
share.ended_title: 더 이상 쓸 수 없는 링크입니다
share.ended: 만료되었거나 폐기되었습니다. 공유한 사람에게 새 링크를 요청하세요.
nav.studio: 내 스튜디오
studio.ended: 원래 페이지를 새로 고치면 새 링크를 받을 수 있습니다.
studio.note: 내 콘텐츠만 표시됩니다. 시청자 보호를 위해 {{.Least}}명 미만인 그룹과 그 규모를 짐작하게 하는 그룹은 목록에서 뺍니다.
empty.small_groups: 시청자가 적어 표시할 수 없습니다. 기간을 늘려 보세요.
audit.share_link_created: 공유 링크 생성
audit.share_link_revoked: 공유 링크 폐기
