// Asking the server. A failure is an answer like any other, with an `error` for people and a `code`.
export const SILENT =
  "The server did not answer. Check that Fightlog is still running, and look at the timeline before trying again.";

// What goes with every request: a seat's page puts its token here.
export const credentials = {};

export const request = (url, body, more) =>
  fetch(url, {
    method: body ? "POST" : "GET",
    headers: { ...credentials, ...(body && { "Content-Type": "application/json" }) },
    body: JSON.stringify(body),
    ...more,
  });

/** @type {import("../../api").Call} */
export async function call(url, body, more = {}) {
  try {
    const response = await request(url, body, more);
    const type = response.headers.get("Content-Type") ?? "";
    if (type === "application/json") return await response.json();
    // A proxy answers for a server that it can't reach, and in HTML. Ours refuses a wrong token in plain text.
    if (response.status >= 500) return { error: SILENT, code: "silent" };
    const proxys = `The proxy or tunnel refused that: ${response.status} ${response.statusText}`;
    return { error: type.startsWith("text/plain") ? await response.text() : proxys, code: "not-allowed" };
  } catch {
    return { error: SILENT, code: "silent" };
  }
}

// Wraps requests of which only the newest matters. An overtaken one resolves to null.
/** @returns {<T>(answer: Promise<T>) => Promise<T | null>} */
export function newestOnly() {
  let asked = 0;
  return async (answer) => {
    const mine = ++asked;
    const value = await answer;
    return mine === asked ? value : null;
  };
}

export async function base64(blob) {
  const reader = new FileReader();
  await new Promise((done) => Object.assign(reader, { onloadend: done }).readAsDataURL(blob));
  return reader.result?.split(",")[1] ?? "";
}
