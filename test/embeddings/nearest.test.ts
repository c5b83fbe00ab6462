import { expect, test } from "vitest";
import { seeded } from "../../bench/support/catalog.ts";
import { normalize } from "../../server/embeddings/encoder.ts";
import { indexVectors } from "../../server/embeddings/nearest.ts";
import { cosine } from "../../server/embeddings/vectors.ts";

const random = seeded(7);
const noise = () => Float32Array.from({ length: 384 }, () => random() + random() - 1);
const topics = Array.from({ length: 60 }, noise);
const nearTopic = (index) => normalize(noise().map((value, at) => value + topics[index % topics.length][at]));
const vectors = new Map(
  Array.from({ length: 3000 }, (_, index) => [`p${index}`, Int8Array.from(nearTopic(index), (value) => 300 * value)]),
);

function searchExactly(query, count) {
  const scores = [...vectors].map(([id, vector]) => [id, cosine(query, vector)]);
  return scores.sort((a, b) => b[1] - a[1]).slice(0, count);
}

test("a set that fits the shortlist is searched exactly", () => {
  const query = normalize(noise());

  expect(indexVectors(vectors).findNearest(query, 100)).toEqual(searchExactly(query, 100));
});

test("with a shortlist of a twentieth, the nearest are still found, with their real cosines", () => {
  const index = indexVectors(vectors, 150);

  for (const query of [0, 1, 2, 3, 4].map(nearTopic)) {
    expect(index.findNearest(query, 20)).toEqual(searchExactly(query, 20));
  }
});
