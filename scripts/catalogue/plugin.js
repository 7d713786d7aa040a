// Talks to a provider over Terraform's plugin protocol, which answers in milliseconds what a plan answers in seconds.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { connect } from "node:http2";
import { connect as connectSocket } from "node:net";
import { createInterface } from "node:readline";
import { decode, encode, ExtData } from "@msgpack/msgpack";
import protobuf from "protobufjs";

/** The fields that are used here. They have the same numbers in versions 5 and 6 of the protocol. */
const { root: MESSAGES } = protobuf.parse(`syntax = "proto3";
  message Value { bytes msgpack = 1; }
  message Step { string name = 1; }
  message Path { repeated Step steps = 1; }
  message Diagnostic { int32 severity = 1; string summary = 2; string detail = 3; Path path = 4; }
  message Ask { string name = 1; Value first = 2; Value second = 3; Value third = 4; }
  message AskImport { string name = 1; string id = 2; }
  message Checked { repeated Diagnostic diagnostics = 1; }
  message Imported { repeated Diagnostic diagnostics = 2; }
  message Planned { Value planned = 1; repeated Path replaces = 2; repeated Diagnostic diagnostics = 4; bool isSdk = 5; }`);

const METHODS = {
  5: { configure: "Configure", validate: "ValidateResourceTypeConfig" },
  6: { configure: "ConfigureProvider", validate: "ValidateResourceConfig" },
};
const HANDSHAKE = {
  TF_PLUGIN_MAGIC_COOKIE: "d602bf8f470bc67ca7faa0386276bbdd4330efaf76d1a219cb4d6991ca9872b2",
  PLUGIN_PROTOCOL_VERSIONS: "5,6",
};
/** A provider spends most of its time on its log, and on collecting garbage, unless it is told not to. */
const QUIET = { TF_LOG_SDK: "off", TF_LOG_SDK_PROTO: "off", TF_LOG_SDK_FRAMEWORK: "off", GOGC: "400" };
const ERROR = 1;
const ANSWER_SECONDS = 5;

export const UNKNOWN = new ExtData(0, Uint8Array.of(0));
export const isUnknown = (value) => value instanceof ExtData;

const pack = (value) => ({ msgpack: encode(value) });
const dotted = (path) =>
  (path?.steps ?? [])
    .map((step) => step.name)
    .filter(Boolean)
    .join(".");

function errorsOf({ diagnostics }) {
  const errors = diagnostics.filter(({ severity }) => severity === ERROR);
  return errors.map(({ summary, detail, path }) => ({ path: dotted(path), text: `${summary}\n${detail}` }));
}

export class Plugin {
  crashes = 0;

  constructor(provider, env, settings) {
    Object.assign(this, { provider, env, settings });
  }

  async start() {
    const log = `TF_LOG_PROVIDER_${this.provider.name.toUpperCase()}`;
    const env = { ...this.env, ...HANDSHAKE, ...QUIET, [log]: "off" };
    this.process = spawn(this.provider.binary, { env, stdio: ["ignore", "pipe", "ignore"] });
    const [line] = await once(createInterface(this.process.stdout), "line");
    const [, version, , socket] = line.split("|");
    this.version = version;
    this.session = connect("http://localhost", { createConnection: () => connectSocket(socket) });
    this.session.on("error", () => {});
    const request = { name: "1.15.5", first: pack(this.settings) };
    const errors = errorsOf(await this.call(METHODS[version].configure, "Ask", request, "Checked", 120));
    if (errors.length > 0) throw new Error(`${this.provider.name} refuses its settings: ${errors[0].text}`);
  }

  stop() {
    this.session.destroy();
    this.process.kill("SIGKILL");
  }

  /** One gRPC call. A message is preceded by a zero and its length. Gives undefined if there is no answer. */
  send(method, body, seconds) {
    const headers = {
      ":method": "POST",
      ":path": `/tfplugin${this.version}.Provider/${method}`,
      "content-type": "application/grpc",
      "grpc-timeout": `${seconds}S`,
      te: "trailers",
    };
    const prefix = Buffer.alloc(5);
    prefix.writeUInt32BE(body.length, 1);
    return new Promise((resolve) => {
      const chunks = [];
      const stream = this.session.request(headers);
      stream.setTimeout(1000 * (seconds + 1), () => stream.destroy());
      stream.on("data", (chunk) => chunks.push(chunk)).on("error", () => {});
      stream.on("close", () => resolve(chunks.length > 0 ? Buffer.concat(chunks).subarray(5) : undefined));
      stream.end(Buffer.concat([prefix, body]));
    });
  }

  async call(method, requestType, request, answerType, seconds = ANSWER_SECONDS) {
    const answer = await this.send(method, MESSAGES.lookupType(requestType).encode(request).finish(), seconds);
    if (answer) return MESSAGES.lookupType(answerType).decode(answer);
    this.crashes++;
    this.stop();
    await this.start();
    return { diagnostics: [{ severity: ERROR, summary: "The provider crashed or hung", detail: "" }] };
  }

  async validate(name, config) {
    return errorsOf(await this.call(METHODS[this.version].validate, "Ask", { name, first: pack(config) }, "Checked"));
  }

  async importErrors(name, id) {
    return errorsOf(await this.call("ImportResourceState", "AskImport", { name, id }, "Imported"));
  }

  /** Gives `errors`, and if there are none the `planned` object and the dotted paths that it `replaces` for. */
  async plan(name, prior, proposed, config) {
    const request = { name, first: pack(prior), second: pack(proposed), third: pack(config) };
    const answer = await this.call("PlanResourceChange", "Ask", request, "Planned");
    const errors = errorsOf(answer);
    if (errors.length > 0) return { errors, isSdk: answer.isSdk };
    return {
      errors,
      isSdk: answer.isSdk,
      planned: decode(answer.planned.msgpack),
      replaces: answer.replaces.map(dotted),
    };
  }
}
