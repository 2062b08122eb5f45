// The built site, served under a path of its own, in Chromium.

import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { chromium } from "playwright-core";
import { preview } from "vite";

export const WEB = fileURLToPath(new URL("..", import.meta.url));
export const GALLERY = JSON.parse(readFileSync(join(WEB, "src/gallery.json"), "utf8"));

function browserPath() {
  const folders = process.env.PATH.split(delimiter);
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const found = names.flatMap((name) => folders.map((it) => join(it, name))).find(existsSync);
  if (!process.env.CHROMIUM && !found)
    throw new Error("install Chromium, or set CHROMIUM to its path");
  return process.env.CHROMIUM ?? found;
}

export function link(state) {
  return `#1.${gzipSync(JSON.stringify(state)).toString("base64url")}`;
}

export function rulesOf(file) {
  return readFileSync(join(WEB, `../games/${file}.game`), "utf8");
}

/** The JSON of the command line, which `GRUNDY` may name. */
export function grundy(words, input) {
  const program = process.env.GRUNDY ?? join(WEB, "../target/debug/grundy");
  return JSON.parse(
    execFileSync(program, [...words, "--json"], { input, stdio: "pipe", maxBuffer: 1 << 28 }),
  );
}

export class Site {
  static async start() {
    const site = new Site();
    const options = { host: "127.0.0.1", port: 0 };
    site.server = await preview({
      root: WEB,
      base: "/any/path/",
      preview: options,
      logLevel: "silent",
    });
    site.address = site.server.resolvedUrls.local[0];
    site.browser = await chromium.launch({ executablePath: browserPath() });
    return site;
  }

  async stop() {
    await this.browser.close();
    await this.server.close();
  }

  /** Runs `use` on a fresh page, which must throw nothing and ask no other site for anything. */
  async visit(fragment, use, options = {}) {
    const context = await this.browser.newContext({
      permissions: ["clipboard-read", "clipboard-write"],
      ...options,
    });
    // A busy machine must give the same answers, so no question or wait is near its time limit.
    context.setDefaultTimeout(300e3);
    await context.addInitScript(() => localStorage.setItem("grundy.seconds", "600"));
    const [page, faults] = [await context.newPage(), []];
    page.on("pageerror", (error) => faults.push(error));
    context.on("request", (request) => {
      if (!/^(data|blob):/.test(request.url()) && !request.url().startsWith(this.address))
        faults.push(request.url());
    });
    await options.prepare?.(page);
    await page.goto(this.address + (typeof fragment === "string" ? fragment : link(fragment)));
    await use(page).finally(() => context.close());
    if (faults.length) throw new Error(faults.join("\n"));
  }
}

/** The body of a panel, once it has its answer. */
export async function settled(page, panel) {
  await page.locator(`#${panel}[aria-busy=false] > .body > *`).first().waitFor();
  return page.locator(`#${panel} > .body`);
}

export async function textOf(page, panel) {
  return (await settled(page, panel)).innerText();
}

export async function reportOf(page, panel) {
  const body = await settled(page, panel);
  if (await body.locator(".error").count())
    return { error: await body.locator(".error").innerText() };
  await body.locator(".json summary").click();
  const text = body.locator(".json textarea");
  await page.waitForFunction((it) => it.value, await text.elementHandle());
  return JSON.parse(await text.inputValue());
}

export async function choose(page, id) {
  await page.locator("header .primary").click();
  await page.locator(`dialog button[name="${id}"]`).click();
}

export function openTab(page, name) {
  return page.locator(`[role=tab][name=${name}]`).click();
}

export function field(page, name) {
  return page.locator(`:is(input, select)[name="${name}"]:visible`);
}

export async function typeRules(page, text) {
  await page.locator(".cm-content").click();
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.insertText(text);
}
