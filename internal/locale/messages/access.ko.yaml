access.needs_admin: 프로젝트의 관리자와 소유자만 할 수 있습니다.
access.needs_owner: 프로젝트의 소유자만 할 수 있습니다.
access.needs_operator: 이 서버의 운영자만 할 수 있습니다.
