audit.category_created: 카테고리 생성
audit.category_renamed: 카테고리 이름 변경
audit.category_nested: 상위 카테고리 변경
audit.category_reordered: 카테고리 순서 변경
audit.category_archived: 카테고리 보관
audit.category_restored: 카테고리 복원
audit.category_merged: 카테고리 병합
audit.category_unmerged: 카테고리 병합 취소
audit.content_moved: 콘텐츠 이동
audit.content_released: 콘텐츠를 자동 분류로 되돌림
audit.category_rules_changed: 분류 규칙 변경
nav.library: 라이브러리
library.categories: 카테고리
library.categories_hint: 카테고리를 선택해 이름과 위치를 바꾸거나 병합, 보관할 수 있습니다. 지난 기록에도 바로 반영됩니다.
library.content: 콘텐츠
library.rules: 규칙
library.name: 이름
library.order: 순서
library.new_category: 새 카테고리
library.parent: 상위 카테고리
library.top_level: (최상위)
library.choose: 선택…
library.any: 전체
library.add: 추가
library.save: 저장
library.open: "{{.Name}} 열기"
library.move_up: "위로: {{.Name}}"
library.move_down: "아래로: {{.Name}}"
library.remove: "삭제: {{.Name}}"
library.no_categories: 아직 카테고리가 없습니다
library.no_categories_hint: 위에서 추가하세요. 업로드 이벤트에 적힌 카테고리는 자동으로 나타납니다.
library.unfiled: 카테고리가 없는 콘텐츠 {{.Count}}개
library.details: 이름과 위치
library.details_hint: 이름을 바꿔도 이전 이름으로 들어오는 이벤트는 계속 여기에 집계됩니다.
library.former_names: "이전 이름: {{.Names}}"
library.see_content: 콘텐츠 보기
library.see_numbers: 통계 보기
library.merge: 병합
library.merge_hint: 콘텐츠, 지난 기록, 하위 카테고리가 대상 카테고리로 옮겨집니다. 이 이름으로 들어오는 새 이벤트도 마찬가지입니다.
library.merge_into: 병합 대상
library.merged_into: "{{.Name}}에 병합됨"
library.merged_here: "여기에 병합된 카테고리:"
library.unmerge: 병합 취소
library.unmerge_hint: 병합을 취소하면 콘텐츠와 지난 기록은 돌아오지만 하위 카테고리는 돌아오지 않습니다.
library.archive: 보관
library.archived: 보관됨
library.archive_hint: 보관한 카테고리와 그 하위 카테고리는 선택 목록에서 빠집니다. 콘텐츠와 통계는 그대로 남습니다.
library.restore: 복원
library.part_of: 상위
library.includes: 하위 포함
library.own_only: 하위 카테고리 제외
library.search_in: 제목, 업로더 또는 ID
library.filed_by: 분류 방식
library.by_none: 카테고리 없음
library.by_admin: 관리자가 지정
library.by_event: 이벤트로 지정
library.by_rule: 규칙으로 지정
library.found: 콘텐츠 {{.Count}}개
library.no_content: 콘텐츠가 없습니다
library.no_content_hint: 검색 범위를 넓혀 보세요. 이벤트에 한 번이라도 나온 콘텐츠가 여기에 표시됩니다.
library.move_to: 이동할 카테고리
library.release: (이벤트와 규칙에 맡기기)
library.move_ticked: 선택 항목 이동
library.move_all: "{{.Count}}개 모두 이동"
library.none_chosen: 이동할 콘텐츠와 카테고리를 선택하세요.
library.new_rule: 새 규칙
library.rules_hint: 규칙은 이벤트에 카테고리가 없는 기존 콘텐츠와 새 콘텐츠를 분류합니다. 업로드나 수정 이벤트에 담긴 제목, 업로더, URL을 봅니다.
library.rules_order: 가장 먼저 일치하는 규칙이 적용됩니다.
library.rule: 규칙
library.rule_field: 항목
library.rule_op: 조건
library.rule_value: 값
library.rule_to: 분류할 카테고리
library.field_title: 제목
library.field_uploader: 업로더
library.field_url: URL
library.op_contains: 포함
library.op_starts_with: 앞부분 일치
library.op_is: 일치
library.op_matches: 정규식 일치
library.test_contains: "{{.Field}}: “{{.Value}}” 포함"
library.test_starts_with: "{{.Field}}: “{{.Value}}” 앞부분 일치"
library.test_is: "{{.Field}}: “{{.Value}}” 일치"
library.test_matches: "{{.Field}}: 정규식 “{{.Value}}” 일치"
library.preview: 미리 보기
library.would_file: 이 규칙은 콘텐츠 {{.Count}}개를 {{.Name}} 카테고리로 분류합니다. 아직 저장되지 않았습니다.
library.no_rules: 아직 규칙이 없습니다
library.no_rules_hint: 위에서 미리 보기로 무엇이 분류될지 확인해 보세요.
library.done_saved: 저장했습니다.
library.done_created: 카테고리를 추가했습니다.
library.done_moved: 콘텐츠 {{.Count}}개를 이동했습니다.
