// Handing out the players' seats, each as a link and its QR code, and choosing how their actions apply.
import { tick } from "../common/controls.js";
import { $, capital, h } from "../common/dom.js";
import { call } from "../common/server.js";
import { footer, openDialog } from "../forms/dialog.js";
import { refresh, table } from "../screen/table.js";

export function openSeats() {
  let given = null; // the file keeps no token, so a link is shown only now

  async function after(request) {
    const outcome = await request;
    dialog.error = outcome.error;
    await refresh();
    dialog.redraw();
    return outcome;
  }

  async function give(name) {
    given = null;
    const seat = await after(call("/api/seats", { name }));
    if (!seat.error) await show(seat);
  }

  // With no seat, it is the link to the read-only view.
  async function show(seat = { name: null, link: "" }) {
    const { svg = "", link = seat.link, error } = await call("/api/seating/code", { link: seat.link });
    if (!link) return void after({ error });
    given = { ...seat, link };
    dialog.redraw();
    $(".code", dialog.element).innerHTML = svg;
    $(".given", dialog.element).scrollIntoView({ block: "nearest" });
  }

  function revoke(name) {
    if (given?.name === name) given = null;
    after(call(`/api/seats/${encodeURIComponent(name)}`, undefined, { method: "DELETE" }));
  }

  function givenView({ name, link }) {
    const [whose, { protocol, host }] = [name ? `${name}'s link` : "the players' link", new URL(link)];
    return h(
      "div.given",
      h("div.code", { role: "img", "aria-label": `The QR code of ${whose}` }),
      h(
        "div.stack",
        name
          ? h("p", "For ", h("b", name), "'s player alone. Any earlier link no longer works.")
          : h(
              "p",
              "It shows what the players know, and can't act.",
              protocol === "https:" && " It works until the server stops.",
            ),
        h("input", {
          readonly: true,
          "aria-label": name ? whose : capital(whose),
          value: link,
          onfocus: ({ target }) => target.select(),
        }),
        protocol === "http:" &&
          /^(127\.|localhost|\[)/.test(host) &&
          h("p.note", "This works only on this computer, since the server was started without --lan or --public."),
      ),
    );
  }

  const watchersItem = () =>
    h(
      "li",
      h(
        "div.line",
        h("p.grow", h("b", "A TV"), h("span.soft", " or anyone who only watches")),
        h("button", { onclick: () => show() }, "Show the link"),
      ),
      given?.name === null && givenView(given),
    );

  function view(self) {
    const { seated, asks_first: asksFirst } = table.view.seating;
    const party = table.screen.rows
      .filter((row) => row.team === "party" && !row.hidden && row.health !== "dead")
      .map((row) => row.name);
    const item = (name) => {
      const has = seated.includes(name);
      return h(
        "li",
        { key: name },
        h(
          "div.line",
          h("p.grow", h("b", name), has && h("span.soft", " has a seat")),
          party.includes(name) &&
            h(
              "button.once",
              { "aria-label": `${has ? "New link" : "Give a seat"} for ${name}`, onclick: () => give(name) },
              has ? "New link" : "Give a seat",
            ),
          has && h("button.once", { "aria-label": `Revoke ${name}'s seat`, onclick: () => revoke(name) }, "Revoke"),
        ),
        given?.name === name && givenView(given),
      );
    };
    const onchange = ({ target }) => after(call("/api/seating/approval", { asks_first: target.checked }));
    return [
      h(
        "p.soft",
        { tabindex: -1, "data-first": true },
        "With a seat, a player takes their own turns on their phone, chooses their defence, and can challenge a result.",
      ),
      h("ul.seats", [...new Set([...party, ...seated])].map(item)),
      !party.length && h("p", "There is no party yet. Add someone to the side called heroes."),
      tick("Their actions wait for my tap", asksFirst, onchange),
      h("p.soft", "Otherwise they apply at once, and a foe meets a player's attack with all the pool and shield that it has."),
      h("ul.seats", watchersItem()),
      footer(self),
    ];
  }

  const dialog = openDialog("Seats", view);
}
