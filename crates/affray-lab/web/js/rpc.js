// JSON-RPC over a WebSocket, which comes back by itself when the lab does.

import { state, update } from "./state.js";

const RETRY_MS = 1000;
const COMPLAINT_MS = 7000;

/** @type {WebSocket} */
let socket;
let lastId = 0;
/** @type {Map<number, { resolve: (result: any) => void, reject: (error: Error) => void }>} */
const waiting = new Map();

/** @param {(method: string, params: any) => void} notify */
export function connect(notify) {
  socket = new WebSocket(`ws://${location.host}/rpc?paced`);
  socket.onopen = () => update({ isOnline: true });
  socket.onmessage = ({ data }) => {
    const { id, method, params, result, error } = JSON.parse(data);
    if (method) {
      // The lab sends more only once it knows that this has been read.
      socket.send("");
      return notify(method, params);
    }
    if (error) waiting.get(id)?.reject(new Error(error.message));
    else waiting.get(id)?.resolve(result);
    waiting.delete(id);
  };
  socket.onclose = () => {
    for (const { reject } of waiting.values()) reject(new Error(""));
    waiting.clear();
    update({ isOnline: false });
    setTimeout(() => connect(notify), RETRY_MS);
  };
}

/** @param {string} method @param {object} [params] @returns {Promise<any>} */
export function call(method, params = {}) {
  return new Promise((resolve, reject) => {
    if (socket.readyState !== WebSocket.OPEN) return reject(new Error(""));
    waiting.set(++lastId, { resolve, reject });
    socket.send(JSON.stringify({ jsonrpc: "2.0", id: lastId, method, params }));
  });
}

/**
 * Like `call`, but a refusal is shown to the user, and gives `null`.
 * @param {string} method
 * @param {object} [params]
 */
export async function ask(method, params) {
  try {
    const result = await call(method, params);
    if (state.complaint) update({ complaint: "" });
    return result;
  } catch (error) {
    complain(/** @type {Error} */ (error).message);
    return null;
  }
}

/** @param {string} complaint */
export function complain(complaint) {
  update({ complaint });
  setTimeout(() => state.complaint === complaint && update({ complaint: "" }), COMPLAINT_MS);
}
