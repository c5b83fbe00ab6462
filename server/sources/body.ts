/** Null once it passes the limit. The bytes are counted as they are unpacked, so a small compressed reply cannot fill the memory. */
export async function readBodyWithin(
  body: AsyncIterable<Uint8Array> | null,
  maxBytes: number,
  onBytes?: (count: number) => void,
): Promise<Buffer | null> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of body ?? []) {
    size += chunk.length;
    onBytes?.(chunk.length);
    if (size > maxBytes) return null;
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}
