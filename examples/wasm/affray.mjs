// Loads the module. It uses nothing of Node's.

/** @typedef {(method: string, params?: object) => any} Call Makes a request, and gives its result or throws. */

/**
 * @typedef {object} Exports
 * @property {WebAssembly.Memory} memory
 * @property {(length: number) => number} make_room
 * @property {() => number} respond
 * @property {() => number} message
 */

/**
 * @param {BufferSource} bytes The `.wasm` file.
 * @returns {Promise<Call>}
 */
export async function loadAffray(bytes) {
  const { instance } = await WebAssembly.instantiate(bytes);
  const { memory, make_room, respond, message } = /** @type {Exports} */ (/** @type {unknown} */ (instance.exports));
  /**
   * Any call may replace the memory's buffer, and an address past 2 GiB arrives negative.
   * @type {(address: number, length: number) => Uint8Array}
   */
  const bytesAt = (address, length) => new Uint8Array(memory.buffer, address >>> 0, length);

  return (method, params = {}) => {
    const request = new TextEncoder().encode(JSON.stringify({ jsonrpc: "2.0", id: 1, method, params }));
    bytesAt(make_room(request.length), request.length).set(request);
    const length = respond();
    const { result, error } = JSON.parse(new TextDecoder().decode(bytesAt(message(), length)));
    if (error) throw Object.assign(new Error(error.message), error);
    return result;
  };
}
