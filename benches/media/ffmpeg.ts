import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";

/** Options are split at spaces, and paths are taken whole. */
export function ffmpeg(options: TemplateStringsArray, ...paths: string[]) {
  const args = options.flatMap((text, at) => [...text.split(/\s+/), paths[at] ?? ""]);
  execFileSync("ffmpeg", ["-v", "error", "-y", ...args.filter(Boolean)], { stdio: "inherit" });
}

/** The file that `make` writes. */
export function bytesOf(extension: string, make: (path: string) => void): Buffer {
  const folder = mkdtempSync(join(tmpdir(), "playhouse-template-"));
  const path = join(folder, `template.${extension}`);
  make(path);
  const bytes = readFileSync(path);
  rmSync(folder, { recursive: true });
  return bytes;
}

/** A grainy JPEG, which is about as hard to decode as a photograph. */
export function picture(size: string): Buffer {
  const source = `testsrc2=size=${size},noise=alls=12:allf=t`;
  return bytesOf("jpg", (path) => ffmpeg`-f lavfi -i ${source} -frames:v 1 -q:v 4 ${path}`);
}

export function write(path: string, content: Uint8Array | string) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
}
