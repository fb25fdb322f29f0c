/** A start's downloads. Each stage has the whole link, and is put to use while the next arrives. */
export const STAGES = [["worker", "wasm", "stdlib"], ["numpy"], ["code", "lesson"]];
/** All but the data, which a teacher changes far more often. */
export const SNAPSHOT_PACKS = ["worker", "wasm", "stdlib", "numpy", "code"];
