// Talks to compiler.py, one line of JSON at a time. This process may read no file of the project, so it asks for each.
const fs = require("node:fs");

// A compiler's warnings must not get among the messages. Node's own stream would also make the pipe non-blocking.
Object.defineProperty(process, "stdout", { value: process.stderr });

// Sass throws many errors, and would draw each with its lines of source for a stack trace that nobody reads.
Error.prepareStackTrace = () => "";

const chunk = Buffer.alloc(1 << 16);

// Each message gets one reply, so nothing follows the end of a line.
function receive() {
  const parts = [];
  while (parts.at(-1)?.at(-1) !== 10) {
    const size = fs.readSync(0, chunk);
    if (!size) process.exit();
    parts.push(Buffer.from(chunk.subarray(0, size)));
  }
  return JSON.parse(Buffer.concat(parts));
}

function send(message) {
  const data = Buffer.from(`${JSON.stringify(message, (_, it) => (typeof it === "string" ? it.toWellFormed() : it))}\n`);
  for (let at = 0; at < data.length; ) at += fs.writeSync(1, data, at);
}

function ask(question, ...details) {
  send({ question, details });
  return receive();
}

module.exports = { ask, receive, send };
