engine.label: 엔진
engine.hint: 수치를 계산하는 곳입니다. 어느 쪽이든 결과는 같으며, ClickHouse가 멈추거나 뒤처진 동안에는 PostgreSQL이 대신 계산합니다.
engine.default: 서버 기본값 ({{.Engine}})
engine.postgresql: PostgreSQL
engine.clickhouse: ClickHouse
engine.stood_in: "엔진: {{.Name}} ({{.Asked}} 대신)"
engine.bad: 목록에 있는 엔진 중 하나를 선택하세요.
audit.engine_changed: 엔진 변경
