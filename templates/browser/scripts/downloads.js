// One download, which Python looks in on between the lines of its answer.

export class Download {
  state = "running";
  status = 0;
  headers = "{}";
  #pieces = [];
  #stopping = new AbortController();
  #tell = () => {};

  constructor(url, headers, silence) {
    this.#run(url, headers, silence)
      .catch(() => (this.#stopping.signal.reason === "silent" ? "silent" : "failed"))
      .then((state) => ((this.state = state), this.#tell()));
  }

  async #run(url, headers, silence) {
    const { signal } = this.#stopping;
    const orSilence = (promise) => {
      const timer = setTimeout(() => this.#stopping.abort("silent"), silence * 1000);
      return promise.finally(() => clearTimeout(timer));
    };
    const options = { headers, signal, credentials: "omit", referrerPolicy: "no-referrer", cache: "no-store" };
    const response = await orSilence(fetch(url, options));
    [this.status, this.headers] = [response.status, JSON.stringify(Object.fromEntries(response.headers))];
    if (!response.ok) return "declined";
    const reader = response.body.getReader();
    for (let read; !(read = await orSilence(reader.read())).done; this.#tell()) this.#pieces.push(read.value);
    return "done";
  }

  news() {
    if (this.state === "running" && !this.#pieces.length) return new Promise((tell) => (this.#tell = tell));
  }

  take() {
    const pieces = this.#pieces.splice(0);
    const joined = new Uint8Array(pieces.reduce((size, piece) => size + piece.length, 0));
    pieces.reduce((at, piece) => (joined.set(piece, at), at + piece.length), 0);
    return joined;
  }

  stop() {
    this.#stopping.abort();
  }
}
