// Following the server's event stream, through dropped connections and sleeping phones.
const SILENCE_MS = 12000;

export function follow(url, onChange) {
  const offline = document.getElementById("offline");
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
      offline.hidden = !data.trouble;
      reconnectIn(SILENCE_MS);
      onChange(data);
    };
    source.onerror = () => {
      offline.hidden = false;
      source.close();
      reconnectIn(700);
    };
  }

  document.addEventListener("visibilitychange", () => document.hidden || connect());
  connect();
}
