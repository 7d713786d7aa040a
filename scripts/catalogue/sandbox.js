// Where the providers run: a network with loopback alone, and a stub that stands in for every cloud.

import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { networkInterfaces, tmpdir } from "node:os";
import { join } from "node:path";
import { Worker, isMainThread, parentPort } from "node:worker_threads";
import { TENANT } from "./providers.js";

/** Gives the stub's address, and the environment that sends a provider's requests to it. */
export async function openSandbox() {
  const interfaces = Object.values(networkInterfaces()).flat();
  if (interfaces.some(({ internal }) => !internal)) throw new Error("there is a network: run this under unshare -n");
  execFileSync("ip", ["link", "set", "lo", "up"]);
  // The stub has its own thread, since it must answer while this one waits for Terraform.
  const worker = new Worker(new URL(import.meta.url));
  const [stub] = await once(worker, "message");
  worker.unref();
  const env = {
    HOME: tmpdir(),
    HTTP_PROXY: stub,
    HTTPS_PROXY: stub,
    AWS_EC2_METADATA_DISABLED: "true",
    ARM_PROVIDER_ENHANCED_VALIDATION: "false",
    CHECKPOINT_DISABLE: "1",
  };
  return { stub, env };
}

/** Refuses everything at once, apart from the token without which Azure's providers can't be configured. */
function serveStub() {
  const encode = (part) => Buffer.from(JSON.stringify(part)).toString("base64url");
  const token = [{ alg: "none" }, { tid: TENANT, oid: TENANT, appid: TENANT }, "none"].map(encode).join(".");
  const server = createServer((request, response) => {
    if (!request.url.startsWith("/token")) return response.writeHead(403).end();
    response.end(JSON.stringify({ access_token: token, token_type: "Bearer", expires_in: "86400" }));
  });
  server.on("connect", (_, socket) => socket.on("error", () => {}).end("HTTP/1.1 403 Forbidden\r\n\r\n"));
  server.listen(0, "127.0.0.1", () => parentPort.postMessage(`http://127.0.0.1:${server.address().port}`));
}

if (!isMainThread) serveStub();

/** The provider `name` in a conda environment, or undefined if it has none. */
export function installed(prefix, name) {
  const plugins = join(prefix, "plugins");
  const pattern = new RegExp(`^([^/]+/[^/]+/${name})/([^/]+)/[^/]+/terraform-provider-`);
  const found = readdirSync(plugins, { recursive: true }).find((path) => pattern.test(path));
  if (!found) return undefined;
  const [, source, version] = pattern.exec(found);
  return { name, plugins, source, version, binary: join(plugins, found) };
}

/** Calls `use` with a folder that is initialised for the provider, and a function that runs Terraform there. */
export function withProject(prefix, provider, env, use) {
  const folder = mkdtempSync(join(tmpdir(), "catalogue-"));
  const terraform = (...args) =>
    execFileSync(join(prefix, "bin/terraform"), args, { cwd: folder, env, encoding: "utf8", maxBuffer: 1 << 30 });
  try {
    const required = { [provider.name]: { source: provider.source } };
    writeFileSync(join(folder, "versions.tf.json"), JSON.stringify({ terraform: { required_providers: required } }));
    terraform("init", `-plugin-dir=${provider.plugins}`);
    return use(folder, terraform);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

export function readSchemas(prefix, provider, env) {
  const text = withProject(prefix, provider, env, (_, terraform) => terraform("providers", "schema", "-json"));
  return JSON.parse(text).provider_schemas[provider.source];
}
