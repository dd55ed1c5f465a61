// @ts-check
// The table's options by topic, with search, what is changed, and the changes that are yet to be saved.
import { capital, figure, h, prose } from "../common/dom.js";

/** @typedef {import("../../api").Schemas["OptionShown"]} Option */

const DEFAULT = "default";
const words = (/** @type {string} */ text) => text.toLowerCase().split(/[\s-]+/);

export class Options {
  redraw = () => {};
  #search = "";
  #onlyChanged = false;
  /** @type {Map<string, string>} By key. An empty one is reset. */
  #pending = new Map();
  #options;

  /** @param {Option[]} options */
  constructor(options) {
    this.#options = new Map(options.map((each) => [each.key, each]));
  }

  // The line that would save them, if any differ from those in force.
  lines() {
    const pairs = [...this.#options.values()]
      .filter((option) => this.#own(option) !== (option.changed ? option.value : ""))
      .map((option) => [option.key, this.#own(option) || (option.default && DEFAULT)])
      .map(([key, value]) => `${key}=${/^[\w,+-]+$/.test(value) ? value : JSON.stringify(value)}`);
    return pairs.length ? [`option ${pairs.join(" ")}`] : [];
  }

  /** @param {Option} option The table's own value as the form stands, or nothing if it is as usual. */
  #own(option) {
    const value = (this.#pending.get(option.key) ?? (option.changed ? option.value : "")).trim();
    return value === option.default && !option.follows ? "" : value;
  }

  /** @param {Option} option @returns {string} */
  #usual(option) {
    const followed = this.#options.get(option.follows ?? "");
    return followed ? this.#own(followed) || this.#usual(followed) : option.default;
  }

  /** @param {Option} option @param {string} value */
  #set(option, value) {
    this.#pending.set(option.key, value);
    this.redraw();
  }

  /** @param {Option} option */
  #reset(option) {
    if (option.changed) this.#pending.set(option.key, "");
    else this.#pending.delete(option.key);
    this.redraw();
  }

  /** @param {Option} option One that is being edited stays in the list. */
  #isListed(option) {
    const known = words(`${option.key} ${option.meaning} ${option.topic} ${option.choices.join(" ")}`);
    const isFound = words(this.#search).every((word) => known.some((each) => each.includes(word)));
    return isFound && (!this.#onlyChanged || option.changed || this.#pending.has(option.key));
  }

  /** @param {Option} option */
  #row(option) {
    const { key, choices, follows, low, high } = option;
    const [id, usual, own] = [`option-${key}`, this.#usual(option), this.#own(option)];
    const oninput = (/** @type {{ target: HTMLInputElement }} */ { target }) => this.#set(option, target.value);
    const title = low === null ? null : `From ${figure(low)} to ${figure(high)}`;
    const props = { id, name: key, title, "aria-describedby": `${id}-help`, oninput };
    const typed = this.#pending.get(key) ?? (own || usual);
    const control = choices.length
      ? h(
          "select",
          { ...props, value: own || usual },
          choices.map((choice) => h("option", choice)),
        )
      : h("input", { ...props, value: typed, placeholder: usual, spellcheck: "false", type: low === null ? "text" : "number" });
    const notes = follows ? `Usually as ${follows}` : usual && `Usually ${low === null ? usual : figure(usual)}`;
    return h(
      "li.option",
      { key, class: own && "own" },
      h("label", { for: id }, key),
      control,
      h("p", { id: `${id}-help` }, prose(capital(option.meaning)), ". ", h("span.soft", notes)),
      own && h("button.link", { "aria-label": `Reset ${key}`, onclick: () => this.#reset(option) }, "Reset"),
    );
  }

  view() {
    const all = [...this.#options.values()];
    const own = all.filter((option) => this.#own(option));
    const listed = all.filter((option) => this.#isListed(option));
    const isFiltered = Boolean(this.#search.trim()) || this.#onlyChanged;
    const topic = (/** @type {string} */ name) => {
      const changed = own.filter((option) => option.topic === name).length;
      const some = listed.filter((option) => option.topic === name);
      const notes = [changed > 0 && `${changed} changed`, some.some((option) => !option.in_play) && "these rules are off"];
      return h(
        "details.topic",
        { key: `${name} ${isFiltered}`, open: isFiltered },
        h("summary", h("b", name), " ", notes.filter(Boolean).join(" · ")),
        h(
          "ul",
          some.map((option) => this.#row(option)),
        ),
      );
    };
    /** @param {(target: HTMLInputElement) => void} change */
    const on = (change) => (/** @type {{ target: HTMLInputElement }} */ event) => {
      change(event.target);
      this.redraw();
    };
    return [
      h(
        "div.line",
        h("input.grow", {
          type: "search",
          "aria-label": "Search the options",
          placeholder: "Search: stunned, parry, cost…",
          "data-first": true,
          oninput: on(({ value }) => (this.#search = value)),
          // Enter would save the form.
          onkeydown: (/** @type {KeyboardEvent} */ event) => void (event.key === "Enter" && event.preventDefault()),
        }),
        h(
          "label.inline",
          h("input", { type: "checkbox", onchange: on(({ checked }) => (this.#onlyChanged = checked)) }),
          `Only what is changed (${own.length})`,
        ),
        h("button", { disabled: !own.length, onclick: () => own.forEach((option) => this.#reset(option)) }, "Reset all"),
      ),
      h("div.topics", { class: isFiltered && "filtered" }, [...new Set(listed.map((option) => option.topic))].map(topic)),
      h("p.soft", { role: "status" }, !listed.length && (this.#search.trim() ? "No option fits that." : "Nothing is changed.")),
    ];
  }
}
