// Talking to the server: the current view, sending a line, and the questions that come back.
export const $ = (selector, within = document) => within.querySelector(selector);
export const table = Object.assign(new EventTarget(), { view: null, pages: 1, everyone: false });

export async function call(url, body) {
  const options = body && { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  try {
    const response = await fetch(url, options);
    const isJson = response.headers.get("Content-Type") === "application/json";
    return isJson ? await response.json() : { error: await response.text() };
  } catch {
    return { error: "The server did not answer. Check that `fightlog serve` is running, and look at the timeline before trying again." };
  }
}

export function say(text, isError = false) {
  const inDialog = [...document.querySelectorAll("dialog[open] .error")].pop();
  if (isError && inDialog) {
    inDialog.textContent = text;
    return;
  }
  $("#reply").textContent = text;
  $("#said").hidden = !text;
  $("#said").classList.toggle("refused", isError);
}

export function open(dialog) {
  $(".error", dialog)?.replaceChildren();
  if (!dialog.open) dialog.showModal();
}

let refreshes = 0;
export async function refresh() {
  const mine = ++refreshes;
  const view = await call(`/view?pages=${table.pages}${table.everyone ? "&everyone" : ""}`);
  if (view.error) return say(view.error, true);
  if (mine < refreshes && table.view && view.entry <= table.view.entry) return;
  const before = table.view;
  table.view = view;
  table.dispatchEvent(new CustomEvent("view", { detail: before }));
}

const requestId = () => crypto.getRandomValues(new Uint32Array(3)).join("-");

function ask(question) {
  const dialog = $("#question");
  const confirming = question.kind === "confirm";
  $("#asked").textContent = confirming ? question.hint : question.text;
  $("#changes").textContent = confirming ? question.text : "";
  $("#hint").textContent = question.hint;
  $("#agree").textContent = confirming ? "Confirm" : "Go on";
  $("#answering").hidden = confirming;
  $("#answer").value = "";
  open(dialog);
  $(confirming ? "#agree" : "#answer").focus();
  return new Promise((resolve) => {
    const request = requestId();
    // The close event comes late: if the dialog is open again for the next question, ignore it.
    dialog.onclose = () => dialog.open || resolve({ abandoned: true });
    $("form", dialog).onsubmit = async (event) => {
      event.preventDefault();
      const outcome = await call("/answer", { question, request, text: $("#answer").value });
      if (outcome.error) return say(outcome.error, true);
      resolve(outcome);
      if (!outcome.question) dialog.close();
    };
  });
}

async function carryOut(line) {
  document.body.setAttribute("aria-busy", "true");
  try {
    let outcome = await call("/do", { line, seen: table.view.entry, request: requestId() });
    while (outcome.question) outcome = await ask(outcome.question);
    if (!outcome.abandoned) say(outcome.error ?? outcome.text, Boolean(outcome.error));
    await refresh();
    return !(outcome.error || outcome.abandoned);
  } finally {
    document.body.removeAttribute("aria-busy");
  }
}

// Resolves to whether the line was carried out. While another is being sent, a typed line is queued.
// A form is not sent at all, because it was filled in for a board that is about to change.
let underWay = null;
export async function send(line) {
  if (!table.view) return false;
  if (underWay && typeof line !== "string") {
    underWay.then((done) => done && say(`${$("#reply").textContent}\nThat was still under way, so the ${line.verb} after it was not sent.`));
    return false;
  }
  const mine = (underWay = underWay ? underWay.then((done) => done && carryOut(line)) : carryOut(line));
  const done = await mine;
  if (underWay === mine) underWay = null;
  return done;
}

export function onSubmit(form, handler) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    handler(event);
  });
}
