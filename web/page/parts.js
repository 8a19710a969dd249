// The page's data lie in parts, each packed by itself, so that a click unpacks only what it needs.

/** @type {Map<string, Promise<unknown>>} */
const unpacked = new Map();

/** @param {string} name */
async function unpack(name) {
    const text = atob(document.getElementById(`part-${name}`)?.textContent ?? '');
    const bytes = new Uint8Array(text.length);
    for (let i = 0; i < text.length; i++) {
        bytes[i] = text.charCodeAt(i);
    }
    return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream('deflate'))).json();
}

/**
 * @template Data
 * @param {string} name
 * @returns {Promise<Data>}
 */
export function part(name) {
    if (!unpacked.has(name)) {
        unpacked.set(name, unpack(name));
    }
    return /** @type {Promise<Data>} */ (unpacked.get(name));
}

/**
 * Undoes the taking of differences.
 * @param {number[]} differences
 */
export function summed(differences) {
    let sum = 0;
    return differences.map((step) => (sum += step));
}
