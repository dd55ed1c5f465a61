// Carrying out a line or a form, one at a time and for the board that was seen.
import { call } from "../common/server.js";
import { ask } from "./questions.js";

// Each page says here what it has seen, how it sends and catches up, and where it shows a reply.
/** @type {{ entry: Function, deliver: Function, refresh: Function, say: (outcome: object) => void }} */
export const page = { entry: () => 0, deliver: call, refresh: async () => {}, say: () => {} };

const BUSY = "The last action was still under way, so this was not sent. Look, and send it again.";
const requestId = () => crypto.getRandomValues(new Uint32Array(3)).join("-");
let underWay = null;

async function carryOut(url, body) {
  document.body.setAttribute("aria-busy", "true");
  const submit = () => page.deliver(url, { ...body, seen: page.entry(), request: requestId() });
  const again = async () => {
    await page.refresh();
    return submit();
  };
  try {
    const first = await submit();
    const outcome = first.question ? await ask(first.question, again) : first;
    const done = !outcome.error && !outcome.abandoned;
    await page.refresh({ isOwn: done });
    if (done) page.say(outcome);
    return { ...outcome, done };
  } finally {
    document.body.removeAttribute("aria-busy");
  }
}

// Resolves to `{ done }`, or to an `error` for the sender to show. What `queues` waits for its turn, and is
// given up if what came before it fails. Anything else was filled in for a board that is about to change.
export async function post(url, body, { queues = false } = {}) {
  if (underWay && !queues) return { error: BUSY };
  const inTurn = (earlier) => (earlier.done ? carryOut(url, body) : { abandoned: true });
  const mine = (underWay = underWay ? underWay.then(inTurn) : carryOut(url, body));
  const outcome = await mine;
  if (underWay === mine) underWay = null;
  return outcome;
}

// Several lines or forms count as one action: all or nothing, and one undo. What was `typed` is refused in the language.
export function send(lines, how) {
  const first = [lines].flat().filter(Boolean);
  return post("/api/submit", { line: first.pop(), first, ...(how?.typed && { typed: true }) }, how);
}

// For a button that has no form to show a refusal in.
export async function act(lines, how) {
  const outcome = await send(lines, how);
  if (outcome.error) page.say(outcome);
  return outcome;
}
