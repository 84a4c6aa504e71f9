// Serves chdb, which has no server of its own, as ClickHouse's HTTP interface: node serve.js HOST:PORT FOLDER
import { writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { Session } from "chdb";

const [address, folder] = process.argv.slice(2);
const session = new Session(join(folder, "data"));

/** @param {string} sql */
async function run(sql) {
  return (await session.queryAsync(sql, { format: "TabSeparated" })).bytes();
}

/** @param {string} table @param {Uint8Array} rows */
async function load(table, rows) {
  const file = join(folder, "rows");
  writeFileSync(file, rows);
  return rows.length > 0 ? run(`INSERT INTO ${table} FROM INFILE '${file}' FORMAT RowBinary`) : "";
}

/** @param {URLSearchParams} parameters @param {string} type @param {Buffer} body */
async function answer(parameters, type, body) {
  const settings = [...parameters].filter(([name]) => !/^(query|wait_end_of_query)$|_(structure|format)$/.test(name));
  await run(`SET max_execution_time = 0${settings.map(([name, value]) => `, ${name} = '${value}'`).join("")}`);
  const insert = parameters.get("query")?.match(/^INSERT INTO (\S+) FORMAT RowBinary$/);
  if (insert) return load(insert[1], body);
  if (!type.startsWith("multipart/")) return run(body.toString());

  const form = await new Response(body, { headers: { "content-type": type } }).formData();
  for (const [name, file] of form) {
    if (typeof file === "string") continue;
    await run(`CREATE OR REPLACE TEMPORARY TABLE ${name} (${parameters.get(`${name}_structure`)})`);
    await load(name, new Uint8Array(await file.arrayBuffer()));
  }
  return run(String(form.get("query")));
}

// There is one session, so statements take turns.
let turn = Promise.resolve();
const { hostname, port } = new URL(`http://${address}`);
createServer(async (request, response) => {
  const url = new URL(request.url ?? "", `http://${address}`);
  if (url.pathname === "/ping") return response.end("Ok.\n");
  const body = await buffer(request);
  turn = turn
    .then(() => answer(url.searchParams, request.headers["content-type"] ?? "", body))
    .then((reply) => void response.end(reply), (error) => void response.writeHead(500).end(String(error)));
}).listen(Number(port), hostname);
