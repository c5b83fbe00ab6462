// Which model ranks, and how its files are had. tools/meaning.ts has the thresholds that go with it.

import { createHash, randomUUID } from "node:crypto";
import { createReadStream, createWriteStream, existsSync } from "node:fs";
import { mkdir, rename, rm } from "node:fs/promises";
import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { pipeline } from "node:stream/promises";
import type { Environment } from "../config/read.ts";
import { errorMessage } from "../errors.ts";

export const MODEL = {
  name: "Xenova/all-MiniLM-L6-v2",
  revision: "751bff37182d3f1213fa05d7196b954e230abad9",
  dimensions: 384,
  /** It takes 512, and was trained on 256. */
  maxTokens: 256,
};

export const FILES = {
  tokenizerConfig: {
    path: "tokenizer_config.json",
    bytes: 366,
    sha256: "9261e7d79b44c8195c1cada2b453e55b00aeb81e907a6664974b4d7776172ab3",
  },
  tokenizer: {
    path: "tokenizer.json",
    bytes: 711_661,
    sha256: "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
  },
  weights: {
    path: "onnx/model_quantized.onnx",
    bytes: 22_972_370,
    sha256: "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
  },
};

type ModelFile = (typeof FILES)["weights"];

const DOWNLOAD_TIMEOUT_MS = 10 * 60_000;

/** Null when FLOORWALKER_MODELS is `off`. */
export function findModelFolder(environment: Environment): string | null {
  const { FLOORWALKER_MODELS: chosen, XDG_CACHE_HOME, LOCALAPPDATA } = environment;
  if (chosen?.toLowerCase() === "off") return null;
  const usualCache = join(homedir(), process.platform === "darwin" ? "Library/Caches" : ".cache");
  const models = chosen ?? join(XDG_CACHE_HOME ?? LOCALAPPDATA ?? usualCache, "floorwalker", "models");
  return resolve(models, MODEL.name);
}

interface DownloadOptions {
  /** Hugging Face's own name for the address of a mirror. */
  endpoint?: string;
  signal?: AbortSignal;
  onProgress?(percent: number): void;
}

/** Downloads each file that is missing or is not the pinned one. A file gets its name only once its hash is right. */
export async function fetchModel(folder: string, options: DownloadOptions = {}): Promise<void> {
  for (const file of Object.values(FILES)) {
    const path = join(folder, file.path);
    if (!(await isIntact(path, file))) await download(file, path, options);
  }
}

async function isIntact(path: string, { sha256 }: ModelFile): Promise<boolean> {
  if (!existsSync(path)) return false;
  const hash = createHash("sha256");
  await pipeline(createReadStream(path), hash);
  return hash.digest("hex") === sha256;
}

async function download(file: ModelFile, path: string, options: DownloadOptions): Promise<void> {
  const endpoint = (options.endpoint ?? "https://huggingface.co").replace(/\/$/, "");
  const url = `${endpoint}/${MODEL.name}/resolve/${MODEL.revision}/${file.path}`;
  const signal = AbortSignal.any([
    AbortSignal.timeout(DOWNLOAD_TIMEOUT_MS),
    ...(options.signal ? [options.signal] : []),
  ]);
  const partial = `${path}.${randomUUID()}.part`;
  try {
    await mkdir(dirname(path), { recursive: true });
    const response = await fetch(url, { signal });
    if (!response.ok || !response.body) throw new Error(`the answer was ${response.status}`);
    const onProgress = file === FILES.weights ? options.onProgress : undefined;
    await pipeline(countBytes(response.body, file.bytes, onProgress), createWriteStream(partial));
    if (!(await isIntact(partial, file))) throw new Error("what came was cut short, or is another file");
    await rename(partial, path);
  } catch (error) {
    const reason = errorMessage((error as Error).cause ?? error);
    throw new Error(`${file.path} could not be downloaded from ${new URL(url).host}: ${reason}`, { cause: error });
  } finally {
    await rm(partial, { force: true }).catch(() => {});
  }
}

async function* countBytes(
  body: ReadableStream<Uint8Array>,
  expected: number,
  onProgress: DownloadOptions["onProgress"],
): AsyncGenerator<Uint8Array> {
  let received = 0;
  for await (const chunk of body) {
    received += chunk.length;
    if (received > expected) throw new Error("what came is larger than the file");
    onProgress?.(Math.floor((100 * received) / expected));
    yield chunk;
  }
}
