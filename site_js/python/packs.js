/** A start's downloads. Each stage has the whole link, and is put to use while the next arrives. */
export const STAGES = [["worker", "wasm", "stdlib"], ["numpy"], ["code", "lesson"]];
/** All but the data, which a teacher changes far more often. */
export const SNAPSHOT_PACKS = ["worker", "wasm", "stdlib", "numpy", "code"];
/** The parts of a snapshot that a running worker is given first, and those that it asks for last. */
export const FIRST_PARTS = SNAPSHOT_PACKS.filter((p) => p !== "worker").concat("header", "layout");
export const MEMORY_PARTS = ["statics", "heap"];
