import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer, type IncomingMessage, type Server, type ServerResponse } from "node:http";
import { extname, join, sep } from "node:path";
import { InputError } from "../engine/model/problem";
import { EXIT } from "./exit";
import { STUDIO_FOLDER } from "./files";
import { POLICY } from "./policy";
import { printLine } from "./print";

/** A browser keeps its saved projects by address, so the port should be the same from day to day. */
const USUAL_PORT = 4780;
const PORTS_TO_TRY = 20;

/**
 * Any site can point a name of its own at 127.0.0.1, and would then share an origin with whatever answered to it. The port
 * is left free, since a tunnel changes it.
 */
const OWN_HOST = /^(127\.0\.0\.1|localhost|\[::1\])(:\d+)?$/i;

const TYPES: Record<string, string> = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript; charset=utf-8",
  ".css": "text/css; charset=utf-8",
  ".json": "application/json",
  ".svg": "image/svg+xml",
  ".webmanifest": "application/manifest+json",
  ".webp": "image/webp",
  ".woff2": "font/woff2",
};

/** A request is looked up among the built files, and is never itself used as a path. */
async function respond(request: IncomingMessage, response: ServerResponse): Promise<void> {
  const wanted = (request.url ?? "/").split("?")[0].slice(1) || "index.html";
  const file = readdirSync(STUDIO_FOLDER, { recursive: true, encoding: "utf8" }).find(
    (each) => each.replaceAll(sep, "/") === wanted,
  );
  const body = file && (await readFile(join(STUDIO_FOLDER, file)));
  if (!body) throw new Error("Not found");
  response.writeHead(200, {
    "Content-Type": TYPES[extname(wanted)] ?? "application/octet-stream",
    "Cache-Control": wanted.startsWith("assets/") ? "max-age=31536000, immutable" : "no-cache",
    "Content-Security-Policy": `${POLICY}; frame-ancestors 'none'`,
    "X-Content-Type-Options": "nosniff",
  });
  response.end(body);
}

async function listen(server: Server, ports: number[]): Promise<number> {
  for (const port of ports) {
    try {
      await once(server.listen(port, "127.0.0.1"), "listening");
      const address = server.address();
      return typeof address === "object" && address ? address.port : port;
    } catch {
      continue;
    }
  }
  throw new InputError(`Port ${ports[0]} is in use, or is not allowed. Choose another with --port.`);
}

function openInBrowser(address: string): void {
  const opener = process.platform === "darwin" ? "open" : process.platform === "win32" ? "explorer" : "xdg-open";
  spawn(opener, [address], { stdio: "ignore", detached: true })
    .on("error", () => console.error("No browser could be opened. Go to the address above."))
    .unref();
}

export async function studio(options: { port?: number; open: boolean }): Promise<number> {
  if (!existsSync(join(STUDIO_FOLDER, "index.html")))
    throw new InputError('The studio is not built. Run "npm run build".');
  const server = createServer((request, response) => {
    const refuse = (status: number, why: string): unknown =>
      response.writeHead(status, { "Content-Type": "text/plain" }).end(why);
    if (OWN_HOST.test(request.headers.host ?? "")) respond(request, response).catch(() => refuse(404, "Not found"));
    else refuse(403, "Beatwright answers only at 127.0.0.1 and localhost.");
  });
  const usual = Array.from({ length: PORTS_TO_TRY }, (_, i) => USUAL_PORT + i);
  const port = await listen(server, options.port === undefined ? usual : [options.port]);
  const address = `http://127.0.0.1:${port}/`;
  try {
    printLine(address);
  } catch (error) {
    server.close();
    throw error;
  }
  if (options.port === undefined && port !== USUAL_PORT) {
    console.error(
      `Port ${USUAL_PORT} is busy. Projects saved in the browser at that port will not be listed at this one.`,
    );
  }
  console.error("Beatwright is running. Press Ctrl+C to stop it.");
  if (options.open) openInBrowser(address);
  return EXIT.done;
}
