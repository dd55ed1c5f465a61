// Asking the server. A failure is an answer like any other, with an `error`.
export const SILENT =
  "The server did not answer. Check that `fightlog serve` is running, and look at the timeline before trying again.";

// What goes with every request: a seat's page puts its token here.
export const credentials = {};

export const request = (url, body, more) =>
  fetch(url, {
    method: body ? "POST" : "GET",
    headers: { ...credentials, ...(body && { "Content-Type": "application/json" }) },
    body: JSON.stringify(body),
    ...more,
  });

export async function call(url, body, more = {}) {
  try {
    const response = await request(url, body, more);
    const isJson = response.headers.get("Content-Type") === "application/json";
    return isJson ? await response.json() : { error: await response.text() };
  } catch {
    return { error: SILENT, isSilent: true };
  }
}

// Wraps requests of which only the newest matters. An overtaken one resolves to null.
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
