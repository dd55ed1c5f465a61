// Following the server's event stream, through dropped connections and sleeping phones.
//
// A browser allows six connections to a server. So a hidden tab holds none, and of the tabs in sight only the
// one with the lock does: it passes the news on. Browsers have no locks off loopback, where each has its own.
const SILENCE_MS = 12000;
const RETRY_MS = 700;
const LOST = "The connection is lost, so this may be out of date. Trying again…";

const warnings = new Map();

// Says at the top of the page every reason why it may be out of date. An empty text takes that reason back.
export function warn(reason, text) {
  warnings.set(reason, text);
  const banner = document.getElementById("offline");
  const shown = [...warnings.values()].filter(Boolean).join(" ");
  if (banner.textContent === shown) return;
  Object.assign(banner, { textContent: shown, hidden: !shown, popover: "manual" });
  // Only a popover that is shown later can be in front of an open dialog.
  banner.togglePopover?.(false);
  banner.togglePopover?.(Boolean(shown));
}

function listen(url, tell, signal) {
  let source, timer;
  const reconnectIn = (delay) => {
    clearTimeout(timer);
    timer = setTimeout(connect, delay);
  };
  const heard = (news) => {
    reconnectIn(SILENCE_MS);
    tell(news);
  };
  function connect() {
    source?.close();
    source = new EventSource(url);
    reconnectIn(SILENCE_MS);
    source.addEventListener("beat", () => heard({ beat: true }));
    source.onmessage = (message) => heard({ data: JSON.parse(message.data) });
    source.addEventListener("failure", (message) => heard({ failure: JSON.parse(message.data) }));
    source.onerror = () => {
      source.close();
      reconnectIn(RETRY_MS);
      tell({ lost: true });
    };
  }
  connect();
  return new Promise((done) =>
    signal.addEventListener("abort", () => {
      clearTimeout(timer);
      source.close();
      done();
    }),
  );
}

export function follow(url, onChange, onFailure) {
  const channel = navigator.locks && new BroadcastChannel(url);
  let inSight, latest, watchdog;

  function take({ data, failure, lost }) {
    clearTimeout(watchdog);
    if (document.hidden) return;
    watchdog = setTimeout(() => {
      warn("stream", LOST);
      join({ steal: true }); // from a tab that has frozen
    }, 2 * SILENCE_MS);
    if (lost) warn("stream", LOST);
    if (data || failure) warn("stream", failure && `This may be out of date. ${failure.error}`);
    if (failure) onFailure?.(failure);
    else if (data) onChange(data);
  }

  function lead(signal) {
    const tell = (news) => {
      latest = news.beat ? latest : news;
      channel?.postMessage(news);
      take(news);
    };
    return signal.aborted || listen(url, tell, signal);
  }

  function join(how) {
    inSight?.abort();
    latest = null;
    take({});
    if (document.hidden) return;
    const mine = (inSight = new AbortController());
    if (!channel) return void lead(mine.signal);
    channel.postMessage({ hello: true });
    navigator.locks
      .request(url, how ?? { signal: mine.signal }, () => lead(mine.signal))
      .catch(() => mine.signal.aborted || join());
  }

  if (channel) channel.onmessage = ({ data: news }) => (news.hello ? latest && channel.postMessage(latest) : take(news));
  document.addEventListener("visibilitychange", () => join());
  join();
}
