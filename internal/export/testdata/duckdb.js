// Runs each argument as SQL in DuckDB, and prints its rows as a line of JSON.
import { DuckDBInstance } from "@duckdb/node-api";

const instance = await DuckDBInstance.create(":memory:", { autoinstall_known_extensions: "false" });
const connection = await instance.connect();
for (const sql of process.argv.slice(2)) {
  console.log(JSON.stringify((await connection.runAndReadAll(sql)).getRowsJson()));
}
