/** Where the reader was. Losing a bookmark loses no work, so blocked storage goes unmentioned. */

/** @param {string} key @returns {string} Empty if there is none. */
export function bookmarked(key) {
  try {
    return localStorage.getItem(key) ?? "";
  } catch {
    return "";
  }
}

/** @param {string} key @param {string} place */
export function bookmark(key, place) {
  try {
    localStorage.setItem(key, place);
  } catch {
    // The next visit starts from the beginning.
  }
}
