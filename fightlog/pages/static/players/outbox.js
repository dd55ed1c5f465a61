// Sending from a phone. A request is kept, and sent again until the server answers, which counts it once.
import { storedInTab } from "../common/dom.js";
import { call } from "../common/server.js";
import { warn } from "../common/stream.js";

const RETRY_MS = 1500;
const PATIENCE_MS = 5000;
const UNSENT = "Your action is kept, and is sent again until it is answered.";

// A connection that is cut may give no error for minutes.
const inTime = () => ({ signal: AbortSignal.timeout(PATIENCE_MS) });

async function untilAnswered(url, body) {
  for (;;) {
    const outcome = await call(url, body, inTime());
    warn("outbox", outcome.code === "silent" ? UNSENT : "");
    if (outcome.code !== "silent") return outcome;
    await new Promise((done) => setTimeout(done, RETRY_MS));
  }
}

// The interface takes lines, so the server first writes each form out as one.
async function carriedOut(url, body) {
  if (url !== "/api/submit") return untilAnswered(url, body);
  const lines = [];
  for (const line of [body.line, ...body.first]) {
    const written = typeof line === "string" ? { line } : await untilAnswered("/api/line", { line });
    if (written.error) return written;
    lines.push(written.line);
  }
  return untilAnswered("/api/do", { ...body, line: lines[0], first: lines.slice(1) });
}

// It is stored first, since a sleeping phone may close the page.
export async function deliver(url, body) {
  storedInTab.outbox = JSON.stringify([url, body]);
  const outcome = await carriedOut(url, body);
  delete storedInTab.outbox;
  return outcome;
}

export const sendWhatWasKept = () => storedInTab.outbox && deliver(...JSON.parse(storedInTab.outbox));
