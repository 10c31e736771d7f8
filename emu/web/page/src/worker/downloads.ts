// Fetches the runtime's files, all at once, with progress.

const WASM = "application/wasm";

export class Downloads {
  /** Rejects if any file fails. Pyodide, left to itself, would log that and wait for ever. */
  readonly complete: Promise<unknown>;
  private readonly responses = new Map<string, Promise<Response>>();

  constructor(sizes: Record<string, number>, report: (share: number) => void) {
    const total = Object.values(sizes).reduce((sum, size) => sum + size);
    let received = 0;
    const count = async (response: Promise<Response>) => {
      const reader = (await response).clone().body?.getReader();
      for (let part = await reader?.read(); part?.value; part = await reader?.read()) {
        received += part.value.length;
        report(received / total);
      }
    };
    for (const name of Object.keys(sizes)) this.responses.set(name, download(name));
    this.complete = Promise.all([...this.responses.values()].map(count));
  }

  /** Stands in for `fetch`, and knows no file but these. */
  take(address: string): Promise<Response> {
    const response = this.responses.get(address.slice(address.lastIndexOf("/") + 1));
    return response ?? Promise.reject(new Error(`${address} is not part of this site`));
  }
}

async function download(name: string): Promise<Response> {
  const response = await fetch(name);
  if (!response.ok) throw new Error(`${name}: status ${response.status}`);
  // A browser compiles WebAssembly as it arrives only if it has this type, which some hosts do not give.
  if (name.endsWith(".wasm") && response.headers.get("Content-Type") !== WASM) {
    return new Response(response.body, { headers: { "Content-Type": WASM } });
  }
  return response;
}
