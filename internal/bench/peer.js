// Answers each line of standard input, a statement as a JSON string, with its rows as a line of JSON.
import { createInterface } from "node:readline";

/** @type {Record<string, (path: string) => Promise<(sql: string) => Promise<unknown[][]>>>} */
const engines = {
  async DuckDB(path) {
    const { DuckDBInstance } = await import("@duckdb/node-api");
    const connection = await (await DuckDBInstance.create(path)).connect();
    return async (sql) => (await connection.runAndReadAll(sql)).getRowsJson();
  },
  async ClickHouse(path) {
    const session = new (await import("chdb")).Session(path);
    return async (sql) => {
      const lines = session.query(sql, "JSONCompactEachRow").split("\n");
      return lines.filter(Boolean).map((/** @type {string} */ line) => JSON.parse(line));
    };
  },
};

const run = await engines[process.argv[2]](process.argv[3]);
for await (const line of createInterface({ input: process.stdin })) {
  console.log(JSON.stringify(await run(JSON.parse(line))));
}
