// Following the server's event stream, through dropped connections and sleeping phones.
const SILENCE_MS = 12000;
const UNREADABLE = "The fight's file can't be read just now, so this may be out of date. Trying again…";

export function follow(url, onChange) {
  const offline = document.getElementById("offline");
  const connectionLost = offline.textContent;
  let source, watchdog;

  function reconnectIn(delay) {
    clearTimeout(watchdog);
    watchdog = setTimeout(connect, delay);
  }

  function connect() {
    source?.close();
    source = new EventSource(url);
    reconnectIn(SILENCE_MS);
    source.addEventListener("beat", () => reconnectIn(SILENCE_MS));
    source.onmessage = (message) => {
      const data = JSON.parse(message.data);
      if (data.trouble) offline.textContent = data.error ?? UNREADABLE;
      offline.hidden = !data.trouble;
      reconnectIn(SILENCE_MS);
      onChange(data);
    };
    source.onerror = () => {
      offline.textContent = connectionLost;
      offline.hidden = false;
      source.close();
      reconnectIn(700);
    };
  }

  document.addEventListener("visibilitychange", () => document.hidden || connect());
  connect();
}
