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
