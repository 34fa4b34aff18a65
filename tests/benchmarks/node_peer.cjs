// Node.js with a fresh context for each run. With arguments, it serves that over HTTP.
const cluster = require("node:cluster");
const { existsSync, readFileSync } = require("node:fs");
const http = require("node:http");
const readline = require("node:readline");
const vm = require("node:vm");

// Each engine compiles a source once, and gives a function from JSON to JSON.
const engines = {
  "node:vm": (source) => {
    const script = new vm.Script(`${source}(text)`);
    return (text) => script.runInNewContext({ text }, { timeout: 20_000 });
  },
};
if (existsSync(`${__dirname}/node_modules/isolated-vm/out/isolated_vm.node`)) {
  const { Isolate } = require("isolated-vm");
  const isolate = new Isolate({ memoryLimit: 256 });
  engines["isolated-vm"] = (source) => {
    const script = isolate.compileScriptSync(`${source}(text)`);
    return (text) => {
      const context = isolate.createContextSync();
      context.global.setSync("text", text);
      const result = script.runSync(context, { timeout: 20_000 });
      context.release();
      return result;
    };
  };
}

function measure({ engine, sources, inputs }) {
  const stored = sources.length === 1 && engines[engine](sources[0]);
  let result;
  const began = performance.now();
  inputs.forEach((input, i) => {
    result = JSON.parse((stored || engines[engine](sources[i]))(JSON.stringify(input)));
  });
  return { seconds: (performance.now() - began) / 1000 / inputs.length, result };
}

const [port, processes, sourceFile] = process.argv.slice(2);
if (!port) {
  console.log(JSON.stringify(Object.keys(engines)));
  readline.createInterface(process.stdin).on("line", (line) => {
    console.log(JSON.stringify(measure(JSON.parse(line))));
  });
} else if (cluster.isPrimary) {
  for (let i = 0; i < processes; i++) cluster.fork();
} else {
  const run = (engines["isolated-vm"] ?? engines["node:vm"])(readFileSync(sourceFile, "utf8"));
  const answer = (request, response) => {
    const chunks = [];
    request.on("data", (chunk) => chunks.push(chunk));
    request.on("end", () => {
      const { input } = JSON.parse(Buffer.concat(chunks).toString() || "{}");
      response.setHeader("Content-Type", "application/json");
      response.end(input ? `{"status":"ok","result":${run(JSON.stringify(input))}}` : "{}");
    });
  };
  http.createServer(answer).listen(port, "127.0.0.1");
}
