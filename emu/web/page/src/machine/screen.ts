// Draws the machine's pictures.

import type { Picture } from "../protocol";

const OPAQUE = 255;

/**
 * The canvas holds the picture enlarged a whole number of times, and the browser shrinks that a little to
 * fit. So every pixel is sharp and of the same size, whatever room there is.
 */
export class Screen {
  picture: Picture | null = null;
  private readonly small = document.createElement("canvas");

  constructor(private readonly canvas: HTMLCanvasElement) {
    new ResizeObserver(() => this.enlarge()).observe(canvas);
  }

  show(picture: Picture): void {
    this.picture = picture;
    resize(this.small, picture.width, picture.height);
    this.small.getContext("2d")?.putImageData(coloured(picture), 0, 0);
    this.enlarge();
  }

  /** At twice the size, as the command saves it. */
  png(): Promise<Blob | null> {
    const copy = document.createElement("canvas");
    this.drawOn(copy, 2);
    return new Promise((resolve) => copy.toBlob(resolve));
  }

  private enlarge(): void {
    if (!this.picture) return;
    const { width, height, pixelWidth } = this.picture;
    const room = Math.min(this.canvas.clientWidth / (width * pixelWidth), this.canvas.clientHeight / height);
    this.canvas.parentElement?.style.setProperty("--aspect", String((width * pixelWidth) / height));
    this.drawOn(this.canvas, Math.max(Math.ceil(room * devicePixelRatio), 1));
  }

  private drawOn(canvas: HTMLCanvasElement, scale: number): void {
    if (!this.picture) return;
    const { width, height, pixelWidth } = this.picture;
    resize(canvas, Math.round(width * scale * pixelWidth), height * scale);
    const context = canvas.getContext("2d");
    if (!context) return;
    context.imageSmoothingEnabled = false;
    context.drawImage(this.small, 0, 0, canvas.width, canvas.height);
  }
}

function resize(canvas: HTMLCanvasElement, width: number, height: number): void {
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
}

export function coloursOf({ palette }: Picture): number[][] {
  return Array.from({ length: palette.length / 3 }, (_, code) => [
    ...palette.subarray(3 * code, 3 * code + 3),
  ]);
}

function coloured(picture: Picture): ImageData {
  const colours = new Uint32Array(
    Uint8Array.from(coloursOf(picture).flatMap((rgb) => [...rgb, OPAQUE])).buffer,
  );
  const image = new ImageData(picture.width, picture.height);
  const pixels = new Uint32Array(image.data.buffer);
  const { codes } = picture;
  for (let at = 0; at < codes.length; at++) pixels[at] = colours[codes[at] ?? 0] ?? 0;
  return image;
}
