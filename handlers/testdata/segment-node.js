// Sends a visit through Segment's own Node.js library. Arguments: a Turnout's URL and a secret key.
import { Analytics } from "@segment/analytics-node";

const [host, writeKey] = process.argv.slice(2);
if (new URL(host).hostname !== "127.0.0.1") throw new Error("this is for a Turnout on loopback");
const analytics = new Analytics({ writeKey, host, maxRetries: 0 });
analytics.on("error", (error) => {
  console.error(error.reason);
  process.exitCode = 1;
});

const start = Date.now() - 60_000;
const at = (/** @type {number} */ seconds) => ({ anonymousId: "a1", timestamp: new Date(start + seconds * 1000) });
const video = { session_id: "s1", asset_id: "v42" };
analytics.page({
  ...at(0),
  properties: { url: "https://example.com/watch?token=private", referrer: "https://search.naver.com/?query=private" },
  context: { userAgent: "Mozilla/5.0 (Windows NT 10.0; Win64; x64; rv:140.0) Gecko/20100101 Firefox/140.0", timezone: "Asia/Seoul" },
});
analytics.identify({ ...at(1), userId: "u1", traits: { plan: "paid" } });
analytics.track({ ...at(2), userId: "u1", event: "Video Content Started", properties: { ...video, position: 0 } });
analytics.track({ ...at(12), userId: "u1", event: "Video Content Playing", properties: { ...video, position: 10 } });
analytics.track({ ...at(13), userId: "u1", event: "content-like", properties: { content: "v42" } });
for (let i = 0; i < 2; i++) {
  analytics.track({ ...at(14), userId: "u1", messageId: "once", event: "Order Completed", properties: { total: 19.5, country: "Narnia" } });
}
await analytics.closeAndFlush();
