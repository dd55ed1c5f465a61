// A verb's form, drawn from what the server says of its fields. The same one makes, corrects and inserts.
import { capital, h, prose } from "../common/dom.js";
import { call, newestOnly } from "../common/server.js";
import { afterLoading, errorLine, footer, openDialog } from "./dialog.js";
import { fieldView } from "./fields.js";
import { act, page, send } from "./sending.js";
import { previewView, sheet } from "./sheet.js";

const SHEETS = ["add", "edit", "revise"];
const TITLES = { add: "Add a combatant", edit: "Change the sheet, from now on", end: "End the fight", aid: "First aid" };
let made = 0;

// Advice as buttons. `retry` is given the values that a remedy would change.
// In a correction, what should have come first is to go before the entry `insert`, and not into today's turn.
export function remediesView({ remedies = [] }, retry, actor, insert = 0) {
  function take({ line, verb, about, values = {} }) {
    if (line) return act(insert ? `insert ${insert} ${line}` : line);
    return verb ? openForm(verb, { values: { actor, ...values }, of: about ? [about] : [], insert }) : retry(values);
  }
  const button = (remedy) => h("button.once", { onclick: () => take(remedy) }, remedy.label);
  return remedies.length > 0 && h("div.line.remedies", remedies.map(button));
}

export const refusalView = (outcome, ...how) => [errorLine(outcome?.error), remediesView(outcome ?? {}, ...how)];

export class Form {
  id = `form-${++made}`;
  pairs = {};
  redraw = () => {};
  onDone = () => {};
  #line = "";
  #meaning = "";
  #preview = null;
  #refusal = null;
  #isSending = false;
  #newest = newestOnly();

  // `fix` or `insert` is an entry's number, and `fix` may be a list of them. `first` gives any lines that are to go before it.
  // `mayRoll` says that a newcomer can roll initiative for a place.
  /** @param {object} spec @param {{ values?: object, fix?: number | string, insert?: number, first?: Function, needless?: string[], mayRoll?: boolean }} how */
  constructor(spec, { values = {}, fix = 0, insert = 0, first = () => [], needless = [], mayRoll = false } = {}) {
    const own = Object.entries(values).filter(([key, value]) => value && spec.fields.some((field) => field.key === key));
    Object.assign(this, { fix, insert, first, mayRoll, values: { ...spec.values, ...Object.fromEntries(own) } });
    this.spec = { ...spec, fields: spec.fields.filter((field) => !needless.includes(field.key)) };
    this.prefilled = new Set(Object.keys(this.values));
    this.byHand = SHEETS.includes(spec.verb) && sheet;
    this.#showLine();
  }

  filled() {
    const { spec, values, fix, insert } = this;
    return { verb: spec.verb, values, fix, insert, ...(spec.amends && { former: spec.values }) };
  }

  set(changes) {
    this.values = { ...this.values, ...(this.byHand ? this.byHand.adjust(this, changes) : changes) };
    this.#refusal = null;
    this.redraw();
    this.#showLine();
  }

  async #showLine() {
    const answer = await this.#newest(call("/api/line", { line: this.filled() }));
    if (!answer) return;
    this.#line = answer.line ?? "";
    this.#meaning = answer.meaning ?? "";
    this.#preview = answer.sheet;
    this.redraw();
  }

  // Sends the form itself, or else other lines whose refusal belongs here.
  async submit(lines = [...this.first(), this.filled()]) {
    if (this.#isSending) return;
    this.#isSending = true;
    const outcome = await send(lines);
    this.#isSending = false;
    if (outcome.done) return this.onDone();
    this.refuse(outcome);
  }

  refuse(outcome) {
    this.#refusal = outcome;
    this.redraw();
  }

  fields() {
    const isMain = (field) => field.is_main || this.prefilled.has(field.key);
    const plain = (fields) =>
      h(
        "div.fields",
        fields.map((field) => fieldView(field, this)),
      );
    const { main, placed } = this.byHand ? this.byHand.layout(this) : { main: plain(this.spec.fields.filter(isMain)) };
    const rest = this.spec.fields.filter((field) => (placed ? !placed.includes(field.key) : !isMain(field)));
    const isGiven = rest.some((field) => this.values[field.key]);
    return [
      main,
      rest.length > 0 && h("details.more", h("summary", `More options${isGiven ? ", some of them given" : ""}`), plain(rest)),
    ];
  }

  // What is said about it: its refusal, and the line that it stands for.
  remarks() {
    const retry = (values) => {
      this.pairs = {};
      this.set(values);
      this.submit();
    };
    return [
      this.#preview && previewView({ ...this.#preview, ...(this.#refusal && { notes: [] }) }),
      refusalView(this.#refusal, retry, this.values.actor, parseInt(this.fix) || this.insert),
      this.#meaning && !this.#refusal && h("p.told.meaning", { role: "status" }, prose(this.#meaning)),
      h("p.stands-for", this.#line && ["As a line: ", h("code", this.#line)]),
    ];
  }

  // Joins it to a dialog that shows it.
  within(dialog) {
    this.redraw = dialog.redraw;
    this.onDone = () => {
      this.isDone = true;
      dialog.close();
    };
    return dialog.closed.then(() => Boolean(this.isDone));
  }
}

export function fetchForm(verb, { of = [], fix = 0, insert = 0 } = {}) {
  const query = new URLSearchParams([...of.map((each) => ["of", each]), ...(fix || insert ? [["before", fix || insert]] : [])]);
  if (fix) query.set("replacing", "");
  return call(`/api/form/${encodeURIComponent(verb)}?${query}`);
}

// By verb, what a page opens in place of the generated form, unless the past is being corrected.
/** @type {Record<string, (how: any) => unknown>} */
export const madeForms = {};

// Resolves, once its dialog has closed, to whether it was carried out.
export function openForm(verb, how = {}) {
  return madeForms[verb] && !how.fix && !how.insert ? madeForms[verb](how) : openGenerated(verb, how);
}

export function openGenerated(verb, how) {
  const open = (spec) => {
    const form = new Form(spec, how);
    const isPast = how.fix || how.insert;
    const place = how.fix ? `, in place of entry ${how.fix}` : how.insert ? `, before entry ${how.insert}` : "";
    const label = isPast ? "See what changes" : spec.amends ? "Save" : capital(verb);
    const view = (dialog) => [
      !form.byHand && h("p.soft", prose(how.about ?? spec.help)),
      form.fields(),
      how.beside?.(dialog, form),
      footer(dialog, label, form.remarks(), how.inFoot?.(form)),
    ];
    const title = (how.title || TITLES[verb] || capital(verb)) + place;
    return form.within(openDialog(title, view, { onSubmit: () => form.submit(), size: form.byHand ? "wide" : "" }));
  };
  return afterLoading(
    () => fetchForm(verb, how),
    (error) => page.say({ error }),
    open,
  );
}
