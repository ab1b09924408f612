// Reading the blocks that packing.py writes.

const ARRAYS = {
  uint8: Uint8Array, uint16: Uint16Array, uint32: Uint32Array,
  float32: Float32Array, float64: Float64Array,
};
/** @type {Map<string, Promise<any>>} */
const unpacked = new Map();

/** @param {string} name */
function block(name) {
  return document.getElementById(`data-${name}`)?.textContent ?? "";
}

/** @param {string} name */
function unpack(name) {
  return remembered(unpacked, name, async () => {
    const letters = atob(block(name));
    const bytes = new Uint8Array(letters.length);
    for (let i = 0; i < bytes.length; i++) bytes[i] = letters.charCodeAt(i);
    const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
    const buffer = await new Response(stream).arrayBuffer();
    const size = new DataView(buffer).getUint32(0, true);
    return JSON.parse(new TextDecoder().decode(new Uint8Array(buffer, 4, size)), (_, value) => {
      if (!value?.array) return value;
      const type = ARRAYS[/** @type {keyof ARRAYS} */ (value.array)];
      return new type(buffer, 4 + size + value.at, value.length);
    });
  });
}

/** @template K, V @param {Map<K, V>} store @param {K} key @param {() => V} make */
function remembered(store, key, make) {
  const value = store.get(key) ?? make();
  store.set(key, value);
  return value;
}
