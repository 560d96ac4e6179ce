// JSON-RPC 2.0 over a child's stdio, one message per line, one call at a time.
import { spawn } from "node:child_process";
import { createInterface } from "node:readline";

export class Client {
  #child;
  #waiting = null;
  #nextId = 1;
  /** Why the child is of no further use, once it is not. */
  broken = null;

  constructor([command, ...args], timeoutSeconds) {
    this.timeoutSeconds = timeoutSeconds;
    this.#child = spawn(command, args, { stdio: ["pipe", "pipe", "inherit"] });
    this.#child.on("error", (error) => this.#break(`cannot run the command: ${error.message}`));
    this.#child.on("close", (code, signal) => this.#break(`the command exited (${signal ?? code})`));
    this.#child.stdin.on("error", () => {});
    createInterface({ input: this.#child.stdout }).on("line", (line) => this.#receive(line));
  }

  #break(reason) {
    this.broken ??= reason;
    this.#waiting?.reject(new Error(this.broken));
    this.#child.kill("SIGKILL");
  }

  #receive(line) {
    let message;
    try {
      message = JSON.parse(line);
    } catch {
      return this.#break(`not JSON: ${line.slice(0, 80)}`);
    }
    if (message?.method && message.id === undefined) return;
    if (message?.jsonrpc !== "2.0" || !this.#waiting || message.id !== this.#waiting.id)
      return this.#break(`unexpected message: ${line.slice(0, 80)}`);
    if (message.error) this.#waiting.reject(new Error(`error ${message.error.code}: ${message.error.message}`));
    else this.#waiting.resolve(message.result);
  }

  async call(method, params) {
    if (this.broken) throw new Error(this.broken);
    const id = this.#nextId++;
    const timer = setTimeout(() => this.#break(`no reply in ${this.timeoutSeconds} s`), this.timeoutSeconds * 1000);
    try {
      return await new Promise((resolve, reject) => {
        this.#waiting = { id, resolve, reject };
        this.#child.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", id, method, params })}\n`);
      });
    } catch (error) {
      throw new Error(`${method}: ${error.message}`, { cause: error });
    } finally {
      clearTimeout(timer);
      this.#waiting = null;
    }
  }

  /** Closes the child's input, and ends the child if that does not. */
  close() {
    this.#child.stdin.end();
    setTimeout(() => {
      this.#child.kill("SIGKILL");
      this.#child.stdout.destroy();
    }, 2000).unref();
  }
}
