// The replay viewer, the same live and in the exported report.
//
// Its `source` gives `chapters(isForPlayers)`, as numbers and titles, and `load({ entry, chapter })`. Live, it
// also gives the GM's `tools(frame)`, `hearing(challenge, frame)`, `above()` and `beside()`.
// Its `review(viewer)` gives what evaluation.js draws, if the fight has a review.
// The address is `#entry=28`, with `&players` or `&undone`.
import { toggle } from "../common/board.js";
import { $, draw, h, keepInSight, prose } from "../common/dom.js";
import { undoneBefore, undoneView } from "../common/undone.js";
import { evaluationView } from "./evaluation.js";
import { chapterStarts, placeOf, wholeFrames } from "./frames.js";
import { stage } from "./stage.js";

const SPEEDS = { Slow: 5000, Normal: 2500, Fast: 900 }; // milliseconds for a step that has a roll
const ADDRESS_DELAY_MS = 150; // browsers limit how often the address may change

const passageName = ({ passage }) => (passage ? `p${passage}` : "");

export class Viewer {
  playback = null;
  frames = [];
  place = 0;
  isForPlayers = false;
  #compares = true;
  #showsUndone = false;
  #copied = "";
  #speed = "Normal";
  #playing = null;
  #addressing = null;
  #opened = new Set();
  #entry = 0; // where the GM is, which a viewpoint without that step only comes near to

  constructor(root, source) {
    Object.assign(this, { root, source });
    if (source.hasAddress !== false) addEventListener("hashchange", () => this.followAddress());
    // A dialog that is opened and shut between two steps stops it too.
    document.addEventListener("focusin", ({ target }) => this.#playing && target.closest("dialog") && this.#playOrPause());
    document.addEventListener("keydown", (event) => this.#onKey(event));
  }

  followAddress(otherwise = {}) {
    const asked = new URLSearchParams(location.hash.slice(1));
    const [entry, chapter] = ["entry", "chapter"].map((key) =>
      /^[1-9]\d{0,8}$/.test(asked.get(key)) ? Number(asked.get(key)) : undefined,
    );
    this.isForPlayers = asked.has("players");
    this.#showsUndone = asked.has("undone");
    return this.#arrive(entry || chapter ? { entry, chapter } : otherwise);
  }

  // At an entry, at the first round of a chapter, or else at the very end.
  async open(where) {
    await this.#arrive(where);
    this.#address();
  }

  async #arrive({ entry, chapter }) {
    const playback = await this.source.load({ entry, chapter });
    if (playback === undefined) return;
    this.playback = playback;
    this.#takeTrack();
    const start = chapter
      ? Math.max(
          0,
          this.frames.findIndex((frame) => frame.round),
        )
      : this.frames.length - 1;
    this.#entry = entry ?? this.frames[start]?.entry ?? 0;
    this.#show(entry ? placeOf(this.frames, entry) : start);
  }

  // After the fight has changed, it stays at the step that it has reached by then.
  async reload() {
    const playback = await this.source.load({ chapter: this.playback?.number });
    if (playback === undefined) return;
    this.playback = playback;
    this.#takeTrack();
    this.#show(placeOf(this.frames, this.#entry));
  }

  #takeTrack() {
    const { gm, players } = this.playback ?? {};
    if (gm && !players) this.isForPlayers = false;
    this.track = this.isForPlayers || !gm ? players : gm;
    this.frames = this.track ? wholeFrames(this.track) : [];
    document.body.classList.toggle("for-players", this.isForPlayers);
  }

  go(place) {
    const within = Math.max(0, Math.min(place, this.frames.length - 1));
    this.#entry = this.frames[within]?.entry ?? 0;
    this.#show(within);
    this.#address();
  }

  #show(place) {
    this.place = place;
    if (this.#playing) this.#play();
    this.redraw();
    keepInSight($(".steps-list", this.root), $(".steps-list [aria-current]", this.root), 80);
  }

  #address() {
    if (this.source.hasAddress === false) return;
    clearTimeout(this.#addressing);
    this.#addressing = setTimeout(() => history.replaceState(null, "", this.#hash()), ADDRESS_DELAY_MS);
  }

  #hash() {
    return `#entry=${this.#entry}${this.isForPlayers ? "&players" : this.#showsUndone ? "&undone" : ""}`;
  }

  // A page that is served over plain HTTP to the room has no clipboard.
  async #copyLink() {
    const link = new URL(this.#hash(), location.href).href;
    try {
      await navigator.clipboard.writeText(link);
      this.#copied = this.#hash();
      this.redraw();
    } catch {
      prompt("The link to this step", link);
    }
  }

  #byRound(direction) {
    const starts = chapterStarts(this.frames);
    this.go(
      direction > 0
        ? (starts.find((start) => start > this.place) ?? this.frames.length)
        : (starts.findLast((start) => start < this.place) ?? 0),
    );
  }

  #play() {
    clearTimeout(this.#playing);
    const pause = SPEEDS[this.#speed] / (this.frames[this.place]?.working.length ? 1 : 2);
    const goOn = () => ($("dialog[open]") || this.root.hidden ? this.#playOrPause() : this.go(this.place + 1));
    this.#playing = this.place < this.frames.length - 1 ? setTimeout(goOn, pause) : null;
  }

  #playOrPause() {
    if (this.#playing) this.#playing = clearTimeout(this.#playing);
    else {
      if (this.place === this.frames.length - 1) this.go(0);
      this.#play();
    }
    this.redraw();
  }

  #switchViewpoint(isForPlayers) {
    this.isForPlayers = isForPlayers;
    this.#takeTrack();
    this.#show(placeOf(this.frames, this.#entry));
    this.#address();
  }

  #onKey(event) {
    const { target, key, shiftKey } = event;
    if (
      this.root.hidden ||
      event.altKey ||
      event.ctrlKey ||
      event.metaKey ||
      $("dialog[open]") ||
      target.matches("select, textarea, input:not([type=checkbox], [type=range])")
    )
      return;
    const step = (by) => () => (shiftKey ? this.#byRound(by) : this.go(this.place + by));
    // In a long report, the page keeps the keys that scroll it.
    const isOurs = this.source.fillsThePage || this.root.contains(target);
    const own = isOurs && {
      Home: () => this.go(0),
      End: () => this.go(Infinity),
      " ": !target.matches("button, a, input, summary") && (() => this.#playOrPause()),
    };
    const action = { ArrowLeft: step(-1), ArrowRight: step(1), ...own }[key];
    if (!action) return;
    event.preventDefault();
    action();
  }

  #choices(hasDifferences) {
    const chapters = new Map(this.source.chapters(this.isForPlayers));
    const { number, gm, players } = this.playback;
    if (!chapters.has(number)) chapters.set(number, this.isForPlayers ? "Now" : this.track.title);
    const onchange = ({ target }) => this.open({ chapter: Number(target.value) });
    const showUndone = ({ target }) => {
      this.#showsUndone = target.checked;
      this.redraw();
      this.#address();
    };
    const compare = ({ target }) => {
      this.#compares = target.checked;
      this.redraw();
    };
    const box = (label, checked, handler) =>
      h("label.inline", h("input", { type: "checkbox", role: "switch", checked, onchange: handler }), label);
    return h(
      "div.line.choices",
      h(
        "select",
        { "aria-label": "Fight", value: number, onchange },
        [...chapters].map(([value, title]) => h("option", { key: value, value }, title)),
      ),
      this.source.hasAddress !== false &&
        h("button", { onclick: () => this.#copyLink() }, this.#copied === this.#hash() ? "Copied" : "Copy link"),
      h("span.grow"),
      hasDifferences && box("Beside as played", this.#compares, compare),
      this.track === gm && this.playback.undone.length > 0 && box("Show what was undone", this.#showsUndone, showUndone),
      gm &&
        players &&
        box("Only what the players know", this.isForPlayers, ({ target }) => this.#switchViewpoint(target.checked)),
    );
  }

  #transport(frame) {
    const { frames, place } = this;
    const button = (label, sign, onclick) => h("button", { "aria-label": label, title: label, onclick }, sign);
    const setSpeed = ({ target }) => {
      this.#speed = target.value;
      if (this.#playing) this.#play();
    };
    const name = this.track === this.playback.gm ? `Entry ${frame.entry}` : passageName(frame);
    const theirs =
      this.track === this.playback.gm && this.playback.players?.frames.find((each) => each.entry === frame.entry)?.passage;
    const roundLink = (start) =>
      h(
        "button.chip",
        {
          key: start,
          "aria-label": frames[start].chapter,
          "aria-pressed": frames[start].chapter === frame.chapter,
          onclick: () => this.go(start),
        },
        frames[start].round || (start ? "After" : "Before"),
      );
    return h(
      "div.transport",
      h(
        "div.line",
        h("h2.grow.moment", frame.board.heading, h("span.soft", ` ${theirs ? `p${theirs} · ` : ""}${name}`)),
        h("div.chips.rounds", { role: "group", "aria-label": "Rounds" }, chapterStarts(frames).map(roundLink)),
      ),
      h(
        "div.line",
        button("Round back", "«", () => this.#byRound(-1)),
        button("Step back", "‹", () => this.go(place - 1)),
        h("button.main.play", { onclick: () => this.#playOrPause() }, this.#playing ? "Pause" : "Play"),
        button("Step on", "›", () => this.go(place + 1)),
        button("Round on", "»", () => this.#byRound(1)),
        h(
          "select",
          { "aria-label": "Speed", value: this.#speed, onchange: setSpeed },
          Object.keys(SPEEDS).map((speed) => h("option", speed)),
        ),
        h("input.scrubber", {
          type: "range",
          "aria-label": "Step",
          "aria-valuetext": name,
          min: 0,
          max: frames.length - 1,
          value: place,
          oninput: ({ target }) => this.go(target.valueAsNumber),
        }),
      ),
    );
  }

  #steps() {
    const isNumbered = this.track === this.playback.gm;
    const undone = this.#undone();
    const items = this.frames.flatMap((frame, index) => [
      undone[index].map(undoneView),
      frame.chapter !== this.frames[index - 1]?.chapter && h("h3.eyebrow", { key: index }, frame.chapter),
      h(
        "button.step",
        {
          key: index,
          class: frame.notes.length > 0 && "corrected",
          "aria-current": index === this.place ? "step" : null,
          tabindex: index === this.place ? 0 : -1,
          onclick: () => this.go(index),
        },
        h("span.entry", isNumbered ? frame.entry : passageName(frame)),
        h("span", frame.notes.length > 0 && "✎ ", frame.lines[frame.gist ?? 0] ?? frame.command),
      ),
    ]);
    return h("section.panel.steps-list", { "aria-label": "Steps" }, items, undone.at(-1).map(undoneView));
  }

  #undone() {
    return undoneBefore(this.frames, this.#showsUndone && this.track === this.playback.gm ? this.playback.undone : []);
  }

  #challenges(challenges) {
    const item = ({ entry, against, text }) =>
      h(
        "li",
        { key: entry },
        h("p", h("button.link", { onclick: () => this.go(placeOf(this.frames, against)) }, `Entry ${entry}`), " ", prose(text)),
      );
    return (
      challenges.length > 0 &&
      h(
        "section.panel.corrections",
        { "aria-label": "Challenges" },
        h("h2", "Challenges"),
        h("ul", challenges.toReversed().map(item)),
      )
    );
  }

  #review() {
    const { frames, place } = this;
    const review = frames.some((frame) => frame.round) && this.source.review(this);
    return review && evaluationView(review, { frames, place, go: (to) => this.go(to) });
  }

  redraw() {
    const frame = this.frames[this.place];
    const hasDifferences = this.frames.some((each) => each.differs);
    const gms = this.isForPlayers ? {} : this.source;
    if (!frame)
      return draw(
        this.root,
        this.playback && this.#choices(false),
        h("p.panel", this.playback ? "The players have seen nothing of this." : "Nothing has happened yet."),
      );
    const onOpen = (key) => {
      toggle(this.#opened, key);
      this.redraw();
    };
    const corrections = this.isForPlayers ? [] : this.playback.corrections;
    const challenges = this.isForPlayers ? [] : this.playback.challenges;
    const heard = (each) => (each.is_open && gms.hearing ? gms.hearing(each, frame) : h("p.ruling", "⚖ ", prose(each.text)));
    const how = {
      compares: hasDifferences && this.#compares,
      corrections,
      challenges: challenges.filter((each) => each.against === frame.entry).map(heard),
      tools: gms.tools?.(frame),
      opened: this.#opened,
      onOpen,
    };
    draw(
      this.root,
      this.#choices(hasDifferences),
      gms.above?.(frame),
      this.#review(),
      h(
        "div.viewer-body",
        h("div.stage", this.#transport(frame), this.#undone()[this.place].map(undoneView), stage(frame, how)),
        h("div.viewer-side", this.#steps(), this.#challenges(challenges), gms.beside?.()),
      ),
    );
  }
}
