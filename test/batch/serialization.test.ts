import { describe, expect, test } from "vitest";
import { analyzeBatch, CfgBatch } from "../../src/index";
import { range } from "../support/generators/random";

const GRAPHS = [[[1, 2], [2], []], { successors: [[], [0]], handlers: [[], [1]], entry: 1 }];
const IDOMS = [-1, 0, 0, 1, -1];

/** The words of a version 1 buffer. This format must stay readable. */
const VERSION_1_WORDS = [
  ...[0x42474643, 1, 2, 640635118], // "CFGB", version, graph count, checksum
  ...[3, 3, 0, 0], // blocks, edges, entry, has handlers
  ...[0, 2, 3, 3], // offsets
  ...[1, 2, 2], // targets
  ...[2, 2, 1, 1],
  ...[0, 0, 2],
  ...[0, 1], // first handlers
  ...[0, 1],
];

function toBytes(words: number[]) {
  const bytes = Buffer.alloc(4 * words.length);
  words.forEach((word, index) => bytes.writeInt32LE(word, 4 * index));
  return bytes;
}

/** Serializes `words` with a valid checksum, as a faulty writer in another language would. */
function recomputeChecksum(words: number[]) {
  const checksum = words
    .slice(4)
    .reduce((hash, word) => Math.imul(hash ^ word, 0x01000193), 0x811c9dc5);
  return toBytes(words.with(3, checksum));
}

const computeIdoms = (batch: CfgBatch) => [...analyzeBatch(batch, ["idom"]).idom];

test("a batch is serialized as version 1", () => {
  expect(Buffer.from(CfgBatch.from(GRAPHS).buffer)).toEqual(toBytes(VERSION_1_WORDS));
});

test("version 1 is read from an unaligned view", () => {
  const unaligned = Buffer.concat([Buffer.of(0), toBytes(VERSION_1_WORDS)]).subarray(1);
  expect(computeIdoms(CfgBatch.fromBuffer(unaligned))).toEqual(IDOMS);
});

test("after a transfer, both the sender's batch and the receiver's work", () => {
  const batch = CfgBatch.from(GRAPHS);
  const { buffer } = batch;
  const received = structuredClone(buffer, { transfer: [buffer] });
  expect([computeIdoms(batch), computeIdoms(CfgBatch.fromBuffer(received))]).toEqual([
    IDOMS,
    IDOMS,
  ]);
  expect(computeIdoms(CfgBatch.fromBuffer(batch.buffer))).toEqual(IDOMS);
  expect(() => CfgBatch.fromBuffer(buffer)).toThrow(/transferred/);
});

test("later changes to the buffer do not affect the batch", () => {
  const words = Int32Array.from(VERSION_1_WORDS);
  const batch = CfgBatch.fromBuffer(words.buffer);
  words.fill(-1);
  expect(computeIdoms(batch)).toEqual(IDOMS);
});

describe("fromBuffer throws RangeError for", () => {
  test("a buffer truncated at any byte, or with trailing bytes", () => {
    const longer = toBytes([...VERSION_1_WORDS, 0, 0]);
    for (const length of range(longer.length + 1).filter(
      (bytes) => bytes !== 4 * VERSION_1_WORDS.length,
    )) {
      expect(() => CfgBatch.fromBuffer(longer.subarray(0, length))).toThrow(RangeError);
    }
  });

  test("any one flipped bit", () => {
    for (const bit of range(32 * VERSION_1_WORDS.length)) {
      const corrupted = toBytes(
        VERSION_1_WORDS.with(bit >> 5, VERSION_1_WORDS[bit >> 5] ^ (1 << (bit % 32))),
      );
      expect(() => CfgBatch.fromBuffer(corrupted)).toThrow(RangeError);
    }
  });

  test("a later version, and names the version", () => {
    expect(() => CfgBatch.fromBuffer(toBytes(VERSION_1_WORDS.with(1, 2)))).toThrow(/version 2/);
  });

  test("an invalid graph with a valid checksum, and names its index", () => {
    expect(() => CfgBatch.fromBuffer(recomputeChecksum(VERSION_1_WORDS.with(-1, 2)))).toThrow(
      /graph 1\b/i,
    );
  });

  test("any word out of range with a valid checksum", () => {
    const handlerFlagIndices = [7, 18];
    for (const index of range(VERSION_1_WORDS.length).slice(4)) {
      if (handlerFlagIndices.includes(index)) continue;
      for (const value of [-(2 ** 31), -2, -1, 1000, 2 ** 30, 2 ** 31 - 1]) {
        const load = () =>
          CfgBatch.fromBuffer(recomputeChecksum(VERSION_1_WORDS.with(index, value)));
        expect(load, `${value} at word ${index}`).toThrow(RangeError);
      }
    }
  });
});
