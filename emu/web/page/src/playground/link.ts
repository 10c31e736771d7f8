// A program in a link's fragment, which a browser never sends to a server. docs/web.md has the format.

import { Refusal } from "../common/messages";
import type { Bytes, Program } from "../protocol";
import { isProgram, programOf } from "./work";

const VERSION = "1";
const LARGEST = 256 * 1024; // bytes, when unpacked
const LONGEST_NAME = 80;
const LINK = /^#v(\d+)=(.*)$/s;

const DAMAGED = "This link is damaged. It may have been cut short when it was copied.";
const TOO_LARGE = `A link holds at most ${LARGEST / 1024} KB of program.`;

export async function fragmentFor(program: Program): Promise<string> {
  const json = new TextEncoder().encode(JSON.stringify(programOf(program)));
  if (json.length > LARGEST) throw new Refusal(TOO_LARGE);
  const packed = await through(new CompressionStream("deflate"), json, Number.POSITIVE_INFINITY);
  const base64 = btoa(Array.from(packed, (byte) => String.fromCharCode(byte)).join(""));
  return `#v${VERSION}=${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

/** Null if the fragment is not one of ours. */
export async function programIn(fragment: string): Promise<Program | null> {
  const [, version, body = ""] = LINK.exec(fragment) ?? [];
  if (!version) return null;
  if (version !== VERSION) throw new Refusal("This link is from a later version of Tenliner.");
  const program = await unpack(body).catch((error) => {
    throw error instanceof Refusal ? error : new Refusal(DAMAGED);
  });
  if (!isProgram(program)) throw new Refusal(DAMAGED);
  return { ...programOf(program), name: program.name.slice(0, LONGEST_NAME) };
}

async function unpack(body: string): Promise<unknown> {
  // A link at the end of a sentence is often copied with its full stop or bracket.
  const base64 = body
    .replace(/[.,;:!?)\]]{1,3}$/, "")
    .replaceAll("-", "+")
    .replaceAll("_", "/");
  const packed = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
  return JSON.parse(
    new TextDecoder().decode(await through(new DecompressionStream("deflate"), packed, LARGEST)),
  );
}

async function through(stream: CompressionStream, data: Bytes, most: number): Promise<Bytes> {
  let size = 0;
  const limit = new TransformStream<Bytes, Bytes>({
    transform(part, out) {
      size += part.length;
      if (size <= most) out.enqueue(part);
      else out.terminate();
    },
  });
  const result = await new Response(
    new Blob([data]).stream().pipeThrough(stream).pipeThrough(limit),
  ).arrayBuffer();
  if (size > most) throw new Refusal(TOO_LARGE);
  return new Uint8Array(result);
}
