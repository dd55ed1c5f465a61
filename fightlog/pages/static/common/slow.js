// Work that takes the server seconds, such as a forecast. It tells its progress, and ends when the request does.
//
// A browser allows six connections to a server. So each kind of work has one, for which all its requests queue,
// those of other tabs too where the browser has locks.
import { h } from "./dom.js";
import { SILENT, request } from "./server.js";

// The first of a run of clicks asks at once, and the rest only when it has settled.
const [RUN_MS, SETTLE_MS] = [1000, 300];
const queues = new Map();

function inTurn(kind, work) {
  if (navigator.locks) return navigator.locks.request(`slow ${kind}`, work);
  queues.set(kind, (queues.get(kind) ?? Promise.resolve()).then(work));
  return queues.get(kind);
}

async function* messagesOf(response) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
    const lines = piece.value.split("\n");
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop();
    yield* lines.filter((line) => line.startsWith("data: {")).map((line) => JSON.parse(line.slice("data: ".length)));
  }
}

// Resolves to an `answer`, to a `refusal` where there can be none, or to an `error` where another try may do.
export async function slowly(url, body, signal, onProgress) {
  try {
    const response = await request(url, body, { signal });
    if (!response.ok) return { error: (await response.json()).error };
    for await (const { done, answer, so_far, error, code } of messagesOf(response)) {
      if (answer) return { answer };
      if (error) return code === "file-problem" ? { error } : { refusal: error };
      onProgress(done, so_far);
    }
  } catch {
    // It was cut short.
  }
  return { error: SILENT };
}

// One slow answer, kept up to date. A view calls `ask` each time that it is drawn.
export class Slow {
  outcome = {}; // the latest, which may be out of date
  done = null; // from 0 to 1, once the server has been at work for a moment
  soFar = null; // an estimate of the answer that is wanted, while it firms up
  isStopped = false;
  #wanted = null;
  #answered = null;
  #asking = null;
  #askedAt = -Infinity;

  // Work that `finishes` goes on when the fight changes, since steady play might otherwise never let it end.
  constructor(kind, { redraw, isWanted = () => true, finishes = false }) {
    Object.assign(this, { kind, redraw, isWanted, finishes });
  }

  get isCurrent() {
    return this.#answered === this.#wanted;
  }

  // `version` names the fight as the page has it.
  ask(version, url, body) {
    if (version !== this.#wanted && !this.finishes) {
      this.cancel();
      // An estimate that was cut short is still the latest.
      if (this.soFar) [this.outcome, this.#answered, this.soFar] = [{ answer: this.soFar }, null, null];
    }
    this.#wanted = version;
    if (!this.isCurrent && !this.#asking && !this.isStopped) this.#work(version, url, body);
    return this;
  }

  cancel() {
    this.#asking?.abort();
    this.#asking = this.done = null;
  }

  stop() {
    this.cancel();
    this.isStopped = true;
  }

  goOn() {
    this.isStopped = false;
    if (this.outcome.error) [this.outcome, this.#answered] = [{}, null];
  }

  async #work(version, url, body) {
    const { signal } = (this.#asking = new AbortController());
    const goesOn = () => {
      if (!signal.aborted && !this.isWanted()) this.cancel();
      return !signal.aborted;
    };
    let heard = 0;
    const onProgress = (done, soFar) => {
      if (!goesOn() || (!soFar && (!heard++ || done === this.done))) return;
      [this.done, this.soFar] = [done, soFar ?? this.soFar];
      this.redraw();
    };
    const isInARun = this.finishes || performance.now() - this.#askedAt < RUN_MS;
    this.#askedAt = performance.now();
    await new Promise((settled) => setTimeout(settled, isInARun ? SETTLE_MS : 0));
    const outcome = await inTurn(this.kind, () => goesOn() && slowly(url, body, signal, onProgress));
    if (signal.aborted) return;
    [this.outcome, this.#answered, this.#asking, this.done, this.soFar] = [outcome, version, null, null, null];
    this.redraw();
  }
}

// A line that says how the work stands, with the one button that fits. `what` names the work.
export function workView(what, { doing, done, isStopped, error }, onStop, onGoOn) {
  const isIdle = isStopped || error;
  const [label, onclick] = isIdle ? [error ? "Try again" : "Go on", onGoOn] : ["Stop", onStop];
  return h(
    "div.work",
    h("span.soft", { title: error }, error ? `No ${what}. ${error}` : isStopped ? `The ${what} is stopped.` : doing),
    !isIdle && h("progress", { "aria-label": `Progress of the ${what}`, max: 100, value: Math.round(100 * done) }),
    h("button.once", { "aria-label": isIdle ? `${label} with the ${what}` : `Stop the ${what}`, onclick }, label),
  );
}

// The same for one `Slow`.
export function slowView(what, doing, slow) {
  const then = (act) => () => {
    act();
    slow.redraw();
  };
  const error = slow.isCurrent ? slow.outcome.error : undefined;
  return workView(
    what,
    { doing, done: slow.done, isStopped: slow.isStopped, error },
    then(() => slow.stop()),
    then(() => slow.goOn()),
  );
}
