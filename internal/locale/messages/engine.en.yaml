engine.label: Engine
engine.hint: Where the numbers are worked out. Both give the same answers, and PostgreSQL steps in while ClickHouse is down or behind.
engine.default: The server’s default ({{.Engine}})
engine.postgresql: PostgreSQL
engine.clickhouse: ClickHouse
engine.stood_in: "Engine: {{.Name}}, in place of {{.Asked}}"
engine.bad: Choose one of the listed engines.
audit.engine_changed: Changed the engine
