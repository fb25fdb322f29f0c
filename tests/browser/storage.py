"""Writes and reads the browser's storage behind the page's back."""

import contextlib

# Fills a new browser's storage, as an earlier release left it.
STORE = """(work) => new Promise((resolve) => {
    Object.assign(localStorage, work.localStorage);
    const opening = indexedDB.open("keyval-store");
    opening.onupgradeneeded = () => {
        const store = opening.result.createObjectStore("keyval");
        for (const [key, value] of Object.entries(work.indexedDB)) {
            for (const file of [value, ...(value.files ?? [])]) {
                if (file.bytes) file.bytes = Uint8Array.from(file.bytes).buffer;
            }
            store.put(value, key);
        }
    };
    opening.onsuccess = () => resolve();
})"""
# It reads after every write that the page has begun, and must not create an empty database.
DATABASE = """async () => {
    const opening = indexedDB.open("keyval-store");
    opening.onupgradeneeded = () => opening.transaction.abort();
    await new Promise((resolve) => (opening.onsuccess = opening.onerror = resolve));
    if (opening.error) return {};
    const reading = opening.result.transaction("keyval");
    const store = reading.objectStore("keyval");
    const [keys, records] = [store.getAllKeys(), store.getAll()];
    await new Promise((resolve) => (reading.oncomplete = reading.onabort = resolve));
    opening.result.close();
    const entry = (key, i) => [key, { ...records.result[i], bytes: null, files: null }];
    return Object.fromEntries(keys.result?.map(entry) ?? []);
}"""
# A transaction lasts as long as it has a request under way, and later writes wait for its end.
OCCUPY = """async () => {
    const opening = indexedDB.open("keyval-store");
    await new Promise((resolve) => (opening.onsuccess = resolve));
    const store = opening.result.transaction("keyval", "readwrite").objectStore("keyval");
    const ask = () => window.occupied && (store.count().onsuccess = ask);
    window.occupied = true;
    ask();
}"""


@contextlib.contextmanager
def slow_database(page):
    page.evaluate(OCCUPY)
    yield
    page.evaluate("window.occupied = false")


def stored_files(page):
    """The records, without their bytes. Call it before leaving: a test is quicker than a disk."""
    return page.evaluate(DATABASE)
