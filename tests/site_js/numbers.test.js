import assert from "node:assert/strict";
import { test } from "node:test";
import { formatExact, formatWhole, parseNumber } from "../../site_js/numbers.js";

const plain = (text) => text.replace(/\s/g, " ");

test("a number that a field shows reads back unchanged", () => {
  let seed = 1;
  for (let i = 0; i < 2000; i++) {
    seed = (seed * 48271) % 2147483647;
    const value = Number(`${seed - 2 ** 30}e-${i % 18}`);
    assert.equal(parseNumber(formatExact(value)), value);
  }
});

test("numbers are read as people type them", () => {
  for (const text of ["-1200,5", "−1 200.5", " -1\u202f200,50 ", "-1,2005e3"]) {
    assert.equal(parseNumber(text), -1200.5);
  }
  for (const text of ["", "-", "1,2,3", "1.200,5", "12 $", "0x10", "Infinity"]) {
    assert.equal(parseNumber(text), Number.NaN);
  }
});

test("whole numbers are written in French, and huge ones as powers of ten", () => {
  assert.equal(plain(formatWhole(-1234567.6)), "−1 234 568");
  assert.equal(formatWhole(-0.2), "0");
  assert.equal(plain(formatWhole(-9.97e104)), "−1 × 10¹⁰⁵");
});
